# Compiler settings for the Makefile's builds. R reads this after src/Makevars.

# The dependencies' headers count as system headers, so that only our own warnings show.
FLAGS_strict = -Wall -Wextra -Werror -isystem "$(R_INCLUDE_DIR)" \
  $(subst -I',-isystem ',$(CLINK_CPPFLAGS))
FLAGS_address = -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined \
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
FLAGS_thread = -O1 -g1 -fsanitize=thread

CXX17FLAGS += -g0 $(FLAGS_$(DIFKIT_BUILD))
RcppExports.o: FLAGS_strict =
LDFLAGS += $(DIFKIT_LDFLAGS)

# R CMD build and R CMD check each compile afresh; ccache makes that free.
CXX17 := $(shell command -v ccache) $(CXX17)

# R itself does not notice a changed header.
$(OBJECTS): $(wildcard *.h */*.h) Makevars $(lastword $(MAKEFILE_LIST))
