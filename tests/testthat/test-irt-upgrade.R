saved <- readRDS(test_path("fixtures", "saved-format-1.rds"))

test_that("fits saved in format 1 open with the numbers that they had", {
  for (name in names(saved$fits)) {
    fit <- saved$fits[[name]]
    then <- saved$numbers[[name]]
    draws <- fit$options$draws
    now <- list(
      tests = test_dif(fit), glance = glance(fit), items = item_parameters(fit),
      groups = group_parameters(fit), scores = utils::head(predict(fit, prior = "group")),
      dtf = dtf(fit, draws = draws), effects = item_effects(fit, draws = draws),
      cutoff = if (!is.null(then$cutoff)) {
        utils::head(cutoff_bias(fit, draws = draws), nrow(then$cutoff))
      }
    )
    for (part in names(Filter(length, now))) {
      columns <- setdiff(names(then[[part]]), c("note", "type"))
      expect_equal(now[[part]][columns], then[[part]][columns], tolerance = 1e-5,
                   label = paste(name, part))
    }
    expect_equal(coef(fit), then$coef)
  }
})

test_that("they print their own verdict, and can be drawn and reported", {
  for (fit in saved$fits) {
    printed <- one_line(c(capture.output(fit), capture.output(summary(fit))))
    for (verdict in stats::na.omit(fit$cutoff_bias$verdict)) expect_match(printed, verdict)
    expect_false(grepl("\\b(NA|NaN)\\b", printed))
    blocks <- dif_report(fit)$blocks
    expect_match(block_text(blocks), "Likelihood-ratio tests")
  }
  expect_match(finding_text(saved$fits$rivals), "cannot tell which items are the fair ones")
  expect_match(finding_text(saved$fits$named), "The gap has the 9[05]% interval")
  for (type in c("referral", "link")) expect_drawn(ggplot2::autoplot(saved$fits$rivals, type))
})

test_that("saved anchors, models and power studies still work", {
  expect_output(print(saved$anchors), "Anchors")
  expect_identical(tidy(saved$anchors)$item[tidy(saved$anchors)$anchor], saved$anchors$anchors)
  expect_identical(fit_dif(saved$data, "group", anchors = saved$anchors),
                   fit_dif(saved$data, "group"))
  expect_equal(dtf(saved$model)$estimate, saved$numbers$undrawn$dtf$estimate)
  expect_false(anyNA(dtf(saved$model)$conf.low))
  expect_output(print(saved$power), "20 in 1,000")
  expect_drawn(ggplot2::autoplot(saved$power))
})

test_that("a damaged model is refused, by R and by the core", {
  model <- fit_irt(saved$data, "group", 3:6, weights = 1 + seq_len(600) %% 2)
  old <- saved$model
  old$calibration <- old$calibration[1:5, ]
  expect_error(test_information(old), class = "difkit_damaged")
  parts <- list(
    estimates = c("calibration", "nodes"),
    patterns = c("categories", "group", "weight", "squared_weight"),
    design = c("categories", "modelled", "used"), sharing = "label"
  )
  for (part in names(parts)) {
    for (name in parts[[part]]) {
      cut <- model
      cut[[part]][[name]] <- cut[[part]][[name]][-1]
      expect_error(core_test_items(cut, 1L, core_runtime("")), "damaged")
    }
  }
  model$patterns$categories[1] <- as.raw(7)
  expect_error(predict(model), "damaged")
  model$estimates$covariance <- model$estimates$covariance[-1, ]
  expect_error(item_parameters(model), "damaged")
})
