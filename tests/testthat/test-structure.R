# A file may use its own part, and any part of a lower rank. It belongs to the first row that
# matches. Audits and comparisons store their finding, so the files that make them rank with it.
parts <- utils::read.table(header = TRUE, text = "
  rank part      prefix
  6    findings  (dif|audit|remedy)-(finding|methods)|audit-errors|classifier-(comp|find|methods)
  1    shared    RcppExports|conditions|intervals|results|(check|core|data|difkit|text)-
  2    columns   columns-
  3    responses (responses|instrument|ados)-
  4    models    (irt|link|misfit|dimension)-
  5    dif       (dif|dtf|classical|power|remedy)-
  5    trees     (tree|classifier|audit)-
  7    display   (plot|report)-
")

part_of_file <- function(files) {
  patterns <- sprintf("^(%s)", parts$prefix)
  vapply(files, function(file) which(vapply(patterns, grepl, NA, file))[1], 0L, USE.NAMES = FALSE)
}

is_definition <- function(code) {
  is.call(code) && identical(code[[1]], quote(`<-`)) && is.name(code[[2]])
}

defined_names <- function(code) {
  vapply(Filter(is_definition, code), function(x) as.character(x[[2]]), "")
}

# With the functions that cli calls from inside a message.
used_names <- function(code) {
  unique(unlist(lapply(code, function(x) {
    value <- if (is_definition(x)) x[[3]] else x
    text <- deparse(value)
    c(codetools::findGlobals(as.function(list(value), baseenv())),
      unlist(regmatches(text, gregexpr("(?<=\\{)[\\w.]+(?=\\()", text, perl = TRUE))))
  })))
}

# A row for each `name` that a `file` takes from its `home`. `sources` is parsed code, by file.
list_uses <- function(sources) {
  defined <- lapply(sources, defined_names)
  homes <- stats::setNames(rep(names(defined), lengths(defined)), unlist(defined))
  used <- lapply(sources, function(code) intersect(used_names(code), names(homes)))
  name <- unlist(used, use.names = FALSE)
  data.frame(file = rep(names(used), lengths(used)), name, home = unname(homes[name]))
}

describe_uses <- function(uses) {
  sprintf("%s uses %s from %s", uses$file, uses$name, uses$home)
}

against_order <- function(uses) {
  from <- part_of_file(uses$file)
  to <- part_of_file(uses$home)
  describe_uses(uses[from != to & parts$rank[from] <= parts$rank[to], ])
}

into_ados <- function(uses) {
  outside <- !grepl("^(ados-|instrument-glossary)", uses$file)
  describe_uses(uses[outside & startsWith(uses$home, "ados-"), ])
}

expect_none <- function(faults) {
  expect(length(faults) == 0, paste(faults, collapse = "\n"))
}

skip_if_not_installed("codetools")

test_that("the checks find a use upwards, sideways, in a message, or of the ADOS", {
  uses <- list_uses(lapply(c(
    "columns-a.R" = "read <- function(grow) c(grow, draw())",
    "ados-a.R" = "items <- 1",
    "dif-a.R" = "link <- function() abort('No {grow(1)}.', read())",
    "tree-a.R" = "grow <- function(x = items) x",
    "plot-a.R" = "draw <- function() c(link(), grow())"
  ), str2expression))
  expect_identical(against_order(uses),
                   c("columns-a.R uses draw from plot-a.R", "dif-a.R uses grow from tree-a.R"))
  expect_identical(into_ados(uses), "tree-a.R uses items from ados-a.R")
})

test_that("R's parts depend one way, and only the glossary knows the ADOS", {
  paths <- Sys.glob(test_path("..", "..", "R", "*.R"))
  skip_if(length(paths) == 0, "The sources are absent.")
  sources <- lapply(stats::setNames(paths, basename(paths)), parse, keep.source = FALSE,
                    encoding = "UTF-8")
  expect_none(sprintf("%s is in no part", names(sources)[is.na(part_of_file(names(sources)))]))
  defined <- unlist(lapply(sources, defined_names))
  expect_none(sprintf("%s is defined twice", defined[duplicated(defined)]))
  uses <- list_uses(sources)
  expect_none(against_order(uses))
  expect_none(into_ados(uses))
})
