#' Refuse a column that is a sum of other items, whatever their signs
#'
#' A total is wider than its items and an exact linear function of them, which a sample of rows
#' shows. Missing answers count as 0, as in `rowSums(na.rm = TRUE)`.
#' @param codes Raw matrix from `encode_items()`.
#' @noRd
check_totals <- function(items, codes, call) {
  sizes <- vapply(items, function(item) length(item$values), 0L)
  wide <- sizes > 2 & sizes >= 2 * min(sizes[sizes > 1], Inf) - 1
  if (!any(wide)) {
    return()
  }
  rows <- unique(round(seq(1, nrow(codes), length.out = 200 + 2 * length(items))))
  scores <- decode_scores(codes[rows, , drop = FALSE], lapply(items, `[[`, "values"))
  scores <- scores[!duplicated(scores), , drop = FALSE]
  for (size in unique(sizes[wide])) {
    totals <- which(sizes == size)
    j <- totals[is_linear_in(scores[, totals, drop = FALSE], scores[, sizes < size, drop = FALSE])]
    if (length(j) > 0) {
      abort(c(
        "Column {.field {items[[j[1]]]$name}} is a total of other items.",
        i = "{items_hint(setdiff(items[[1]]$peers, item_positions(items[j])))}"
      ), "not_an_item", call)
    }
  }
}

is_linear_in <- function(totals, parts) {
  rows <- rowSums(is.na(totals)) == 0
  totals <- totals[rows, , drop = FALSE]
  parts <- cbind(1, replace(parts, is.na(parts), 0))[rows, , drop = FALSE]
  if (sum(rows) < ncol(parts) + 4) {
    return(FALSE)
  }
  fit <- qr(parts)
  # Where most answers are alike, a few odd rows can be matched by as many items.
  used <- colSums(abs(qr.coef(fit, totals)[-1, , drop = FALSE]) > 1e-6, na.rm = TRUE)
  unusual <- apply(totals, 2, function(total) sum(total != stats::median(total)))
  unusual >= used + 3 & colSums(abs(qr.resid(fit, totals))) < 1e-6
}
