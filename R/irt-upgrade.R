#' A model as the user passed it, checked and in today's format
#' @param x Any object.
#' @param arg String. The argument's name.
#' @param call Environment. The user's call.
#' @noRd
read_model <- function(x, arg = deparse(substitute(x)), call = parent.frame()) {
  check_class(x, "difkit_model", "a result of {.fn fit_irt} or {.fn fit_dif}", arg, call)
  upgrade_model(x)
}

#' From format 1 to format 2
#'
#' Every number stays. Format 1 had one set of anchors for all groups, and merged the answers that a
#' group never gave. It marked draws that had failed by a matrix with no columns.
#' @param model A `difkit_model`.
#' @noRd
upgrade_model <- function(model) {
  if (model$format >= 2) {
    return(model)
  }
  design <- model$design
  design$summed <- rep(TRUE, length(design$items))
  design$used <- matrix(TRUE, sum(design$categories), length(design$groups))
  model$design <- design
  model$sharing <- sharing_of(design, model$is_anchor)
  model$linked <- any(model$is_anchor)
  if (!is.null(model[["refits"]])) {
    model$refits$df <- (design$categories - design$common_slope) * (length(design$groups) - 1L)
  }
  if (!is.null(model[["options"]])) model$options$direction <- "higher"
  if (identical(ncol(model[["draws"]]), 0L)) model$draws <- NULL
  replace(model, "format", result_format)
}
