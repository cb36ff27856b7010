# On a slow machine, progress bars would otherwise reach the snapshots.
withr::local_options(cli.progress_show_after = Inf, .local_envir = testthat::teardown_env())

# Makes testthat 3.1 record conditions as later versions do, so that the snapshots serve both.
withr::local_options("testthat:::rlang_dep" = TRUE, .local_envir = testthat::teardown_env())
