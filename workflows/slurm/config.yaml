# A Snakemake 7 profile. It needs no accounting database.
cluster: sbatch --parsable --job-name cupel-{rule} --cpus-per-task {threads} --mem {resources.mem_mb} --time {resources.runtime} --output .snakemake/log/slurm-%j.out
cluster-status: status.sh
cluster-cancel: scancel
default-resources: [mem_mb=2000, runtime=60]
jobs: 100
latency-wait: 30
keep-going: true
rerun-incomplete: true
