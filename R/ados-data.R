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
