#!/usr/bin/env bash
# Lints the files given, or else all of them: tools/lint.sh [FILE...]
# lintr looks names up in the installed package, so build it first (`make lint` does).
set -uo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
export R_LIBS="$root/build/lib:$root/build/deps${R_LIBS:+:$R_LIBS}"

if (($# == 0)); then
  cd "$root" || exit
  files=$(find R src tests tools vignettes -type f 2> /dev/null | sort)
else
  files=$(printf '%s\n' "$@")
fi

# Runs a command on the hand-written files whose names match a pattern, if there are any.
on_files() {
  local chosen
  chosen=$(grep -E "$1" <<< "$files" | grep -v RcppExports) || return 0
  shift
  tr '\n' '\0' <<< "$chosen" | xargs -0 "$@"
}

headers=$(Rscript -e 'cat(R.home("include"), system.file("include", package = "Rcpp"),
  system.file("include", package = "RcppEigen"), sep = "\n")')
flags=(-std=c++17 -DNDEBUG -DEIGEN_DONT_PARALLELIZE -I"$root/src")
while read -r folder; do flags+=(-isystem "$folder"); done <<< "$headers"

status=0
on_files '\.(R|Rmd)$' Rscript "$root/tools/lint.R" "$root" &
lintr=$!
on_files '\.(cpp|h)$' clang-format --dry-run --Werror || status=1
# Headers are checked through the files that include them.
on_files '\.cpp$' -P 2 -I {} clang-tidy --quiet {} -- "${flags[@]}" -fno-caret-diagnostics || status=1
wait $lintr || status=1
exit $status
