# Code for messages. It keeps what the user has passed, and works when pasted.

given_data <- function(call) {
  if (is.environment(call)) get0("data", call, inherits = FALSE)
}

# What the user calls the table of data, for advice that edits it.
data_name <- function(call) {
  paste0(given_name(call), if (is_design_object(given_data(call))) "$variables")
}

given_name <- function(call) {
  given <- if (is.environment(call)) substitute(data, call)
  if (is.symbol(given)) deparse(given, backtick = TRUE) else "data"
}

is_plain_name <- function(names) {
  grepl("^[A-Za-z][A-Za-z0-9._]*$", names, perl = TRUE) & make.names(names) == names
}

# `data$age`, or `data[[3]]` where the name may not be spelt as in the data.
column_code <- function(x, call) {
  paste0(data_name(call), if (is_plain_name(x$name)) paste0("$", x$name) else
    paste0("[[", x$position, "]]"))
}

# Code that edits the data. A matrix or a data.table would read its brackets in another way.
edit_code <- function(code, call) {
  data <- variables_of(given_data(call))
  if (is.matrix(data) || inherits(data, "data.table")) {
    code <- sprintf("%1$s <- as.data.frame(%1$s); %2$s", data_name(call), code)
  }
  code
}

# A design is subset as a whole, so that its weights and clusters follow.
subset_code <- function(rows, call) {
  edit_code(sprintf("%1$s <- %1$s[%2$s, ]", given_name(call), rows), call)
}

# Code that applies a function, with any further arguments, to some columns.
lapply_code <- function(positions, arguments, call) {
  columns <- sprintf("%s[%s]", data_name(call), positions_code(positions))
  edit_code(sprintf("%1$s <- lapply(%1$s, %2$s)", columns, arguments), call)
}

# A value as the user would type it in R.
as_typed <- function(x, quoted = is.na(label_number(x))) {
  x <- as.character(x)
  x[quoted] <- encodeString(x[quoted], quote = "\"")
  if (length(x) == 1) x else paste0("c(", toString(x), ")")
}

# Positions, with runs as ranges: c(1:4, 7).
positions_code <- function(positions) {
  runs <- split(positions, cumsum(c(TRUE, diff(positions) != 1)))
  as_typed(vapply(runs, function(run) paste(unique(range(run)), collapse = ":"), ""), FALSE)
}

list_code <- function(values) {
  names <- names(values)
  names[!is_plain_name(names)] <- encodeString(names[!is_plain_name(names)], quote = "\"")
  paste0("list(", paste(names, "=", values, collapse = ", "), ")")
}

#' The `missing` argument as code
#' @param missing List from `read_missing()`.
#' @param ... Character. Keys to add to its `items`, its `group` or its `keep`.
#' @noRd
missing_code <- function(missing, ...) {
  added <- list(...)
  missing[names(added)] <- Map(union, missing[names(added)], added)
  parts <- c(missing[c("items", "group")], missing$columns, list(keep = missing$keep))
  parts <- vapply(parts[lengths(parts) > 0], as_typed, "")
  if (missing$settled && length(missing$group) == 0) {
    parts[["group"]] <- "NULL"
  }
  is_vector <- !isTRUE(missing$by_role) && identical(names(parts), c("items", "group")) &&
    setequal(missing$items, missing$group)
  paste("missing =", if (is_vector) parts[[1]] else list_code(parts))
}

#' The `missing` argument that also covers the stray codes of some columns
#'
#' A code that is a real value elsewhere is given for its role, or its column, alone. No role in
#' a list covers a column that is read `by_name`.
#' @param columns List of all the columns that `missing` applies to.
#' @param missing List from `read_missing()`.
#' @noRd
missing_code_for <- function(columns, missing) {
  strays <- lapply(columns, function(x) code_keys(x$cells[x$stray]))
  codes <- unique(unlist(strays))
  real <- lapply(columns, function(x) {
    cells <- unique(x$cells[!x$absent])
    code_keys(cells[has_key(cells, x$column, codes[!is_plainly_missing(codes)])])
  })
  roles <- vapply(columns, `[[`, "", "role")
  shared <- if (!isTRUE(missing$by_role) && length(unlist(real)) == 0) codes
  for (k in which(lengths(strays) > 0)) {
    own <- strays[[k]] %in% unlist(real[roles == roles[k]]) |
      isTRUE(columns[[k]]$by_name) & is.null(shared)
    name <- columns[[k]]$name
    if (any(own)) {
      missing$columns <- as.list(missing$columns)
      missing$columns[[name]] <- union(missing$columns[[name]], strays[[k]][own])
    }
    missing[[roles[k]]] <- union(missing[[roles[k]]], strays[[k]][!own])
  }
  missing_code(missing, items = shared, group = shared)
}
