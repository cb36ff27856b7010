# Each target installs what it is missing. All that it makes goes into build/.
#
#   make demo       analyse the bundled data and save the plots
#   make test       run the tests; FILTER=regex chooses files
#   make lint       lintr, clang-format and clang-tidy
#   make check      R CMD build, then R CMD check --as-cran
#   make document   regenerate the bindings, NAMESPACE and help pages
#   make bench      time difkit beside its peers; FILTER=regex chooses cases, ARGS= adds options

# A set of compiler flags from tools/compile.mk.
export DIFKIT_BUILD ?= release
LIB ?= build/lib

export R_LIBS := $(abspath $(LIB)):$(CURDIR)/build/deps$(if $(R_LIBS),:$(R_LIBS))
COMPILE = MAKEFLAGS=-j2 R_MAKEVARS_USER="$(CURDIR)/tools/compile.mk"
STAGE = build/objects/$(DIFKIT_BUILD)
SOURCES = $(wildcard DESCRIPTION LICENSE NAMESPACE R data inst man src)

.PHONY: demo test lint check document bench install clean
.NOTPARALLEL:

demo: install
	Rscript tools/demo.R

test: needs-test install
	Rscript tools/test.R '$(FILTER)'

lint: needs-lint install
	tools/lint.sh

check: needs-check
	$(COMPILE) tools/check.sh

document: needs-document
	Rscript tools/document.R

bench: install
	tools/setup-peers.sh
	Rscript tools/bench/run.R $(if $(FILTER),'$(FILTER)') $(ARGS)

# Compiling a copy keeps each set of flags apart, and away from load_all()'s unoptimised objects.
install: needs-install
	@mkdir -p $(STAGE) $(LIB)
	@find $(STAGE) -type f ! -name '*.o' -delete
	@tar -c -f - --exclude='*.o' --exclude='*.so' $(SOURCES) | tar -x -f - -C $(STAGE)
	$(COMPILE) R CMD INSTALL --no-test-load --library=$(LIB) $(STAGE)

needs-%:
	@Rscript tools/setup.R $*

clean:
	rm -rf build/objects build/lib build/check
