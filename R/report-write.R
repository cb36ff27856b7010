#' Write a report as an HTML or Word file
#'
#' One self-contained file with the finding in words, who was left out, the checks of the
#' assumptions, tables, figures, and a methods paragraph with references that follows the options
#' that you used. It holds summaries only, and no one's answers.
#'
#' For a DIF fit the checks are convergence, [item_fit()], [local_dependence()], and the eigenvalue
#' checks of [check_dimensionality()]. The last of these shuffles answers, so it follows
#' [set.seed()], but it leaves the random number generator as it found it.
#'
#' HTML needs the knitr package. Word needs the rmarkdown package and the program pandoc, which
#' RStudio includes.
#'
#' @param x A result of [fit_dif()], [audit_errors()] or [compare_classifiers()].
#' @param file String. A path that ends in `.html` or `.docx`, in a folder that exists.
#' @param title String or `NULL`. Plain text, in place of the report's own title.
#' @param overwrite Logical. Replace `file` if it exists? It is kept if the report fails.
#' @return `file`, invisibly.
#' @examplesIf requireNamespace("knitr", quietly = TRUE)
#' fit <- fit_dif(aq10_sim, "sex", items = 1:10, cutoff = 6)
#' file <- write_report(fit, tempfile(fileext = ".html"))
#' if (interactive()) browseURL(file)
#' @export
write_report <- function(x, file, title = NULL, overwrite = FALSE) {
  check_class(x, c("difkit_fit", "difkit_audit", "difkit_comparison"),
              "a result of {.fn fit_dif}, {.fn audit_errors} or {.fn compare_classifiers}")
  if (!is.null(title)) check_string(title)
  check_flag(overwrite)
  format <- report_format(if (!missing(file)) file)
  check_destination(file, overwrite)
  check_report_tools(format)
  report <- keeping_seed(report_of(x))
  report$title <- title %||% report$title
  folder <- tempfile("difkit")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  made <- if (format == "docx") make_docx(report, folder) else make_html(report, folder)
  check_destination(file, overwrite)
  move_into_place(made, file)
  invisible(file)
}

report_of <- function(x) {
  if (inherits(x, "difkit_audit")) {
    audit_report(x)
  } else if (inherits(x, "difkit_comparison")) {
    comparison_report(x)
  } else {
    dif_report(x)
  }
}

report_format <- function(file, call = parent.frame()) {
  check_string(file, call = call)
  format <- tolower(tools::file_ext(file))
  if (!format %in% c("html", "htm", "docx")) {
    abort("{.arg file} must end in {.val .html} or {.val .docx}.", "bad_argument", call)
  }
  format
}

check_destination <- function(file, overwrite, call = parent.frame()) {
  if (!dir.exists(dirname(file))) {
    abort("The folder {.file {dirname(file)}} does not exist.", "bad_file", call)
  }
  if (dir.exists(file)) {
    abort("{.file {file}} is a folder.", "bad_file", call)
  }
  if (file.exists(file) && !overwrite) {
    abort(c("{.file {file}} exists already.", i = "To replace it, use {.code overwrite = TRUE}."),
          "file_exists", call)
  }
}

check_report_tools <- function(format, call = parent.frame()) {
  package <- if (format == "docx") "rmarkdown" else "knitr"
  if (!requireNamespace(package, quietly = TRUE)) {
    abort(c("This report needs the package {.pkg {package}}.",
            i = "Install it with {.code install.packages(\"{package}\")}."), "missing_tool", call)
  }
  if (format == "docx" && !rmarkdown::pandoc_available("2.8")) {
    abort(c(
      "A Word report needs the program pandoc, version 2.8 or later.",
      i = "Install it from {.url https://pandoc.org/installing.html}. RStudio includes it.",
      i = "Or write an {.val .html} report, which does not need it."
    ), "missing_tool", call)
  }
}

# Writing a report in the middle of a script must not change the results after it.
keeping_seed <- function(code) {
  seed <- get0(".Random.seed", globalenv(), inherits = FALSE)
  if (!is.null(seed)) on.exit(assign(".Random.seed", seed, globalenv()))
  code
}

#' Make the file in a scratch folder, and return its path
#' @param report List. A `title`, and `blocks` as from `report_text()` and its kin.
#' @param folder String. The scratch folder.
#' @param source Function. From a figure's path to the address by which the page finds it.
#' @noRd
make_html <- function(report, folder, source = knitr::image_uri) {
  path <- file.path(folder, "report.html")
  writeLines(enc2utf8(html_page(report, folder, source)), path, useBytes = TRUE)
  path
}

# Word is made from HTML, in which escaped text has no other reading, as it can in Markdown.
make_docx <- function(report, folder) {
  page <- make_html(report, folder, basename)
  options <- c("--shift-heading-level-by=-1", "--reference-doc", report_file("styles.docx"))
  rmarkdown::pandoc_convert(basename(page), "docx", "html", "report.docx", options = options,
                            wd = folder)
  file.path(folder, "report.docx")
}

# A rename within one folder is atomic, so the destination is never half written.
move_into_place <- function(made, file, call = parent.frame()) {
  target <- normalizePath(file, mustWork = FALSE)
  staged <- tempfile(".difkit", dirname(target))
  on.exit(unlink(staged, expand = FALSE))
  copied <- suppressWarnings(file.copy(made, staged))
  if (copied && file.exists(target)) Sys.chmod(staged, file.mode(target), use_umask = FALSE)
  if (!copied || !suppressWarnings(file.rename(staged, target))) {
    abort(c("Could not write {.file {file}}.",
            i = "Is the folder read-only, or the file open in another program?"), "bad_file", call)
  }
}
