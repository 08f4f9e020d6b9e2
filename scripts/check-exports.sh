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
compile awkward word-search letters.txt "$awkward"
compile pattern regex '[\\{%_]+(?>&|#)_\^~|#$' "$awkward"
"$lopper" compare queens 8 -o compare.tex >/dev/null
tex compare
