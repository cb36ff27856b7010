#!/usr/bin/env bash
# Runs the tests under a sanitizer: tools/sanitize.sh [address|thread] [FILTER]
# "address" is AddressSanitizer with UBSan; "thread" is ThreadSanitizer. Without an argument, both.
# It needs Linux and GCC, but no special build of R.
set -euo pipefail
cd "$(dirname "$0")/.."

# R keeps its memory until it exits, which would read as leaks.
export ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1
export TSAN_OPTIONS=halt_on_error=1
# A threaded BLAS is not instrumented, so its own synchronisation would read as races.
export OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1

runtime() {
  $(R CMD config CXX17) -print-file-name="lib$1.so"
}

for kind in ${1:-address thread}; do
  case $kind in
    address) preload="$(runtime asan) $(runtime ubsan) $(runtime stdc++)" ;;
    thread) preload="$(runtime tsan) $(runtime stdc++)" ;;
    *) echo "Unknown sanitizer: $kind" >&2 && exit 2 ;;
  esac
  lib=build/objects/$kind-lib
  make needs-test install DIFKIT_BUILD="$kind" LIB="$lib"
  R_LIBS="$PWD/$lib:$PWD/build/deps" R CMD env LD_PRELOAD="$preload" "$(R RHOME)/bin/exec/R" \
    --no-echo --no-restore --file=tools/test.R --args "${2:-.}"
done
