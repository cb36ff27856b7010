# Beyond this, line types can no longer tell the groups apart.
most_line_styles <- 6

#' Users' text, wrapped to fit a label
#'
#' What is too long loses its middle, unless it could then be taken for another label.
#' @param text Character.
#' @param width,lines Integers. The room, in characters.
#' @noRd
fit_label <- function(text, width = 22, lines = 2) {
  text <- gsub("[[:space:][:cntrl:]]+", " ", as.character(text))
  size <- nchar(text)
  third <- (width * lines - 5) %/% 3
  short <- paste(trimws(substr(text, 1, 2 * third)), "...",
                 trimws(substring(text, size - third + 1)))
  shortened <- size > width * lines & !short %in% short[duplicated(short)]
  text[shortened] <- short[shortened]
  pieces <- gregexpr(sprintf("\\S.{0,%d}(?= |$)|\\S{%d}", width - 1, width), text, perl = TRUE)
  vapply(regmatches(text, pieces), paste, "", collapse = "\n")
}

# "female", or 'education "2"' where the label cannot stand alone.
group_label <- function(model, groups) {
  is_word <- stands_alone(groups) | grepl("[[:alpha:]]{2}", groups) & grepl("[^[:alpha:]]", groups)
  ifelse(is_word, groups, paste(fit_label(model$data$group_name, 14, 1), quote_text(groups)))
}

name_in_title <- function(model, group) {
  gsub("\n", " ", fit_label(group_label(model, group), 20, 1))
}

#' Evenly spaced trait levels that cover nearly everyone in the groups
#' @param model A `difkit_model`.
#' @param groups Character. Their labels.
#' @param points Integer. How many.
#' @noRd
trait_grid <- function(model, groups, points) {
  traits <- group_traits(model)[match(groups, model$design$groups), ]
  ends <- range(traits$mean - 3 * traits$sd, traits$mean + 3 * traits$sd)
  seq(max(ends[1], -6), min(ends[2], 6), length.out = points)
}

trait_title <- function(model) {
  scale <- if (is_linked(model)) {
    paste("SDs from the mean for", name_in_title(model, model$design$groups[1]))
  } else if (length(model$design$groups) > 1) {
    "SDs from each group's own mean; the scales are not linked"
  } else {
    "SDs from the mean"
  }
  sprintf("Trait level (%s)", scale)
}

#' The titles and the theme, with a caption that holds whatever a reader must know
#' @param model A `difkit_model`.
#' @param x,y Strings. The axes' titles.
#' @param notes Character. Sentences for the caption.
#' @param at_means Logical. Does the figure hold any covariates at their means?
#' @noRd
model_labels <- function(model, x, y, notes = NULL, at_means = TRUE) {
  notes <- c(simulated_caption(model$data$simulated), notes,
             note_on(variable_names(model$design),
                     if (at_means) "At the mean of %s." else "Adjusted for %s."),
             if (!has_results(model)) sprintf("Unreliable: the fit is %s.", model$status))
  figure_labels(x, y, notes)
}

figure_labels <- function(x, y, notes) {
  caption <- if (length(notes) > 0) fit_label(paste(notes, collapse = " "), 90, 20)
  list(ggplot2::labs(x = x, y = y, caption = caption), theme_difkit(),
       ggplot2::theme(axis.title = ggplot2::element_text(size = 10),
                      plot.margin = ggplot2::margin(8, 12, 6, 6)))
}

#' A line per group, in its own colour and line type
#' @param model A `difkit_model`.
#' @param styles Character. The values of the column `style`, in the legend's order.
#' @param colours Character. One per style.
#' @noRd
group_lines <- function(model, styles, colours = safe_colours(length(styles))) {
  title <- fit_label(model$data$group_name %||% "")
  types <- c("solid", "42", "12", "4212", "82", "2262")
  list(
    ggplot2::geom_line(
      ggplot2::aes(group = .data$group, colour = .data$style, linetype = .data$style),
      linewidth = 0.7, show.legend = length(model$design$groups) > 1
    ),
    ggplot2::scale_colour_manual(title, values = colours, limits = styles, labels = fit_label),
    ggplot2::scale_linetype_manual(title, values = types[seq_along(styles)], limits = styles,
                                   labels = fit_label),
    ggplot2::theme(legend.key.width = ggplot2::unit(2.2, "lines"))
  )
}

# A panel for each focal group, if there are several.
focal_panels <- function(model, groups, variable = "group") {
  if (length(groups) > 2) {
    columns <- panel_columns(length(groups) - 1)
    panels(variable, columns, function(names, width) fit_label(group_label(model, names), width))
  }
}

panel_columns <- function(count) {
  if (count <= 3) count else if (count == 10) 5 else min(ceiling(sqrt(count)), 5)
}

#' Panels whose titles fit above them
#' @param variable String. A factor among the plot's data.
#' @param columns Integer. How many panels lie side by side.
#' @param title Function of the factor's levels and the room in characters.
#' @noRd
panels <- function(variable, columns, title) {
  labeller <- ggplot2::as_labeller(function(names) title(names, min(60 %/% columns, 40)))
  list(ggplot2::facet_wrap(variable, ncol = columns, drop = FALSE, labeller = labeller),
       ggplot2::theme(panel.spacing.x = ggplot2::unit(0.9, "lines")))
}

#' The items that fit on a page
#' @param sizes Numeric. How much each item differs between groups.
#' @param most Integer. How many fit.
#' @noRd
largest_items <- function(sizes, most) {
  sort(utils::head(order(-sizes), most))
}

omission_note <- function(model, shown) {
  total <- length(model$design$items)
  compared <- is_linked(model) && !is_equal_by_assumption(model)
  if (length(shown) < total) {
    sprintf(if (compared) "The %d of %d items that differ most." else "The first %d of %d items.",
            length(shown), total)
  }
}

trait_axis <- function() {
  ggplot2::scale_x_continuous(breaks = seq(-6, 6, 2))
}

# Points with intervals along y, side by side for `count` groups.
ranges_by_group <- function(count) {
  beside <- ggplot2::position_dodge(0.6)
  shapes <- rep_len(c(16, 17, 15, 18, 1, 2), count)
  list(
    ggplot2::geom_linerange(ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high,
                                         colour = .data$group), position = beside, na.rm = TRUE),
    ggplot2::geom_point(ggplot2::aes(colour = .data$group, shape = .data$group), position = beside,
                        na.rm = TRUE),
    ggplot2::scale_colour_manual(NULL, values = safe_colours(count), labels = fit_label),
    ggplot2::scale_shape_manual(NULL, values = shapes, labels = fit_label)
  )
}

# A line at 0. `...` are the columns that name its panel, if it is not for all.
zero_line <- function(...) {
  ggplot2::geom_hline(ggplot2::aes(yintercept = .data$zero), new_table(zero = 0, ...),
                      colour = "grey30", linewidth = 0.3)
}
