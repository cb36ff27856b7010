# The items that Wolff et al. (2022) pool across modules, each named by its code in modules 1 to 4.
# The matching is theirs (GitHub MatthiasEb/ASD-IQ, MIT licence), not the test publisher's. The
# topics are short paraphrases, not the wording of the forms.
pooled_topics <- c(
  "A1/A1/A1/A1" = "Level of language",
  "A2/-/-/-" = "Vocalising to others",
  "A3/A2/A2/A2" = "Intonation",
  "A4/A3/A3/A3" = "Immediate echolalia",
  "A5/A4/A4/A4" = "Stereotyped language",
  "A6/-/-/-" = "Use of another's body",
  "A7/A6/-/-" = "Pointing",
  "A8/A7/A9/A9" = "Gestures",
  "-/A5/A8/A8" = "Conversation",
  "-/-/A5/A5" = "Offering information",
  "-/-/A6/A6" = "Asking for information",
  "-/-/A7/A7" = "Reporting of events",
  "-/-/-/A10" = "Emphatic gestures",
  "B1/B1/B1/B1" = "Eye contact",
  "B2/-/-/-" = "Social smile",
  "B3/B2/B2/B2" = "Facial expressions",
  "B4/-/-/-" = "Gaze with overtures",
  "B5/B3/B4/B4" = "Shared enjoyment",
  "B6/B4/-/-" = "Response to name",
  "B7/-/-/-" = "Requesting",
  "B8/-/-/-" = "Giving",
  "B9/B5/-/-" = "Showing",
  "B10/B6/-/-" = "Starting joint attention",
  "B11/B7/-/-" = "Following joint attention",
  "B12/B8/B7/B9" = "Quality of overtures",
  "-/B10/B9/B11" = "Quality of response",
  "-/B11/B10/B12" = "Reciprocal communication",
  "-/B12/-/-" = "Rapport",
  "-/-/B3/B3" = "Linked speech and gesture",
  "-/-/B5/B6" = "Empathy",
  "-/-/B6/B7" = "Social insight",
  "-/-/B8/-" = "Amount of overtures",
  "-/-/-/B5" = "Conveying own affect",
  "-/-/-/B8" = "Responsibility",
  "C1/C1/-/-" = "Functional play",
  "C2/C2/C1/C1" = "Imagination",
  "D1/D1/D1/D1" = "Sensory interests",
  "D2/D2/D2/D2" = "Mannerisms",
  "D3/D3/D3/D3" = "Self-injury",
  "D4/D4/D4/D4" = "Repetitive interests",
  "-/-/D5/D5" = "Compulsions or rituals",
  "E1/E1/E1/E1" = "Overactivity",
  "E2/E2/E2/E2" = "Disruptive behaviour",
  "E3/E3/E3/E3" = "Anxiety"
)

# A row for each pooled item and a column for each module, with "-" where the module lacks it.
pooled_codes <- do.call(rbind, strsplit(names(pooled_topics), "/", fixed = TRUE))

not_rated <- -5L
pooled_ratings <- c("not rated" = not_rated, "0" = 0L, "1" = 1L, "2" = 2L)

# Of the Toddler module, only the items that its rules use are known.
module_items <- function(module) {
  if (module == toddler_module) {
    return(unique(c("A1", unlist(strsplit(toddler_rules()$items, " ", fixed = TRUE)))))
  }
  setdiff(pooled_codes[, module], "-")
}
