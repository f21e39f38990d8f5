# What is known of each sample, as rows of colour below a plot of the samples.

# A list of columns in the catalog's order, each numeric or a factor.
sample_annotations <- function(annotations, catalog, call) {
  if (is.null(annotations)) {
    return(list())
  }
  if (is.character(annotations)) {
    known <- attr(catalog, "sample_data")
    check_members(annotations, names(known), "columns of the sample data", "annotations", call)
    columns <- as.list(known)[unique(annotations)]
  } else if (is.data.frame(annotations)) {
    columns <- as.list(sample_rows(annotations, colnames(catalog), "annotations", call))
  } else {
    abort_input("{.arg annotations} must name columns of sample data, or be a data frame.", call)
  }
  are_plain <- vapply(columns, function(x) is.atomic(x) && length(dim(x)) < 2, NA)
  if (!all(are_plain)) {
    abort_input("{.arg annotations} must hold vectors: {some(names(columns)[!are_plain])}.", call)
  }
  lapply(columns, function(values) {
    # Codes such as 0 and 1 are categories.
    if (is.numeric(values) && length(unique(values[is.finite(values)])) > 2) {
      replace(c(values), !is.finite(values), NA)
    } else {
      factor(replace(values, values %in% "", NA))
    }
  })
}

# `columns` are in the order of the plot's samples. Missing values stay white.
annotation_track <- function(columns) {
  n <- length(columns)
  if (n == 0) {
    return(NULL)
  }
  columns <- lapply(columns, function(x) if (is.factor(x)) droplevels(x) else x)
  palettes <- annotation_palettes(columns)
  rows <- function(place) {
    lapply(seq_len(n), function(i) {
      runs <- runs_of(columns[[i]])
      runs$ymin <- n - i + 0.06
      runs$ymax <- n - i + 0.94
      annotation_row(place(runs), names(columns)[i], palettes[[i]], i)
    })
  }
  new_track(rows, height = 0.085 * n, top = n, breaks = n:1 - 0.5, labels = names(columns))
}

# No two columns share a colour. Each category has one, and so has the top of a gradient.
annotation_palettes <- function(columns) {
  is_yes_no <- vapply(columns, function(x) toString(levels(x)) %in% c("0, 1", "FALSE, TRUE"), NA)
  sizes <- pmax(vapply(columns, nlevels, 0L) - is_yes_no, 1)
  colours <- split(distant_colours(sum(sizes), "white"), rep(seq_along(sizes), sizes))
  replace(colours, is_yes_no, lapply(colours[is_yes_no], function(yes) c("#D4D4D4", yes)))
}

annotation_row <- function(runs, title, colours, number) {
  if (all(is.na(runs$value))) {
    return(NULL)
  }
  aesthetic <- paste0("annotation", number)
  mapping <- rect_corners()
  mapping[[aesthetic]] <- rlang::quo(.data$value)
  levels <- levels(runs$value)
  # The legend of the main track comes first.
  order <- 1 + number
  list(
    ggplot2::layer(rects_filled_by(aesthetic), "identity", runs, mapping, "identity"),
    if (is.factor(runs$value)) {
      ggplot2::scale_discrete_manual(
        aesthetic,
        name = title, values = colours, breaks = levels, na.value = "white",
        guide = if (length(levels) > 40) "none" else wrapped_legend(levels, title, order = order)
      )
    } else {
      ggplot2::scale_fill_gradient(
        title,
        low = "#E6E6E6", high = colours, aesthetics = aesthetic, na.value = "white",
        labels = count_labels, guide = colour_bar(available_aes = aesthetic, order = order)
      )
    }
  )
}

# A plot has one scale for `fill`, so each row takes its fill from an aesthetic of its own.
rects_filled_by <- function(aesthetic) {
  rects <- ggplot2::GeomRect
  filled <- function(data) replace(data, "fill", list(data[[aesthetic]]))
  ggplot2::ggproto(
    NULL, rects,
    default_aes = replace(rects$default_aes, aesthetic, "white"),
    draw_panel = function(data, panel_params, coord) {
      rects$draw_panel(filled(data), panel_params, coord)
    },
    draw_key = function(data, params, size) rects$draw_key(filled(data), params, size)
  )
}
