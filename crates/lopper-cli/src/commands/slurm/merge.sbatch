#!/usr/bin/env bash
#SBATCH --job-name=queens-@N@-merge
#SBATCH --output=result.txt
#
# Writes the total, or the shards that are missing, to result.txt.

exec @LOPPER@ merge queens-@N@-*.journal --csv subtotals.csv --report report.html
