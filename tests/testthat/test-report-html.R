test_that("markup and control characters are made harmless", {
  expect_equal(escape_html("<a href=\"x\">&lt;\n\u0001\u00e9"),
               "&lt;a href=&quot;x&quot;&gt;&amp;lt; \u00e9")
})

test_that("tables are numbered, and empty blocks leave no trace", {
  table <- report_table(data.frame(Item = "<q>", Value = 1.234), "A caption.")
  blocks <- c(report_section("Empty", report_text(NULL), report_table(data.frame(), "None.")),
              report_section("Full", table, table))
  page <- one_line(html_page(list(title = "T", blocks = blocks), NULL, NULL))
  expect_match(page, "Table 1. A caption.*left\">&lt;q&gt;<.*right\">1.234<.*Table 2. A caption")
  expect_false(grepl("Empty", page))
})
