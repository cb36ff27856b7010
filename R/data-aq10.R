#' Simulated AQ-10 answers, by sex and diagnosis
#'
#' **These people are simulated.** The data of Murray et al. (2017) are not public. This sample has
#' the same size and make-up, and was calibrated so that the paper's procedure gives the paper's
#' figures. It shows how difkit works. It is no evidence about the AQ-10.
#'
#' Answers follow a 2PL model with a normal trait in each of the four cells, and a minor second
#' factor on `AQ5` and `AQ28`. `AQ27`, `AQ31` and `AQ36` have the same parameters for both sexes,
#' and `AQ5` and `AQ20` differ slightly. The other five differ more, in directions that largely
#' cancel in the total. Whatever the paper's text does not report is invented, such as each item's
#' parameters and which pair carries the minor factor.
#' `vignette("aq10-paper")` sets each published figure beside the one obtained.
#'
#' @format A data frame of 8,593 simulated people: 680 male and 557 female cases, and 2,894 male and
#'   4,462 female controls. Its attribute `simulated` is `TRUE`, also after subsetting with `[` or
#'   `subset()`, and results made from it say so.
#' \describe{
#'   \item{`AQ5`, `AQ28`, `AQ32`, `AQ37`, `AQ27`, `AQ31`, `AQ20`, `AQ41`, `AQ36`, `AQ45`}{Integer.
#'     The adult AQ-10's items in order, named by their numbers in the AQ-50. 1 is the answer that
#'     points to autism.}
#'   \item{`sex`}{Factor: `male`, `female`.}
#'   \item{`diagnosis`}{Factor: `control`, `case`.}
#' }
#' @source Simulated by `tools/data/aq10_sim.R` in the package's repository, after Murray et al.
#'   (2017).
#' @examples
#' head(aq10_sim)
#' describe_items(aq10_sim, "sex", items = 1:10, cutoff = 6)
"aq10_sim"
