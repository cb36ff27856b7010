skip_if_not_installed("rmarkdown")
skip_if_not_installed("xml2")

small_audit <- function() audit_errors(ados_counts$sex, "asd", "positive", "cohort", counts = "n")
awkward_title <- "A: \"t\" --- <h1>`r 1 + 1` $x$ *\u00fc*"
all_files <- function(folder) list.files(folder, all.files = TRUE, no.. = TRUE)

expect_names_as_text <- function(text, fit) {
  for (name in c(awkward_names, fit$design$groups, fit$data$group_name, awkward_title)) {
    expect_match(text, one_line(name), fixed = TRUE)
  }
}

test_that("an HTML report is one self-contained file in which names stay text", {
  fit <- awkward_names_fit(cutoff = 3)
  folder <- withr::local_tempdir("a folder 100% ")
  withr::local_dir(folder)
  withr::local_seed(1)
  seed <- .Random.seed
  expect_silent(write_report(fit, "my report.html", awkward_title))
  expect_identical(.Random.seed, seed)
  expect_equal(all_files(folder), "my report.html")
  page <- xml2::read_html("my report.html")
  expect_names_as_text(xml2::xml_text(page), fit)
  expect_length(xml2::xml_find_all(page, "//script | //link | //a | //b | //i | //em"), 0)
  sources <- xml2::xml_text(xml2::xml_find_all(page, "//@src"))
  expect_equal(substr(sources, 1, 22), rep("data:image/png;base64,", 8))
})

test_that("a Word report holds its figures, and names stay text", {
  skip_if_not(rmarkdown::pandoc_available("2.8"))
  fit <- awkward_names_fit()
  file <- withr::local_tempfile(pattern = "a b", fileext = ".DOCX")
  write_report(fit, file, awkward_title)
  expect_equal(sum(grepl("media/.*png", unzip(file, list = TRUE)$Name)), 6)
  document <- xml2::read_xml(unz(file, "word/document.xml"))
  expect_names_as_text(xml2::xml_text(document), fit)
  expect_false(grepl(basename(tempdir()), as.character(document), fixed = TRUE))
})

test_that("a file is replaced only on request, and only by a whole report", {
  folder <- withr::local_tempdir()
  file <- file.path(folder, "old.html")
  writeLines("old", file)
  Sys.chmod(file, "600")
  mode <- file.mode(file)
  expect_error(write_report(small_audit(), file), class = "difkit_file_exists")
  broken <- small_audit()
  broken$rates$conf.low <- NULL
  expect_error(write_report(broken, file, overwrite = TRUE))
  expect_equal(readLines(file), "old")
  write_report(small_audit(), file, overwrite = TRUE)
  expect_equal(readLines(file, 1), "<!DOCTYPE html>")
  expect_equal(file.mode(file), mode)
  expect_equal(all_files(folder), "old.html")
})

test_that("bad arguments are refused", {
  withr::local_dir(withr::local_tempdir())
  dir.create("folder.html")
  audit <- small_audit()
  expect_refusal(write_report(aq10_sim, "a.html"), "bad_argument")
  expect_refusal(write_report(audit), "bad_argument")
  expect_refusal(write_report(audit, "a.pdf"), "bad_argument")
  expect_refusal(write_report(audit, "a.html", title = NA), "bad_argument")
  expect_refusal(write_report(audit, "nowhere/a.html"), "bad_file")
  expect_refusal(write_report(audit, "folder.html", overwrite = TRUE), "bad_file")
})

test_that("without pandoc, Word says what to install", {
  withr::defer(rmarkdown::find_pandoc(cache = FALSE))
  withr::local_envvar(PATH = "", RSTUDIO_PANDOC = "")
  rmarkdown::find_pandoc(cache = FALSE)
  skip_if(rmarkdown::pandoc_available(), "pandoc cannot be hidden")
  expect_refusal(write_report(small_audit(), tempfile(fileext = ".docx")), "missing_tool")
})
