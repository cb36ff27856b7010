# Six binary items, of which the first is harder for the focal group.
planned_items <- function(shift = 0.4) {
  b <- seq(-1, 1, length.out = 6)
  list(a = rep(1.5, 6), b = list(b, b + c(shift, rep(0, 5))), mean = c(0, -0.3))
}

planned_power <- function(..., shift = 0.4) {
  do.call(dif_power, c(planned_items(shift), list(...)))
}
