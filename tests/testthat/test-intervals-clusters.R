sites <- withr::with_seed(1, draw_sites())
audit_sites <- function(cohorts, ..., data = sites) {
  audit_errors(data, "dx", "x", cohorts, cutoff = 0, clusters = "site", ...)
}

test_that("the jackknife equals leaving each cluster out", {
  totals <- matrix(c(1, 5, 0, 7, 2, 2, 3, 0), 4)
  n <- matrix(c(4, 9, 3, 10, 6, 2, 8, 0), 4)
  left_out <- t(vapply(1:4, function(g) colSums(totals[-g, ]) / colSums(n[-g, ]), numeric(2)))
  expect_equal(cluster_means(totals, n)$deviations, t(colSums(totals) / colSums(n) - t(left_out)))
  basis <- span_of(cbind(1, sites$x))
  slope <- function(rows) qr.coef(qr(basis[rows, ]), sites$dx[rows])[[2]]
  expect_equal(c(model_jackknife(basis, sites$dx, sites$site, cbind(0:1))$deviations),
               slope(TRUE) - vapply(1:12, function(g) slope(sites$site != g), 0), tolerance = 1e-6)
})

test_that("a difference that is only that of sites is seldom found, unless they are ignored", {
  withr::local_seed(1)
  found <- replicate(60, {
    data <- draw_sites()
    audits <- list(audit_sites("region", data = data),
                   audit_errors(data, 1, 5, "region", cutoff = 0))
    vapply(audits, function(audit) tidy(audit, "overall_tests")$p.value[1] < 0.05, NA)
  })
  expect_lte(sum(found[1, ]), stats::qbinom(0.99, 60, 0.05))
  expect_gt(sum(found[2, ]), 12)
})

test_that("a real difference within sites is still found", {
  sites$x <- sites$x - 1.2 * (sites$sex == "f")
  expect_match(audit_sites("sex", data = sites)$finding[2], "^Missed cases are")
})

test_that("people who are entered four times count once", {
  sites$site <- seq_len(600)
  once <- audit_errors(sites, "dx", "x", "sex", cutoff = 0)
  copied <- audit_sites("sex", data = sites[rep(1:600, 4), ])
  for (table in c("rates", "auc", "shares", "pair")) {
    limit <- if (table == "pair") "sensitivity.low" else "conf.low"
    expect_within(tidy(copied, table)[[limit]], tidy(once, table)[[limit]], 0.003)
  }
  expect_within(tidy(copied, "overall_tests")$p.value[3], tidy(once, "overall_tests")$p.value[3],
                0.02)
})

test_that("the sites themselves can be compared, but not a cohort that is one site", {
  expect_equal(tidy(audit_sites("site")), tidy(audit_errors(sites, "dx", "x", "site", cutoff = 0)))
  sites$region[sites$site == 1] <- "island"
  audit <- audit_sites("region", data = sites)
  expect_identical(is.na(term_rows(tidy(audit), "fnr")$p.value[2]), TRUE)
  expect_match(audit$notes, "Not compared.*island", all = FALSE)
  expect_error(audit_sites("sex", data = sites[sites$site < 3, ]),
               class = "difkit_too_few_clusters")
})
