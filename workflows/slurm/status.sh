#!/bin/sh
# Tells Snakemake how a job stands, so that one that was killed or ran out of time counts as failed.
answer=$(squeue --noheader --states all --jobs "${1%%;*}" --format %T 2>&1)
case "$answer" in
  COMPLETED) echo success ;;
  # Slurm forgets finished jobs. Snakemake then goes by the job's outputs, which appear whole or not at all.
  *"Invalid job id"* | "") echo success ;;
  BOOT_FAIL | CANCELLED* | DEADLINE | FAILED | NODE_FAIL | OUT_OF_MEMORY | PREEMPTED | TIMEOUT) echo failed ;;
  *) echo running ;;
esac
