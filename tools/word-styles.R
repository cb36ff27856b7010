# Writes inst/report/styles.docx: an empty Word file, from which pandoc takes a report's styles.
main <- 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'

#' @param name String. One of the style names that pandoc uses.
#' @param size,before,after Numbers. Points.
#' @param paragraph,run Strings. Further markup for the paragraph, and for its text.
style <- function(name, size = 11, before = 0, after = 8, paragraph = "", run = "") {
  sprintf(
    paste0(
      '<w:style w:type="paragraph" w:styleId="%s"%s><w:name w:val="%s"/><w:qFormat/>',
      '<w:pPr>%s<w:spacing w:before="%d" w:after="%d"/>%s</w:pPr>',
      '<w:rPr>%s<w:sz w:val="%d"/></w:rPr></w:style>'
    ),
    gsub(" ", "", name), if (name == "Normal") ' w:default="1"' else "", name, paragraph,
    20 * before, 20 * after, if (name == "Heading 1") '<w:outlineLvl w:val="0"/>' else "", run,
    2 * size
  )
}

rule <- function(side) sprintf('<w:%s w:val="single" w:sz="6" w:color="444444"/>', side)
keep <- "<w:keepNext/>"
styles <- c(
  sprintf("<w:styles %s><w:docDefaults><w:rPrDefault><w:rPr>", main),
  '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>',
  "</w:rPr></w:rPrDefault></w:docDefaults>",
  style("Normal"), style("Body Text"), style("First Paragraph", before = 4),
  style("Title", 20, after = 14, run = "<w:b/>"), style("Heading 1", 14, 18, 6, keep, "<w:b/>"),
  style("Compact", 9, 2, 2), style("Table Caption", 9.5, 14, 4, keep, "<w:i/>"),
  style("Captioned Figure", 11, 14, 2, keep), style("Image Caption", 9.5, run = "<w:i/>"),
  '<w:style w:type="table" w:styleId="Table"><w:name w:val="Table"/><w:tblPr>',
  "<w:tblBorders>", rule("top"), rule("bottom"), "</w:tblBorders>",
  '<w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/></w:tblCellMar>',
  '</w:tblPr><w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr>',
  "<w:tcPr><w:tcBorders>", rule("bottom"), "</w:tcBorders></w:tcPr></w:tblStylePr></w:style>",
  "</w:styles>"
)

# Pandoc's own template gives the parts that every Word file must have.
target <- file.path(normalizePath("inst/report"), "styles.docx")
folder <- tempfile()
dir.create(folder)
setwd(folder)
invisible(file.create("empty.html"))
rmarkdown::pandoc_convert("empty.html", output = "empty.docx")
parts <- sub("^[.]/", "", utils::unzip("empty.docx"))
writeLines(c('<?xml version="1.0" encoding="UTF-8"?>', styles), "word/styles.xml")
unlink(target)
utils::zip(target, parts, flags = "-9Xq -nw")
