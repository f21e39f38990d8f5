effect_table <- function(signatures, terms, scale) {
  rows <- expand.grid(signature = signatures, term = terms, stringsAsFactors = FALSE)
  cbind(rows, estimate = 0.2, lower = 0, upper = 0.4, p_adjusted = 0.1, corrected = 0.2, scale)
}

test_that("the axis gives the table's unit", {
  axis <- function(rows) {
    scale <- ggplot2::layer_scales(plot_effects(rows))$x
    c(scale$name, scale$get_labels(0.2))
  }
  counts <- effect_table("SBS1", c("age", "sex"), "count")
  expect_identical(axis(subset(counts, term == "age")), c("Change in mutations", "0.2"))
  expect_error(axis(rbind(counts, effect_table("SBS1", "age", "share"))), "one scale")
  expect_identical(
    axis(effect_table("SBS1", "age", "share")), c("Change in share (percentage points)", "20")
  )
})

test_that("there are as many panels as leave room for the signatures", {
  panels <- function(n, ...) {
    nlevels(plot_effects(effect_table(paste0("S", seq_len(n)), letters, "share"), ...)$data$term)
  }
  expect_identical(vapply(c(6, 8, 12, 13), panels, 0L), c(12L, 9L, 6L, 3L))
  expect_identical(panels(13, terms = 1:20), 20L)
})

test_that("pairs are counted as such", {
  pairs <- data.frame(
    group_1 = "a", group_2 = letters[2:14], signature = "SBS1", difference = 0.1, lower = -0.2,
    upper = 0.5, p_adjusted = 1, corrected = 0.1
  )
  plot <- plot_effects(pairs)
  drawn <- layer_of(plot, "GeomPointrange")
  expect_identical(range(drawn$xmin, drawn$xmax), c(-0.2, 0.5))
  expect_match(plot$labels$caption, "Not shown: 1 pair.", fixed = TRUE)
  expect_error(plot_effects(pairs[0, ]), "must be rows")
})
