packages:
  - packages/*
  - apps/*
  - examples/*
  - docs
