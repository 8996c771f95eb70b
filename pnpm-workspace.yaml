packages:
  - packages/*
  - apps/*
  - examples/*
  - docs
  - packaging

# esbuild works without its install script.
allowBuilds:
  esbuild: false

updateNotifier: false
