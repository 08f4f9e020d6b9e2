#!/usr/bin/env bash
#SBATCH --job-name=queens-@N@-merge
#SBATCH --output=result.txt
#
# Writes the total, or the shards that are missing, to result.txt.

rm -f subtotals.csv report.html
if ! compgen -G 'queens-@N@-*.journal' >/dev/null; then
    echo "No shard has begun. See the logs of the tasks, and run submit.sh again."
    exit 2
fi
exec @LOPPER@ merge queens-@N@-*.journal --csv subtotals.csv --report report.html
