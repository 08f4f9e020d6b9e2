#!/usr/bin/env bash
#SBATCH --job-name=queens-@N@
#SBATCH --output=shard-%A-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#
# One shard of @N@-Queens. The argument is the number of shards in earlier arrays.

shard=$((${1:-0} + SLURM_ARRAY_TASK_ID))
errors=$(mktemp)
trap 'rm -f "$errors"' EXIT
@LOPPER@ count @N@ --shard "$shard/@SHARDS@" --checkpoint "queens-@N@-$shard-of-@SHARDS@.journal" \
    --plan @PLAN@ --backend @BACKEND@@THREADS@ 2> >(trap '' TERM; tee "$errors" >&2; echo end >>"$errors") &
count=$!

# lopper saves its work on SIGTERM. Slurm sends that when it cancels or preempts a task, and requeues
# the task itself if it should. USR1 comes shortly before the time limit, and then it does not.
signal=none
trap 'signal=TERM; kill "$count"' TERM
trap 'signal=USR1; kill "$count"' USR1
until wait "$count"; status=$?; ! kill -0 "$count" 2>/dev/null; do :; done

task="${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"

# 2 is a fault that another try would meet again, unless it lies in this node. Such a task goes to
# another node, until five have failed.
if [[ $status = 2 && $signal != TERM ]]; then
    for _ in {1..50}; do grep -qx end "$errors" || sleep 0.1; done
    grep -qE 'the GPU failed|back end cannot run here' "$errors" || exit 2
    echo "$SLURMD_NODENAME" >>"shard-$task.faults"
    (($(wc -l <"shard-$task.faults") < 5)) || exit 2
    # Only a task that is waiting can have its nodes changed, and requeueing ends this script.
    trap '' TERM
    scontrol requeue "$task"
    scontrol update JobId="$task" ExcNodeList="$(sort -u "shard-$task.faults" | paste -sd ,)"
    exit 2
fi

# A count that keeps being killed, as by a lack of memory, is given up.
if [[ $status != 0 && $signal != TERM && ($signal = USR1 || ${SLURM_RESTART_COUNT:-0} -lt 100) ]]; then
    scontrol requeue "$task"
fi
exit "$status"
