#' The real errors of the ADOS rule, by cohort
#'
#' How the cut-off rule of Wolff et al. (2022) classed their 1,084 patients. The counts are real.
#' They follow from the table of errors in the authors' published notebook, and give an accuracy of
#' 83.1%, where the paper's text has 83.9%. The cohorts "Borderline" and "No intellectual
#' disability" are not listed there, and are the rest of the sample.
#'
#' @format A list of three data frames, each of which counts every patient once: `sex`; `iq`, where
#'   "Above average" is IQ levels 1 and 2, "Average IQ" 3, "Borderline" 4 and "Low" 5 and beyond;
#'   and `disability`. Their columns are:
#' \describe{
#'   \item{cohort}{Factor.}
#'   \item{asd}{Logical. The best-estimate clinical diagnosis.}
#'   \item{positive}{Logical. Did the patient reach the ADOS cut-off?}
#'   \item{n}{Integer. The number of patients.}
#' }
#' @source Wolff et al. (2022), \doi{10.3389/fpsyt.2022.826043}, and
#'   <https://github.com/MatthiasEb/ASD-IQ> (MIT licence).
#' @examples
#' # The paper's main contrast: intellectual disability against average IQ.
#' both <- rbind(ados_counts$iq, ados_counts$disability)
#' both <- both[both$cohort %in% c("Average IQ", "Intellectual disability"), ]
#' audit_errors(both, "asd", "positive", "cohort", counts = "n")
"ados_counts"

#' Simulated ADOS ratings of 1,084 people
#'
#' **These data are simulated.** The records of Wolff et al. (2022) are not public, so these were
#' drawn to resemble them. They show how the functions work, and are no evidence about the ADOS.
#'
#' By construction they match the paper's module sizes (106, 140, 541 and 297), its cases and
#' non-cases by IQ level, sex and intellectual disability, and the errors of its rule in each of
#' those cohorts (see [ados_counts]). Ages, IQ scores, the six leading items and the accuracy that a
#' forest can reach are matched roughly.
#'
#' @format A data frame with a row for each person:
#' \describe{
#'   \item{asd}{Logical. The diagnosis.}
#'   \item{module}{1 to 4.}
#'   \item{age}{Years.}
#'   \item{sex}{Factor: male or female.}
#'   \item{iq}{The IQ score, where it was tested. It is not among the paper's 49 features.}
#'   \item{iq_level}{1 (highest) to 7; see [iq_level()].}
#'   \item{intellectual_disability}{Logical. Was it diagnosed?}
#'   \item{A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11,
#'     B12, C1, C2, D1, D2, D3, D4, D5, E1, E2, E3}{Ratings of 0 to 3, or 8, under the codes of the
#'     person's own module. `NA` where the module lacks the item, or it was not rated. As in the
#'     authors' workbook, module 3 ends at B10.}
#' }
#' @source Simulated, and calibrated to Wolff et al. (2022), \doi{10.3389/fpsyt.2022.826043}.
#' @examples
#' table(ados_sim$module, ados_sim$asd)
"ados_sim"
