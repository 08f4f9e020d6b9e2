#!/usr/bin/env bash
# Submits the shards of @N@-Queens, and their merge. Run it again to finish any that failed: work that
# is in a journal is never done twice.
set -euo pipefail
cd "$(dirname "$0")"

shards=@SHARDS@
sbatch=(sbatch --parsable @OPTIONS@)

# Slurm's default MaxArraySize allows no higher index.
largest=1000
arrays=
for ((before = 0; before < shards; before += largest)); do
    size=$((shards - before < largest ? shards - before : largest))
    job=$("${sbatch[@]}" --array="1-$size" count.sbatch "$before")
    arrays+=":${job%%;*}"
done
merge=$("${sbatch[@]}" --dependency="afterany$arrays" merge.sbatch)
echo "Submitted the shards as job ${arrays#:}, and their merge as job ${merge%%;*}."
