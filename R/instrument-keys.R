agreement_options <- list(
  c("definitely agree", "strongly agree"), "slightly agree", "slightly disagree",
  c("definitely disagree", "strongly disagree")
)
day_options <- c("not at all", "several days", "more than half the days", "nearly every day")
kessler_options <- paste(c("none", "a little", "some", "most", "all"), "of the time")

# The Q-CHAT's options also go by their letters.
lettered <- function(...) {
  Map(c, c(...), LETTERS[1:5], USE.NAMES = FALSE)
}
qchat_frequency <- lettered("always", "usually", "sometimes", "rarely", "never")

allison_2012 <- "Allison, Auyeung and Baron-Cohen (2012), J Am Acad Child Adolesc Psychiatry 51:202"

# Every AQ item earns a point for disagreeing, except those in `agree`.
aq_key <- function(name, items, agree, cutoff, citation = allison_2012, ...) {
  list(name = name, items = items, options = agreement_options, points = c(0, 0, 1, 1),
       reverse = agree, cutoff = cutoff, citation = citation, ...)
}

sdq_key <- function(name, cutoff) {
  prosocial <- c(1, 4, 9, 17, 20)
  list(
    name = name, items = 25, options = c("not true", "somewhat true", "certainly true"),
    reverse = c(7, 11, 14, 21, 25), cutoff = cutoff, unsummed = prosocial,
    subscales = list(
      emotional = c(3, 8, 13, 16, 24), conduct = c(5, 7, 12, 18, 22),
      hyperactivity = c(2, 10, 15, 21, 25), peer = c(6, 11, 14, 19, 23), prosocial = prosocial
    ),
    citation = "Goodman (1997), J Child Psychol Psychiatry 38:581"
  )
}

# The arguments of instrument() for each built-in key. Item wording is under copyright.
instrument_keys <- list(
  aq10 = aq_key(
    "AQ-10", 10, agree = c(1, 7, 8, 10), cutoff = 6,
    long_form = list(length = 50, items = c(5, 28, 32, 37, 27, 31, 20, 41, 36, 45)),
    subscales = list(detail = 1:2, switching = 3:4, communication = 5:6, imagination = 7:8,
                     social = 9:10)
  ),
  aq10_adolescent = aq_key("Adolescent AQ-10", 10, agree = c(1, 5, 8, 10), cutoff = 6),
  aq10_child = aq_key("Child AQ-10", 10, agree = c(1, 5, 7, 10), cutoff = 6),
  aq50 = aq_key(
    "AQ-50", 50, agree = c(2, 4:7, 9, 12, 13, 16, 18:23, 26, 33, 35, 39, 41:43, 45, 46),
    cutoff = 32, citation = "Baron-Cohen et al. (2001), J Autism Dev Disord 31:5",
    subscales = list(
      social = c(1, 11, 13, 15, 22, 36, 44, 45, 47, 48),
      switching = c(2, 4, 10, 16, 25, 32, 34, 37, 43, 46),
      detail = c(5, 6, 9, 12, 19, 23, 28, 29, 30, 49),
      communication = c(7, 17, 18, 26, 27, 31, 33, 35, 38, 39),
      imagination = c(3, 8, 14, 20, 21, 24, 40, 41, 42, 50)
    )
  ),
  asrs_a = list(
    name = "ASRS v1.1, part A", items = 6,
    options = c("never", "rarely", "sometimes", "often", "very often"),
    points = rep(list(c(0, 0, 1, 1, 1), c(0, 0, 0, 1, 1)), each = 3), cutoff = 4,
    citation = "Kessler et al. (2005), Psychol Med 35:245"
  ),
  audit = list(
    name = "AUDIT", items = 10, options = LETTERS[1:5],
    item_options = list("9" = LETTERS[1:3], "10" = LETTERS[1:3]),
    points = rep(list(0:4, c(0, 2, 4)), c(8, 2)), cutoff = 8,
    subscales = list(consumption = 1:3, dependence = 4:6, harm = 7:10),
    citation = "Saunders et al. (1993), Addiction 88:791"
  ),
  audit_c = list(
    name = "AUDIT-C", items = 3, options = LETTERS[1:5], cutoff = c(male = 4, female = 3),
    long_form = list(length = 10, items = 1:3),
    citation = paste("Bush et al. (1998), Arch Intern Med 158:1789;",
                     "Bradley et al. (2007), Alcohol Clin Exp Res 31:1208")
  ),
  catq = list(
    name = "CAT-Q", items = 25,
    options = c("strongly disagree", "disagree", "somewhat disagree", "neither agree nor disagree",
                "somewhat agree", "agree", "strongly agree"),
    points = 1:7, reverse = c(3, 12, 19, 22, 24),
    subscales = list(
      compensation = c(1, 4, 5, 8, 11, 14, 17, 20, 23), masking = c(2, 6, 9, 12, 15, 18, 21, 24),
      assimilation = c(3, 7, 10, 13, 16, 19, 22, 25)
    ),
    citation = "Hull et al. (2019), J Autism Dev Disord, doi:10.1007/s10803-018-3792-6"
  ),
  cesd = list(
    name = "CES-D", items = 20,
    options = Map(
      function(words, days) c(words, sprintf("%s (%s)", words, days)),
      list("rarely or none of the time", "some or a little of the time",
           paste("occasionally or a moderate amount of", c("time", "the time")),
           c("most or all of the time", "all of the time")),
      c("less than 1 day", "1-2 days", "3-4 days", "5-7 days")
    ),
    reverse = c(4, 8, 12, 16), cutoff = 16, citation = "Radloff (1977), Appl Psychol Meas 1:385"
  ),
  dass21 = list(
    name = "DASS-21", items = 21,
    options = c("did not apply to me at all", "applied to me to some degree, or some of the time",
                "applied to me to a considerable degree, or a good part of the time",
                "applied to me very much, or most of the time"),
    subscales = list(
      depression = c(3, 5, 10, 13, 16, 17, 21), anxiety = c(2, 4, 7, 9, 15, 19, 20),
      stress = c(1, 6, 8, 11, 12, 14, 18)
    ),
    subscale_cutoffs = c(depression = 5, anxiety = 4, stress = 8),
    citation = "Lovibond and Lovibond (1995), Manual for the Depression Anxiety Stress Scales"
  ),
  epds = list(
    name = "EPDS", items = 10, options = LETTERS[1:4], reverse = c(3, 5:10), cutoff = 13,
    citation = "Cox, Holden and Sagovsky (1987), Br J Psychiatry 150:782"
  ),
  gad7 = list(
    name = "GAD-7", items = 7, options = day_options, cutoff = 10,
    citation = "Spitzer et al. (2006), Arch Intern Med 166:1092"
  ),
  gds15 = list(
    name = "GDS-15", items = 15, options = c("no", "yes"), reverse = c(1, 5, 7, 11, 13), cutoff = 6,
    citation = "Sheikh and Yesavage (1986), Clin Gerontol 5:165"
  ),
  k6 = list(
    name = "K6", items = 6, options = kessler_options, cutoff = 13,
    citation = "Kessler et al. (2003), Arch Gen Psychiatry 60:184"
  ),
  k10 = list(
    name = "K10", items = 10, options = kessler_options, points = 1:5,
    citation = "Kessler et al. (2002), Psychol Med 32:959"
  ),
  mchat_r = list(
    name = "M-CHAT-R", items = 20, options = c("no", "yes"), reverse = setdiff(1:20, c(2, 5, 12)),
    cutoff = 3, citation = "Robins et al. (2014), Pediatrics 133:37"
  ),
  pcl5 = list(
    name = "PCL-5", items = 20,
    options = c("not at all", "a little bit", "moderately", "quite a bit", "extremely"),
    cutoff = 33, subscales = list(B = 1:5, C = 6:7, D = 8:14, E = 15:20),
    citation = "Blevins et al. (2015), J Trauma Stress 28"
  ),
  phq2 = list(
    name = "PHQ-2", items = 2, options = day_options, cutoff = 3,
    long_form = list(length = 9, items = 1:2),
    citation = "Kroenke, Spitzer and Williams (2003), Med Care 41:1284"
  ),
  phq9 = list(
    name = "PHQ-9", items = 9, options = day_options, cutoff = 10,
    citation = "Kroenke, Spitzer and Williams (2001), J Gen Intern Med 16:606"
  ),
  qchat10 = list(
    name = "Q-CHAT-10", items = 10,
    options = lettered("many times a day", "a few times a day", "a few times a week",
                       "less than once a week", "never"),
    item_options = list(
      "1" = qchat_frequency, "7" = qchat_frequency,
      "2" = lettered("very easy", "quite easy", "quite difficult", "very difficult", "impossible"),
      "8" = lettered("very typical", "quite typical", "slightly unusual", "very unusual",
                     "my child doesn't speak")
    ),
    points = c(0, 0, 1, 1, 1), reverse = 10, cutoff = 3,
    long_form = list(length = 25, items = c(1, 2, 5, 6, 9, 10, 15, 17, 19, 25)),
    citation = allison_2012
  ),
  raads14 = list(
    name = "RAADS-14", items = 14,
    options = list("never true", "true only when I was younger than 16", "true only now",
                   paste("true now and when I was", c("young", "younger than 16"))),
    reverse = 6, cutoff = 14,
    subscales = list(mentalising = c(1, 4, 9, 11:14), social_anxiety = c(3, 5, 6, 8),
                     sensory = c(2, 7, 10)),
    citation = "Eriksson, Andersen and Bejerot (2013), Mol Autism 4:49"
  ),
  sdq = sdq_key("Parent SDQ", 17),
  sdq_teacher = sdq_key("Teacher SDQ", 16),
  who5 = list(
    name = "WHO-5", items = 5,
    options = list("at no time", "some of the time",
                   paste("less than half", c("of the time", "the time")),
                   paste("more than half", c("of the time", "the time")),
                   "most of the time", "all of the time"),
    cutoff = 12, direction = "lower", citation = "Topp et al. (2015), Psychother Psychosom 84:167"
  )
)

#' An instrument from its name or itself
#' @param x Any object.
#' @param call Environment. The user's call.
#' @param arg String. The argument's name.
#' @noRd
as_instrument <- function(x, call, arg = "instrument") {
  if (inherits(x, "difkit_instrument")) {
    return(check_format(x, call))
  }
  known <- names(instrument_keys)
  found <- if (is_string(x)) match(answer_key(x), gsub("_", "", known, fixed = TRUE)) else NA
  if (is.na(found)) {
    abort(c(
      "{.arg {arg}} must be one of {toString(quote_text(known))}.",
      i = "Define any other with {.code instrument(name, items, options)}."
    ), "bad_instrument", call)
  }
  name <- known[found]
  built_instruments[[name]] <- built_instruments[[name]] %||%
    do.call(instrument, instrument_keys[[name]])
  built_instruments[[name]]
}

# Checking a key takes longer than scoring a small sample, so each is built once.
built_instruments <- new.env()

# Many questionnaires share these keys' options, such as "yes" and "no", so they are never guessed.
unrecognisable_keys <- c("asrs_a", "audit", "audit_c", "catq", "epds", "gds15", "mchat_r")

#' The first built-in instrument that has these answers and this many items
#' @param words Character.
#' @param items Integer.
#' @return Its `key` and `name`, or `NULL`.
#' @noRd
matching_instrument <- function(words, items) {
  key <- Find(function(key) {
    known <- instrument_keys[[key]]
    known$items == items &&
      all(answer_key(words) %in% answer_key(unlist(known[c("options", "item_options")])))
  }, setdiff(names(instrument_keys), unrecognisable_keys))
  if (!is.null(key)) list(key = key, name = instrument_keys[[key]]$name)
}
