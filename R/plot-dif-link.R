most_link_panels <- 6

# The two kinds of panel share one axis of numbers, on which the items lie far above any gap.
item_row_offset <- 1e9

#' What each item alone says of a group's trait mean, above what follows from each such mean
#' @param model A `difkit_model`.
#' @param items Integer or `NULL`. The items to show.
#' @param groups Character. Labels, the reference first.
#' @param rule List. From `read_rule()`.
#' @noRd
plot_link <- function(model, items, groups, rule) {
  pairs <- (model[["posterior"]] %||% new_posterior(study_of(model)))$pairs
  places <- match(groups[-1], model$design$groups)
  places <- utils::head(places[fitted_groups(model)[places - 1]], most_link_panels)
  if (any(uncompared_items(model$design)[, places - 1])) rule["cutoff"] <- list(NULL)
  links <- group_parameters(model)[places, ]
  own <- own_estimates(model, pairs[places - 1], links, items)
  curves <- stack_tables(Map(link_curve, pairs[places - 1], places, split(own, own$group),
                             split(links, seq_along(places)),
                             MoreArgs = list(model = model, rule = rule)))
  titles <- c("If this item alone were fair",
              if (is.null(rule$cutoff)) "Total lower by" else "Referral gap per 1,000")
  arrange <- function(table, panel = NULL) {
    table$group <- factor(table$group, links$group)
    if (!is.null(panel)) table$panel <- factor(titles[panel], titles)
    table
  }
  ggplot2::ggplot(arrange(own, 1), ggplot2::aes(.data$mean, .data$row)) +
    link_background(arrange(links), arrange(margin_zones(curves))) +
    ggplot2::geom_hline(ggplot2::aes(yintercept = 0), arrange(links, 2), colour = "grey30",
                        linewidth = 0.3) +
    ggplot2::geom_line(ggplot2::aes(y = .data$gap), arrange(curves, 2), linewidth = 0.8) +
    own_estimate_layers(levels(own$item)) +
    link_panels(model) +
    model_labels(model, sprintf("Assumed trait mean of %s (SDs from the mean for %s)",
                                focal_name(model, groups), name_in_title(model, groups[1])),
                 NULL, link_notes(model, own, links, groups, rule), FALSE) +
    ggplot2::theme(strip.placement = "outside",
                   strip.text.y = ggplot2::element_text(face = "plain"))
}

#' A row per item and group: the `mean` that the item alone would give it, with a 95% interval
#'
#' An item that says little could stretch the axis without end, so values are held near the fit's.
#' @param model A `difkit_model`.
#' @param pairs List. The groups' posteriors.
#' @param links Data frame. Their rows of `group_parameters()`.
#' @param items Integer or `NULL`. The items to show.
#' @noRd
own_estimates <- function(model, pairs, links, items) {
  part <- function(name) vapply(pairs, `[[`, pairs[[1]][[name]], name)
  means <- part("item_mean")
  centres <- links$mean[col(means)]
  distances <- apply(abs(means - centres) / (part("item_error") + 0.1), 1, max, 0, na.rm = TRUE)
  shown <- items %||% largest_items(distances, 24)
  if (is.null(items)) shown <- shown[order(-means[shown, 1])]
  near <- function(x) pmin(pmax(x, centres - 1.5), centres + 1.5)
  is_anchor <- group_anchors(model)[, match(links$group, model$design$groups)]
  table <- new_table(
    item = factor(model$design$items, model$design$items[shown]),
    group = factor(links$group[col(means)], links$group), mean = c(near(means)),
    conf.low = c(near(means - 1.96 * part("item_error"))),
    conf.high = c(near(means + 1.96 * part("item_error"))),
    standing = factor(ifelse(c(is_anchor), "Anchor", "Other item"), c("Anchor", "Other item"))
  )
  table$row <- item_row_offset - as.integer(table$item)
  without_row_names(table[!is.na(table$row + table$mean), ])
}

# The gap if the group's mean were moved, while its answers stayed as they are.
link_curve <- function(pair, group, own, link, model, rule) {
  design <- model$design
  fitted <- pair$centre[link_rows(design)[["mean"]], 2]
  ends <- range(own$conf.low, own$conf.high, link$mean.conf.low, link$mean.conf.high, fitted,
                na.rm = TRUE)
  means <- seq(ends[1], ends[2], length.out = 201)
  same <- rep(1, length(means))
  draws <- list(
    reference = pair$centre[, same],
    effects = estimate_draw(model)[[group]]$effects[, same, drop = FALSE],
    focal = core_relink(model, pair$centre[, 2 * same], means - fitted, same)
  )
  job <- measure_job(model, draws, group, typical_people(model, group), pair$nodes)
  terms <- core_fit_measures(job, core_rule(rule, design))
  if (is.null(rule$cutoff)) {
    return(new_table(group = design$groups[group], mean = means,
                     gap = design$unit * terms["sDTF", ], within = FALSE))
  }
  gap <- terms["referral_gap", ]
  margins <- equivalent_gaps(terms["positive_rate", ], rule$margin)
  new_table(group = design$groups[group], mean = means, gap = 1000 * gap,
            within = gap > margins$low & gap < margins$high)
}

margin_zones <- function(curves) {
  means <- split(curves$mean[curves$within], curves$group[curves$within])
  new_table(group = as.character(names(means)), low = vapply(means, min, 0),
            high = vapply(means, max, 0))
}

link_background <- function(links, zones) {
  line <- function(column, type) {
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data[[column]]),
                        links[!is.na(links[[column]]), ], colour = safe_colours(1),
                        linetype = type, linewidth = 0.5)
  }
  list(
    ggplot2::geom_rect(ggplot2::aes(xmin = .data$low, xmax = .data$high, ymin = -Inf, ymax = Inf),
                       zones, fill = "grey50", alpha = 0.18, inherit.aes = FALSE),
    line("mean", "solid"), line("mean.conf.low", "dashed"), line("mean.conf.high", "dashed")
  )
}

own_estimate_layers <- function(items) {
  is_item <- function(y) y > item_row_offset / 2
  breaks <- function(y) if (is_item(y[1])) item_row_offset - seq_along(items) else pretty(y)
  labels <- function(y) {
    if (any(is_item(y), na.rm = TRUE)) fit_label(items, 24, 1)[item_row_offset - y] else y
  }
  list(
    ggplot2::geom_linerange(ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high,
                                         colour = .data$standing), show.legend = FALSE),
    ggplot2::geom_point(ggplot2::aes(colour = .data$standing, shape = .data$standing), size = 2,
                        fill = "white"),
    ggplot2::scale_colour_manual(NULL, values = c(Anchor = "grey25", "Other item" = "#D55E00")),
    ggplot2::scale_shape_manual(NULL, values = c(Anchor = 22, "Other item" = 16)),
    ggplot2::scale_y_continuous(breaks = breaks, labels = labels,
                                guide = ggplot2::guide_axis(check.overlap = TRUE)),
    ggplot2::scale_x_continuous(n.breaks = 4, guide = ggplot2::guide_axis(check.overlap = TRUE))
  )
}

link_panels <- function(model) {
  title <- function(names) fit_label(group_label(model, names), 16)
  ggplot2::facet_grid(panel ~ group, scales = "free", switch = "y",
                      labeller = ggplot2::labeller(group = title))
}

link_notes <- function(model, own, links, groups, rule) {
  c(
    if (nrow(links) < length(groups) - 1) {
      sprintf("%d of %d groups.", nrow(links), length(groups) - 1)
    },
    if (nlevels(own$item) < length(model$design$items)) {
      sprintf("%d of %d items.", nlevels(own$item), length(model$design$items))
    },
    "Blue: the fitted mean, with its 95% interval. Read down from an item to see what follows if",
    "you trust it alone.",
    if (!is.null(rule$cutoff)) {
      "Above 0, the group is under-referred. Grey: the means at which the gap is within the margin."
    }
  )
}
