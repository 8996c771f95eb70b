# Keep the sections that you need. Paths are relative to the folder in which Snakemake runs.
out: results
shards: 8
threads: 2 # for each shard
cupel: cupel # or: node /path/to/apps/cli/bin.js

manb:
  data: [chr1.bed, chr2.bed]
  pheno: outcomes.csv
  flags: --target diagnosis --cluster FID # any other flags of `cupel manb count`
  # covar: covariates.csv
  # classic: true
  # expected: 20
  # prevalence: 0.02
  predict:
    data: new.bed
    # covar: new-covariates.csv
    # flags: --same-strand

compare:
  study: study.yaml
  flags: --folds 10

simulate:
  world: world.yaml
  flags: --subjects 500,1000 --replicates 100
