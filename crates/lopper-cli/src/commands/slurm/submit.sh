#!/usr/bin/env bash
# Submits the shards of @N@-Queens that are not finished, and their merge. Run it again to finish any
# that failed. To choose the shards, list them: submit.sh 3,7,1200-1500
set -euo pipefail
cd "$(dirname "$0")"

shards=@SHARDS@
task_options=(@TASK_OPTIONS@)
merge_options=(@MERGE_OPTIONS@)
# The most tasks that may run at once, if there is a limit.
throttle=@THROTTLE@
wanted=${1:-@WANTED@}

# Slurm's default MaxArraySize allows no higher index.
largest=1000

# Turns a list such as 3,7-9 into a number on each line, and back.
expand() { tr , '\n' | awk -F- '{ for (shard = $1; shard <= $NF; shard++) print shard }'; }
join() {
    awk 'function run() { printf "%s%s", first, (last > first ? "-" last : "") }
         NR == 1 { first = $1 }
         NR > 1 && $1 != last + 1 { run(); printf ","; first = $1 }
         { last = $1 }
         END { if (NR) run() }'
}

if [[ ! $wanted =~ ^[1-9][0-9]{0,6}(-[1-9][0-9]{0,6})?(,[1-9][0-9]{0,6}(-[1-9][0-9]{0,6})?)*$ ]] ||
    (($(tr ',-' '\n' <<<"$wanted" | sort -n | tail -n 1) > shards)); then
    echo "Expected a list such as 3,7-9, of shards from 1 to $shards." >&2
    exit 2
fi
left=$(expand <<<"$wanted" | sort -nu)
if progress=$(@LOPPER@ merge queens-@N@-*.journal --progress --json 2>/dev/null) || (($? == 3)); then
    missing=$(sed -n 's/.*"missing":\[\([0-9,]*\)\].*/\1/p' <<<"$progress" | tr , '\n')
    left=$(grep -Fx -f <(echo "$missing") <<<"$left" || true)
fi

arrays=
queued=()
refused=
while [ -n "$left" ]; do
    before=$(((${left%%$'\n'*} - 1) / largest * largest))
    indices=$(awk -v before="$before" -v most="$largest" '$1 <= before + most { print $1 - before }' <<<"$left")
    # A throttle holds within one array, so then each array waits for the one before it.
    after=()
    [[ -z $throttle || -z $arrays ]] || after=("--dependency=afterany:${arrays##*:}")
    if ! job=$(sbatch --parsable "${task_options[@]}" "${after[@]}" \
        --array="$(join <<<"$indices")${throttle:+%$throttle}" count.sbatch "$before"); then
        refused=$(join <<<"$left")
        break
    fi
    arrays+=":${job%%;*}"
    queued+=("$(awk -v before="$before" '{ print $1 + before }' <<<"$indices")")
    left=$(awk -v end="$((before + largest))" '$1 > end' <<<"$left")
done

said="No shard is left to run."
[ -z "$arrays" ] || said="Submitted shards $(printf '%s\n' "${queued[@]}" | join) as job ${arrays#:}."
if [ -n "$refused" ]; then
    [ -z "$arrays" ] || echo "$said" >&2
    echo "sbatch refused shards $refused, so they and the merge are not queued. If the queue is full," \
        "wait for some tasks to end. Then run: bash $(printf %q "$PWD/submit.sh") $refused" >&2
    exit 1
fi
if ! merge=$(sbatch --parsable "${merge_options[@]}" ${arrays:+"--dependency=afterany$arrays"} merge.sbatch); then
    echo "$said sbatch refused the merge. Run this script again when the shards have ended." >&2
    exit 1
fi
echo "$said The merge is job ${merge%%;*}."
