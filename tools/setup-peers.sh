#!/usr/bin/env bash
# Installs the packages that difkit is compared with, for fixtures and benchmarks only.
# They need a newer R than difkit does, so they get an environment of their own in $DIFKIT_PEERS.
set -euo pipefail

peers=$(realpath -m "${DIFKIT_PEERS:-$(dirname "$0")/../build/peers}")
packages=(r-base=4.5 r-mirt r-tam r-ranger r-psych r-lme4 r-lavaan r-sirt r-proc scikit-learn)
# difR, regDIF and robustDIF come from CRAN as source, but most of their dependencies come built.
packages+=(r-desctools r-ggplot2 r-glmnet r-polycor r-tidyr r-vgam)

export PATH="$peers/bin:$PATH"
unset R_HOME R_LIBS R_LIBS_SITE R_LIBS_USER

if [[ -d $peers/lib/R/library/difR && -d $peers/lib/R/library/robustDIF &&
  -d $peers/lib/R/library/regDIF && -d $peers/lib/R/library/pROC ]]; then
  exit 0
fi
if ! command -v micromamba > /dev/null; then
  echo "Install micromamba first: it fetches the peers from conda-forge." >&2
  exit 1
fi
action=$([[ -d $peers/conda-meta ]] && echo install || echo create)
micromamba "$action" --yes --prefix "$peers" --channel conda-forge "${packages[@]}"

Rscript --vanilla -e 'chooseCRANmirror(ind = 1, local.only = TRUE)' \
  -e 'wanted <- c("difR", "regDIF", "robustDIF")' \
  -e 'install.packages(setdiff(wanted, .packages(TRUE)), .Library)' \
  -e 'invisible(lapply(wanted, loadNamespace))'
