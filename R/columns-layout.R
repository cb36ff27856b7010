# Tables that are not laid out with a row per person and a column per variable.

#' Refuse rows of headings at the top of the data, as survey programs export them
#'
#' In such a row, nearly every column of text has a phrase of its own that does not recur below.
#' @param data A data frame or matrix.
#' @param call Environment. The user's call.
#' @noRd
check_header_rows <- function(data, call) {
  text <- if (is.list(data)) vapply(data, is_text, NA) else rep(is.character(data), ncol(data))
  if (sum(text) < max(2, length(text) / 2) || nrow(data) < 3) {
    return()
  }
  rows <- seq_len(min(nrow(data), 60))
  cells <- vapply(utils::head(which(text), 40), function(j) {
    if (is.list(data)) plain_cells(.subset2(data, j), rows) else data[rows, j]
  }, character(length(rows)))
  header <- which(vapply(seq_len(min(3, nrow(cells) - 2)), is_header_row, NA, cells))
  if (length(header) > 0 && isTRUE(mean(is_filler_name(colnames(data))) > 0.5)) {
    abort(c("The column names seem to be in row {header[1]} of the data.",
            i = "Read the file again with a header, and {.arg skip} any lines above it."),
          "header_row", call)
  }
  if (length(header) > 0) {
    abort_header_rows(header, clean_text(cells[header[1], ncol(cells)]), call)
  }
}

is_header_row <- function(row, cells) {
  own <- clean_text(cells[row, ])
  phrase <- !own %in% c(NA, "") & is.na(parse_number(own)) & !duplicated(own)
  if (mean(phrase) < 0.8) {
    return(FALSE)
  }
  below <- cells[-seq_len(min(3, nrow(cells) - 2)), , drop = FALSE]
  foreign <- vapply(seq_along(own), function(j) {
    values <- unique(below[, j])
    numbers <- mean(!is.na(parse_number(clean_text(values)))) >= 0.5
    numbers || nrow(below) >= 40 && length(values) <= 8
  }, NA) & !cells[row, ] %in% below
  sum(phrase & foreign) >= max(2, 0.6 * length(own))
}

abort_header_rows <- function(rows, example, call) {
  abort(c(
    "{cli::qty(length(rows))}Row{?s} {rows} {cli::qty(length(rows))}{?is/are} left over from a
     header, with text such as {.val {example}}.",
    i = "Drop {cli::qty(length(rows))}{?it/them} with
         {.code {subset_code(paste0('-', as_typed(rows)), call)}}."
  ), "header_row", call)
}

#' Refuse a column that repeats its own name, as happens when files are joined
#' @param x List from `scan_columns()` or `whole_column()`.
#' @noRd
check_repeated_header <- function(x, call) {
  bare <- function(keys) gsub("^x(?=[0-9])|[^\\p{L}\\p{N}]", "", keys, perl = TRUE)
  cell <- which(bare(x$keys) == bare(text_key(x$name)))
  if (length(cell) > 0) {
    abort_header_rows(which(column_cells(x) %in% x$cells[cell]), clean_text(x$cells[cell[1]]), call)
  }
}

#' Refuse a table with a row per person and item
#' @param data A data frame or matrix.
#' @param call Environment. The user's call.
#' @noRd
check_long_table <- function(data, call) {
  if (!is.list(data) || length(data) > 12 || !all(vapply(data, is_plain_column, NA))) {
    return()
  }
  cells <- lapply(data, function(column) as.integer(as_levels(paste(all_cells(column)))))
  sizes <- vapply(cells, max, 0L)
  for (id in which(sizes >= 10 & sizes <= nrow(data) / 3)) {
    columns <- long_columns(cells, sizes, id)
    if (!is.null(columns)) abort_long_table(names(data), columns, sizes[columns[2]], call)
  }
}

#' If one column holds the people of a long table: it, the item, the answer and the rest
#' @param cells List. Each column's values, numbered from 1 to its entry in `sizes`.
#' @param id Integer. The column to try.
#' @noRd
long_columns <- function(cells, sizes, id) {
  first <- match(cells[[id]], cells[[id]])
  varying <- which(vapply(cells, function(x) any(x != x[first]), NA))
  item <- Find(function(j) !anyDuplicated(cells[[id]] + as.double(sizes[id]) * cells[[j]]),
               varying[sizes[varying] >= 3 & sizes[varying] < sizes[id]])
  answer <- setdiff(varying[sizes[varying] <= response_limits[["categories"]] + 5], item)
  if (!is.null(item) && length(answer) == 1) {
    c(id, item, answer, setdiff(seq_along(cells), c(id, varying)))
  }
}

abort_long_table <- function(names, columns, items, call) {
  code <- sprintf(
    "%1$s <- reshape(as.data.frame(%1$s)[%2$s], direction = \"wide\", idvar = %3$s, timevar = %4$s,
     v.names = %5$s)[-1]", data_name(call), positions_code(columns),
    as_typed(names[columns[1]], TRUE), as_typed(names[columns[2]], TRUE),
    as_typed(names[columns[3]], TRUE)
  )
  abort(c(
    "The data are in long format, with a row for each person ({.field {names[columns[1]]}}) and each
     of {items} items ({.field {names[columns[2]]}}). Each item needs a column.",
    i = "Pivot them with {.code {code}}."
  ), "long_table", call)
}

#' The data, with the columns of any matrix column added at the end
#'
#' The other columns keep their positions. The attribute `parts` lists, for each original column,
#' the columns that now hold it.
#' @param data Any object.
#' @noRd
spread_matrices <- function(data) {
  wide <- if (is.data.frame(data)) which(vapply(data, \(x) is.matrix(x) && ncol(x) > 1, NA))
  if (length(wide) == 0) {
    return(data)
  }
  columns <- unclass(data)
  parts <- as.list(seq_along(columns))
  for (j in wide) {
    matrix <- unclass(columns[[j]])
    inner <- colnames(matrix) %||% seq_len(ncol(matrix))
    if (is.null(colnames(matrix)) || any(inner %in% names(columns))) {
      inner <- paste(names(columns)[j], inner, sep = ".")
    }
    parts[[j]] <- length(columns) + seq_along(inner)
    columns[parts[[j]]] <- lapply(seq_along(inner), function(k) matrix[, k])
    names(columns)[parts[[j]]] <- inner
  }
  structure(columns, class = "data.frame", parts = parts)
}

# Positions, with each matrix column replaced by its parts.
spread_positions <- function(positions, data) {
  parts <- attr(data, "parts", exact = TRUE)
  if (is.null(parts)) {
    return(positions)
  }
  unique(unlist(c(parts, as.list(seq_along(data)[-seq_along(parts)]))[positions]))
}
