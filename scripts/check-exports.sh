#!/usr/bin/env bash
# Compiles lopper's DOT and LaTeX exports with Graphviz and pdfLaTeX, awkward text included.
# scripts/check-exports.sh LOPPER [DIR] keeps the results in DIR.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
lopper=$(realpath "$1")
need dot graphviz
kpsewhich forest.sty >/dev/null 2>&1 || debian texlive-latex-base texlive-pictures texlive-latex-extra
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "${2:-$scratch}"
cd "${2:-$scratch}"

printf '4 15\n10 2\n10 4\n12 6\n18 9\n' >sack.txt
printf '0 20 30 10\n15 0 16 4\n3 5 0 2\n19 6 18 0\n' >tour.txt
awkward='\end{x}]#$%&_^~<|>éß中'
printf '%s\n' "$awkward" >letters.txt

tex() {
    pdflatex -halt-on-error -interaction=batchmode "$1.tex" >/dev/null || { tail -n 30 "$1.log"; exit 1; }
}

# compile NAME PROBLEM...
compile() {
    local name=$1
    shift
    "$lopper" tree "$@" --draw 50 -o "$name.dot"
    dot -Tpng "$name.dot" -o "$name-dot.png"
    "$lopper" tree "$@" --draw 50 -o "$name.tex" >/dev/null
    tex "$name"
    for format in steps table; do
        "$lopper" trace "$@" --format "$format" -o "$name-$format.tex" >/dev/null
        tex "$name-$format"
    done
}

compile generated queens 4 --space permutations
compile live queens 4 --order bfs
compile folded queens 8
compile full subset-sum --target 31 11 13 24 7 --full --order d-search
compile bounds knapsack sack.txt --order least-cost
compile matrices tsp tour.txt --order least-cost
compile bettered knapsack sack.txt
compile calls subset-sum --target 30 5 10 12 13 15 18 --space sum-of-sub --all
for exam in --instance --blank --hide-killed; do
    "$lopper" tree knapsack sack.txt "$exam" --no-caption -o "exam$exam.tex" >/dev/null
    tex "exam$exam"
done
compile awkward word-search letters.txt "$awkward"
compile pattern regex '[\\{%_]+(?>&|#)_\^~|#$' "$awkward"
"$lopper" compare queens 8 -o compare.tex >/dev/null
tex compare
