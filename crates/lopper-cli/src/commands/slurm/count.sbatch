#!/usr/bin/env bash
#SBATCH --job-name=queens-@N@
#SBATCH --output=shard-%A-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#
# One shard of @N@-Queens. The argument is the number of shards in earlier arrays.

shard=$((${1:-0} + SLURM_ARRAY_TASK_ID))
@LOPPER@ count @N@ --shard "$shard/@SHARDS@" --checkpoint "queens-@N@-$shard-of-@SHARDS@.journal" \
    --backend @BACKEND@@THREADS@ &
count=$!

# lopper saves its work on SIGTERM. Slurm sends that when it cancels or preempts a task, and requeues
# the task itself if it should. USR1 comes shortly before the time limit, and then it does not.
signal=none
trap 'signal=TERM; kill "$count"' TERM
trap 'signal=USR1; kill "$count"' USR1
until wait "$count"; status=$?; ! kill -0 "$count" 2>/dev/null; do :; done

# 0 is finished, and 2 a fault that another try would meet again. A count that keeps being killed,
# as by a lack of memory, is given up.
if [[ $status != [02] && $signal != TERM && ($signal = USR1 || ${SLURM_RESTART_COUNT:-0} -lt 100) ]]; then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
