# A calibration has a row for each entry of `design$layout`, which the core makes. Its columns are
# the groups, and then the covariates'.

with_layout <- function(design) {
  design$layout <- core_layout(design)
  design
}

term_rows <- function(design, term) {
  which(design$layout$term == term)
}

slope_rows <- function(design) {
  term_rows(design, "slope")
}

link_rows <- function(design) {
  c(mean = term_rows(design, "mean"), log_sd = term_rows(design, "log_sd"))
}

# A covariate's effect on all of an item's intercepts is that on the first.
first_intercept_rows <- function(design) {
  which(design$layout$term == "intercept" & design$layout$number == 1)
}

item_rows <- function(design) {
  which(!is.na(design$layout$item))
}

item_of_row <- function(design) {
  design$layout$item[item_rows(design)]
}

group_places <- function(design) {
  seq_along(design$groups)
}

focal_places <- function(design) {
  group_places(design)[-1]
}

covariate_places <- function(design) {
  length(design$groups) + seq_along(design$covariate_columns)
}

has_groups <- function(design) {
  length(design$groups) > 1
}

has_covariates <- function(design) {
  length(design$covariate_columns) > 0
}

# The groups' columns of a matrix that is shaped as a calibration.
of_groups <- function(x, design) {
  x[, group_places(design), drop = FALSE]
}
