#!/usr/bin/env bash
# Builds the tarball in build/check and checks it as CRAN does. Any note counts as a failure.
# Run it by `make check`.
set -euo pipefail

rm -rf build/check
mkdir -p build/check/difkit
# R CMD build copies the whole folder before it reads .Rbuildignore, and build/ can be large.
tar -c -f - --exclude=./build --exclude=./.git --exclude='*.o' --exclude='*.so' . |
  tar -x -f - -C build/check/difkit
cd build/check

# These checks need the network, as the manual needs LaTeX.
export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false
# The installed size is measured without debugging aids. -g0 leaves the local symbols, and -x drops
# them; a full strip would take the global ones too, which the check reads.
export DIFKIT_LDFLAGS=-Wl,-x
# These flags are the distribution's and tools/compile.mk's, not the package's.
# The setting goes in a file because Debian's Renviron overrides the environment.
export R_CHECK_ENVIRON=$PWD/check.Renviron
echo "_R_CHECK_COMPILATION_FLAGS_KNOWN_='-Werror $(R CMD config CXX17FLAGS)'" > "$R_CHECK_ENVIRON"

R CMD build difkit
R CMD check --as-cran --no-manual difkit_*.tar.gz
grep -qx 'Status: OK' difkit.Rcheck/00check.log
