#' Item and group parameters
#'
#' Items follow `logit P(X >= k) = a * theta + d_k` (2PL and graded), or give category `k` the
#' log-odds `k * a * theta + d_k` against category 0 (partial credit). The difficulty `b_k` is the
#' trait level at which `P(X >= k)` is one half, or at which categories `k - 1` and `k` are equally
#' likely.
#'
#' @param x A result of [fit_irt()] or [fit_dif()].
#' @return A data frame. `item_parameters()` has `group`, `item`, `term` (`a`, `d`, `b`; `d1`, `b1`,
#'   ... for longer items), `estimate` and `std.error`. `group_parameters()` has each group's `n`,
#'   and the `mean` and `sd` of its trait with their standard errors, which are `NA` where fixed.
#' @export
#' @examples
#' model <- fit_irt(aq10_sim, "sex", anchors = c("AQ5", "AQ20"), items = 1:10)
#' head(item_parameters(model))
#' group_parameters(model)
item_parameters <- function(x) {
  check_model(x)
  design <- x$design
  located <- core_difficulties(x)
  rows <- seq_len(sum(design$categories))
  cells <- item_cells(design)
  table <- new_table(
    group = design$groups[cells$group], item = design$items[cells$item],
    term = c(cells$term, sub("d", "b", cells$term)),
    estimate = c(x$calibration[rows, ], located$value),
    std.error = c(calibration_errors(x)[rows, ], sqrt(pmax(located$variance, 0)))
  )
  place <- cbind(cells$item, cells$group)
  table$std.error[!is_usable(x) | rep(x$runaway[place], 2)] <- NA
  shown <- rep(design$modelled[place], 2) & c(rep(TRUE, nrow(place)), cells$term != "a")
  order <- order(rep(cells$group, 2), rep(cells$item, 2))
  without_row_names(table[order[shown[order]], ])
}

#' @rdname item_parameters
#' @export
group_parameters <- function(x) {
  check_model(x)
  rows <- link_rows(x$design)
  errors <- calibration_errors(x)
  errors[, !is_usable(x) | x$runaway_groups] <- NA
  sd <- exp(x$calibration[rows[["log_sd"]], ])
  new_table(
    group = x$design$groups, n = x$data$n,
    mean = x$calibration[rows[["mean"]], ], mean.std.error = errors[rows[["mean"]], ],
    sd = sd, sd.std.error = sd * errors[rows[["log_sd"]], ]
  )
}

check_model <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  check_class(x, "difkit_model", "a result of {.fn fit_irt} or {.fn fit_dif}", arg, call)
}

without_row_names <- function(table) {
  rownames(table) <- NULL
  table
}

# What each entry of the items' rows of the calibration is, column by column.
item_cells <- function(design) {
  item <- item_of_row(design)
  k <- sequence(design$categories) - 1
  term <- ifelse(k == 0, "a", paste0("d", ifelse(design$categories[item] > 2, k, "")))
  groups <- length(design$groups)
  list(item = rep(item, groups), group = rep(seq_len(groups), each = length(item)),
       term = rep(term, groups))
}

# Names such as "female:AQ5:a". A parameter that groups or items share drops that part.
parameter_names <- function(model) {
  design <- model$design
  rows <- seq_len(sum(design$categories))
  term <- item_cells(design)$term[rows]
  item <- paste0(design$items[item_of_row(design)], ":")
  item[design$common_slope & term == "a"] <- ""
  names <- c(paste0(item, term), sprintf("shape%d", seq_len(design$shape_terms)), "mean", "sd")
  first <- match(seq_along(model$estimate), model$index)
  group <- col(model$index)
  shared <- tapply(group, model$index, function(x) any(x != x[1])) | length(design$groups) == 1
  prefix <- ifelse(shared, "", paste0(design$groups[group[first]], ":"))
  unname(paste0(prefix, names[row(model$index)[first]]))
}

# The core estimates each SD's logarithm. These are the free parameters' places.
log_sd_places <- function(model) {
  places <- model$index[link_rows(model$design)[["log_sd"]], ]
  places[!is.na(places)]
}
