# Designs from the survey package, and so srvyr's. They are read as lists, without loading either.

refused_designs <- c(
  svyrep.design = "replicate weights", twophase = "two phases", twophase2 = "two phases",
  multiphase = "several phases", multiframe = "several frames",
  svyimputationList = "multiple imputations", pps = "PPS sampling",
  DBIsvydesign = "its data in a database", ODBCsvydesign = "its data in a database",
  tbl_lazy_svy = "its data in a database"
)

is_design_object <- function(data) {
  inherits(data, c("survey.design", names(refused_designs)))
}

# The table that holds the user's columns.
variables_of <- function(data) {
  if (is_design_object(data)) .subset2(data, "variables") else data
}

#' What a design object says of the sample
#' @param data Any object.
#' @param given Named list. The user's arguments that a design replaces.
#' @param call Environment. The user's call.
#' @return `NULL` for other data. Otherwise a list: each row's `weights`; the names of the `columns`
#'   that the design was made from; and `sampling`, as from `find_sampling()`.
#' @noRd
read_design_object <- function(data, given, call) {
  if (!is_design_object(data)) {
    return(NULL)
  }
  check_design_kind(data, call)
  check_design_alone(names(Filter(Negate(is.null), given)), call)
  design <- unclass(data)
  clusters <- if (has_cluster_ids(design$cluster)) first_stage(design$cluster)
  strata <- if (design$has.strata) first_stage(design$strata)
  population <- design$fpc$popsize
  list(
    weights = design_weights(design),
    columns = c(if (!is.null(clusters)) names(design$cluster), strata$name, names(design$allprob),
                colnames(population)),
    sampling = if (length(c(clusters, strata, population)) > 0) {
      list(clusters = clusters, strata = strata, sampled = design$fpc$sampsize[, 1],
           population = population[, 1])
    }
  )
}

first_stage <- function(stages) {
  list(name = names(stages)[1], column = stages[[1]])
}

# For `ids = ~1`, survey numbers the rows in a column "id" that comes from no formula.
has_cluster_ids <- function(stages) {
  !identical(names(stages), "id") || !is.null(attr(stages, "terms")) ||
    anyDuplicated(stages[[1]]) > 0
}

# survey keeps reciprocals. The column that they came from has the weights to the last digit.
design_weights <- function(design) {
  weights <- 1 / as.vector(design$prob)
  column <- .subset2(design$variables, names(design$allprob)[1] %||% "")
  if (is.numeric(column)) {
    column <- all_cells(column)
    same <- which(1 / column == design$prob)
    weights[same] <- column[same]
  }
  weights
}

check_design_kind <- function(data, call) {
  feature <- refused_feature(data)
  if (!is.null(feature)) {
    abort(c(
      "{.arg data} is a survey design with {feature}, which difkit cannot honour.",
      i = "If clusters drawn with replacement, strata and the final weights describe the sample well
           enough, pass its data frame with {.arg clusters}, {.arg strata} and {.arg weights}."
    ), "unsupported_design", call)
  }
}

refused_feature <- function(data) {
  refused <- intersect(class(data), names(refused_designs))
  design <- unclass(data)
  if (length(refused) > 0) {
    refused_designs[[refused[1]]]
  } else if (!inherits(data, "survey.design2")) {
    paste("the class", quote_text(class(data)[1]))
  } else if (!is.null(design$pps) && !isFALSE(design$pps)) {
    refused_designs[["pps"]]
  } else if (!is.null(design$postStrata)) {
    "calibrated or post-stratified weights"
  } else if (NCOL(design$fpc$popsize) > 1) {
    "several stages and a finite population correction"
  } else if (!identical(nrow(design$variables), length(design$prob))) {
    "variables that do not match its rows"
  }
}

check_design_alone <- function(given, call) {
  if (length(given) > 0) {
    abort(c(
      "{.arg data} is a survey design, which already says how the sample was drawn.",
      i = "Leave out {.arg {given}}, or pass {.code {paste(given, '= NULL', collapse = ', ')}}."
    ), "bad_argument", call)
  }
}
