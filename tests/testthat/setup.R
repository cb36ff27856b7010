# On a slow machine, progress bars would otherwise reach the snapshots.
withr::local_options(cli.progress_show_after = Inf, .local_envir = testthat::teardown_env())
