#!/usr/bin/env bash
# Submits the shards of @N@-Queens that are neither finished nor queued, and their merge. Run it again to
# finish any that failed. To choose the shards, list them: submit.sh 3,7,1200-1500
set -euo pipefail
cd "$(dirname "$0")"

shards=@SHARDS@
task_options=(@TASK_OPTIONS@)
merge_options=(@MERGE_OPTIONS@)
# The most tasks that may run at once, if there is a limit.
throttle=@THROTTLE@
dependency=@DEPENDENCY@
wanted=${1:-1-$shards}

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
    (($(tr ',-' '\n' <<<"$wanted" | sort -n | tail -n 1) > shards)) ||
    tr , '\n' <<<"$wanted" | awk -F- '$1 > $NF { found = 1 } END { exit !found }'; then
    echo "Expected a list such as 3,7-9, of shards from 1 to $shards." >&2
    exit 2
fi
left=$(expand <<<"$wanted" | sort -nu)
if [ -n "$(find . -maxdepth 1 -name 'queens-@N@-*.journal' -size +31c)" ]; then
    status=0
    progress=$(@LOPPER@ merge queens-@N@-*.journal --progress --json) || status=$?
    if ((status == 2)); then
        echo "Nothing was submitted. To repair a damaged journal, run this for its shard I:" \
            "lopper count @N@ --shard I/$shards --checkpoint FILE --repair --time-limit 1" >&2
        exit 2
    fi
    missing=$(sed -n 's/.*"missing":\[\([0-9,]*\)\].*/\1/p' <<<"$progress" | tr , '\n')
    left=$(grep -Fx -f <(echo "$missing") <<<"$left" || true)
fi

# Each line of arrays.txt is an array that was submitted, and the number of shards before it.
arrays=
touch arrays.txt
while read -r job before; do
    tasks=$(squeue --noheader --array --format=%K --jobs="$job" 2>/dev/null </dev/null) || continue
    [ -n "$tasks" ] || continue
    arrays+=":$job"
    left=$(grep -Fxv -f <(awk -v before="$before" '{ print $1 + before }' <<<"$tasks") <<<"$left" || true)
done <arrays.txt
earlier=$arrays

queued=()
refused=
while [ -n "$left" ]; do
    before=$(((${left%%$'\n'*} - 1) / largest * largest))
    indices=$(awk -v before="$before" -v most="$largest" '$1 <= before + most { print $1 - before }' <<<"$left")
    # A throttle holds within one array, so then each array waits for the one before it.
    after=$dependency
    [[ -z $throttle || -z $arrays ]] || after="afterany:${arrays##*:}"
    if ! job=$(sbatch --parsable "${task_options[@]}" ${after:+"--dependency=$after"} \
        --array="$(join <<<"$indices")${throttle:+%$throttle}" count.sbatch "$before"); then
        refused=$(join <<<"$left")
        break
    fi
    arrays+=":${job%%;*}"
    echo "${job%%;*} $before" >>arrays.txt
    queued+=("$(awk -v before="$before" '{ print $1 + before }' <<<"$indices")")
    left=$(awk -v end="$((before + largest))" '$1 > end' <<<"$left")
done

said="No shard is left to submit."
new=${arrays#"$earlier"}
[ -z "$new" ] || said="Submitted shards $(printf '%s\n' "${queued[@]}" | join) as job $(tr : , <<<"${new#:}")."
[ -z "$earlier" ] || said+=" Other shards are still queued or running, as job $(tr : , <<<"${earlier#:}")."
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
