#' The scale on which each item is reversed
#' @param reverse `NULL`, item names or positions, or a named list of each item's two ends.
#' @param items List of items with `values`.
#' @return A list named by item: its lowest and highest possible score, or `NULL` if it is not
#'   reversed.
#' @noRd
reverse_scales <- function(reverse, items, call) {
  names <- vapply(items, `[[`, "", "name")
  scales <- stats::setNames(vector("list", length(items)), names)
  if (length(reverse) == 0) {
    return(scales)
  }
  given <- is.list(reverse)
  at <- match_items(if (given) names(reverse) else reverse, names, "reverse", call)
  if (is.numeric(reverse)) {
    check_reverse_positions(at, names, item_positions(items), call)
    check_numbering(at, "reverse", names, call)
  }
  ranges <- vapply(items, stated_range, c(0, 0))
  for (k in which(!is.na(ranges[1, at]))) {
    item <- items[[at[k]]]
    scales[[at[k]]] <- if (given) {
      check_scale(reverse[[k]], item, call)
    } else if (is.logical(item$cells) || !is.null(item$levels)) {
      ranges[, at[k]]
    } else {
      infer_scale(at[k], items, ranges)
    }
  }
  check_clear_scales(scales, call)
  scales
}

# A position counts among the items. Where it could as well mean another item's column, ask.
check_reverse_positions <- function(at, names, positions, call) {
  as_columns <- match(at, positions)
  if (!anyNA(as_columns) && !setequal(as_columns, at)) {
    abort(c(
      "{.arg reverse} could mean {.field {names[at]}} (counting items)
       or {.field {names[as_columns]}} (counting columns).",
      i = "Give the items by name, as in {.code reverse = {as_typed(names[at], TRUE)}}."
    ), "bad_argument", call)
  }
}

item_range <- function(item) {
  if (length(item$values) > 0) item$values[c(1, length(item$values))] else c(NA_real_, NA_real_)
}

check_scale <- function(ends, item, call) {
  used <- item_range(item)
  whole <- is.numeric(ends) && length(ends) > 1 && all(ends %in% (-2000:2000 / 2))
  if (!whole || min(ends) > used[1] || max(ends) < used[2]) {
    abort("{.arg reverse} must give the two ends of the scale of {.field {item$name}},
           whose answers run from {used[1]} to {used[2]}.", "bad_argument", call)
  }
  as.double(range(ends))
}

# An item's answers, widened by what its type, levels or labels say of the scale.
stated_range <- function(item) {
  ends <- item_range(item)
  if (anyNA(ends)) {
    return(ends)
  }
  if (is.logical(item$cells) || !is.null(item$levels)) {
    return(c(0, max(length(item$levels) - 1, 1)))
  }
  stated <- levels(item$column) %||% attr(item$column, "labels", exact = TRUE)
  numbers <- parse_number(text_key(stated[!is_coded_missing(stated, item$column, item$missing)]))
  # Labels that stand apart from the answers, or below 0, are for missing codes.
  while ((ends[1] - 1) %in% numbers[numbers >= 0 | ends[1] < 0]) ends[1] <- ends[1] - 1
  while ((ends[2] + 1) %in% numbers) ends[2] <- ends[2] + 1
  ends
}

#' An item's scale, judged from the items that share its answers
#'
#' An item that stops short of the others is on their scale, unless enough items stop where it does
#' to form a scale of their own.
#' @param j Integer. The item.
#' @param ranges Matrix. Each item's lowest and highest answer, in columns.
#' @return Its two ends. If that is unclear, the attribute `wide` holds the other choice.
#' @noRd
infer_scale <- function(j, items, ranges) {
  own <- ranges[, j]
  overlap <- pmin(ranges[2, ], own[2]) - pmax(ranges[1, ], own[1])
  beyond <- pmax(own[1] - ranges[1, ], 0) + pmax(ranges[2, ] - own[2], 0)
  wider <- which(overlap >= min(1, diff(own)) & beyond > 0)
  if (length(wider) == 0) {
    return(own)
  }
  wider <- wider[beyond[wider] == min(beyond[wider])]
  wide <- range(own, ranges[, wider])
  alike <- sum(ranges[1, ] == own[1] & ranges[2, ] == own[2], na.rm = TRUE)
  rare <- share_outside(items[wider], own) < 0.02
  verdict <- scale_verdict(diff(own), beyond[wider[1]], alike, length(wider), rare)
  finer <- has_halves(items[[j]]) && !any(vapply(items[wider], has_halves, NA))
  if (verdict == "unclear" || finer) {
    return(structure(own, wide = wide))
  }
  if (verdict == "own") {
    return(own)
  }
  ranges[, j] <- wide
  infer_scale(j, items, ranges)
}

#' Is an item on its `"own"` scale or on the `"wide"` one of other items, or is that `"unclear"`?
#' @param span Number. The width of its answers.
#' @param beyond Number. How many more categories the wider items use.
#' @param alike,wider Numbers of items with its range, itself included, and with the wider one.
#' @param rare Logical. Are the further categories so rare that chance would leave them unused?
#' @noRd
scale_verdict <- function(span, beyond, alike, wider, rare) {
  if (span == 0 || rare) {
    "wide"
  } else if (alike == 1) {
    if (span == 1 && beyond > 1) "unclear" else "wide"
  } else if (span == 1) {
    "own"
  } else if (beyond == 1) {
    if (wider > alike) "wide" else "unclear"
  } else {
    if (wider > 2 * alike) "unclear" else "own"
  }
}

share_outside <- function(items, ends) {
  scores <- unlist(lapply(items, `[[`, "scores"))
  people <- unlist(lapply(items, `[[`, "people"))
  sum(people[which(scores < ends[1] | scores > ends[2])]) / max(sum(people[!is.na(scores)]), 1)
}

check_clear_scales <- function(scales, call) {
  wide <- lapply(scales, function(scale) attr(scale, "wide") %||% scale)
  j <- which(!mapply(identical, scales, wide))[1]
  if (!is.na(j)) {
    abort(c(
      "The scale on which to reverse {.field {names(scales)[j]}} is unclear: its answers run from
       {scales[[j]][1]} to {scales[[j]][2]}, and other items' from {wide[[j]][1]} to
       {wide[[j]][2]}.",
      i = "If it has a scale of its own, pass {.code reverse = {scales_code(scales)}}.",
      i = "If it shares theirs, pass {.code reverse = {scales_code(wide)}}."
    ), "unclear_scale", call)
  }
}

scales_code <- function(scales) {
  list_code(vapply(scales[lengths(scales) > 0], as_typed, ""))
}

# `given` keeps the code that each of the `values` had in the data.
reverse_item <- function(item, scale) {
  item$given <- item$values
  if (!is.null(scale)) {
    item$given <- rev(item$values)
    item$scores <- sum(scale) - item$scores
    item$values <- sum(scale) - item$given
  }
  item
}

reverse_notes <- function(scales) {
  reversed <- scales[lengths(scales) > 0]
  if (length(reversed) == 0) {
    return(NULL)
  }
  ends <- vapply(reversed, paste, "", collapse = " to ")
  vapply(unique(ends), function(scale) {
    sprintf("Reversed %s on the scale %s.", join_words(names(ends)[ends == scale], Inf), scale)
  }, "", USE.NAMES = FALSE)
}
