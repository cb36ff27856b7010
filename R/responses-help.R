#' What data may look like
#'
#' Every function that takes item responses reads them the same way. Data that differ only in how
#' they were kept give the same result. Where the meaning is unclear, an error names the column, the
#' value and the argument that settles it, as code to paste. Whatever is left out, merged or recoded
#' is recorded in the result and shown by `print()`.
#'
#' @param data A data frame, tibble, data.table or matrix, with a row per person (or per pattern,
#'   with `counts`) and a column per item, or a matrix column of items. Or a design from
#'   `survey::svydesign()` or srvyr. See [difkit_data] for what it may hold.
#' @param group Name or position of the column that holds the groups. With several columns, their
#'   combinations form the groups. People with no group are left out and counted.
#' @param items Names or positions of at least three item columns. `NULL` takes every column that
#'   has no other role or, on the result of [score_items()], the items that it scored.
#' @param reference The label of the group that the others are compared with; for several group
#'   columns, a label from each. `NULL` takes the first level of a factor, or else the first label
#'   in sorted order.
#' @param weights Sampling weights on any scale: a column name, or a numeric vector with one per
#'   row.
#' @param counts How many people each row stands for: a column name, or a vector of whole numbers.
#' @param clusters Name or position of the column that holds the units that were sampled whole:
#'   primary sampling units, clinics, schools or, with repeated measures, people.
#' @param strata Name or position of the column that holds the strata within which clusters were
#'   sampled. Without `clusters`, each row is a cluster.
#' @param reverse Items that run against the others: their names, or their positions among the
#'   items. Each is flipped on its scale, so that on 1 to 5 a 2 becomes a 4. To state the scales
#'   yourself, give a named list such as `list(q3 = c(1, 5))`.
#' @param missing A vector of codes that mean "no answer", such as `c(9, "?")`. They apply to the
#'   items and the group. A list keeps them apart, as in `list(items = 9, group = "?")`, and may
#'   name single columns. Its element `keep` lists values that are real, however they look.
#'
#' @section Answers:
#' | Column | Read as |
#' |---|---|
#' | Whole and half points | Scores as coded: 1 to 5 stays 1 to 5, and sums and cut-offs follow |
#' | `TRUE` and `FALSE` | 1 and 0 |
#' | Digits as text, or factors of digits | Their numbers, whatever the order of the levels |
#' | Ordered factors of words | 0 for the first level, 1 for the next, and so on |
#' | Labelled columns from haven | Their numbers; declared missing values are missing |
#' | `NA`, `NaN`, `"NA"`, empty text, codes in `missing` | No answer. The other answers count |
#' | Other words | An error: use [score_items()], or make ordered factors |
#'
#' With words or labels, the printed result says what each scores. If two labelled answers may run
#' from "yes" to "no", you are asked which counts: name those items in `reverse` to count the lower
#' code, or give `reverse` as a list, even an empty one, to count the others as coded.
#'
#' Rows with no answers, or with a weight or count of 0, are left out. On binary items coded 1/2,
#' a cut-off may also count the higher answers: on ten such items, 6 and 16 mean the same.
#'
#' The scale of a reversed item comes from its levels or labels, or else from the items that share
#' its answers, so it is right when no one chose an end of that item. The printed result states it.
#'
#' @section Groups:
#' Labels that differ only in case or spacing form one group, shown in its commonest spelling.
#' Labelled columns show their labels, and `reference` may be the label or the code. Unused levels
#' are ignored. A model needs 20 people in each group, and warns under 100. Text is read as UTF-8
#' unless it is marked otherwise, and compared and sorted in the same way in every locale.
#'
#' @section Survey designs:
#' With `clusters` or `strata`, variances come from the spread of the clusters within their strata,
#' as in the survey package. The degrees of freedom are the clusters less the strata, among the rows
#' that are analysed. Rows that are left out still count toward the clusters of their stratum. So to
#' study part of a sample, give the other rows a weight of 0, or pass a subset of its design.
#'
#' A design object supplies the weights, the first stage's clusters and strata and, if it has one
#' stage, the finite population correction. Designs with replicate weights, two phases, PPS
#' sampling, calibration or post-stratification, a database, or several stages and a correction are
#' refused.
#'
#' Ids are compared as written, but for outer spaces. Ids that recur across strata are taken as
#' numbered within them, as in NHANES. But if under half of those that could recur do, or most have
#' a single row in a stratum, they may be people who were seen in two strata, and an error asks.
#'
#' These are errors too:
#' * a stratum with one cluster, whatever the option `survey.lonely.psu` says;
#' * fewer than three degrees of freedom, or a group that lies in one cluster;
#' * a row with answers but no cluster or stratum;
#' * `counts` with `strata` but no `clusters`.
#'
#' @section What is refused:
#' * A value that stands apart from an item's answers, such as a 9 among 0 and 1, a -9 or a `"?"`,
#'   and such a value among the groups. One error lists them all.
#' * Answers that are out of order: see below.
#' * Groups whose codes are offset in every item, as 0 to 4 against 1 to 5.
#' * A group of one or two people, and a continuous column as the group.
#' * An id, age or total among the items. With `items = NULL`, also a column whose name sets it
#'   apart, such as `diagnosis` beside `q1` to `q10`.
#' * Positions in `reverse` or `anchors`, when numbered items stand in alphabetical order.
#' * A row per person and item; header rows; imputed fractions; dates and lists; duplicate names.
#' * Negative or missing weights, and numbers with a decimal comma.
#'
#' If a refused value is real, list it as in `missing = list(keep = 6)`. An ordered factor of
#' numbers is also taken on trust.
#'
#' @section Answers out of order:
#' People who gave a higher answer should stand higher on the other items. Where they clearly do
#' not, the data are refused. This finds a 0 for "no answer" below 1 to 4, a "don't know" above 1 to
#' 5, words in alphabetical order and unkeyed multiple choice, in any language and whichever way the
#' items run. It needs items that correlate, and a few dozen of the answers in doubt, so list the
#' codes that you know of in `missing`.
#'
#' @section Limits:
#' | What | At most |
#' |---|---|
#' | Items | 1,000 |
#' | Groups | 100 |
#' | Categories of an item | 20, with scores from -1,000 to 1,000 |
#' | Rows | 50 million, and 2,000 million cells of answers |
#' | People, by `counts` | 1,000 million |
#' | Columns of the covariates, each of which counts as a group in the next row | 40 |
#' | Parameters of a model: one per category, item and group, and five per group | 4,000 |
#'
#' Past a limit, the error comes before any large allocation.
#'
#' @name difkit_data
NULL
