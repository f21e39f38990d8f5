test_that("counts are written as format() writes them", {
  x <- c(a = -0.2, b = 999.5, NA, withr::with_seed(1, c(-1, 1) * 10^stats::runif(200, 0, 14)))
  expect_identical(
    format_count(x), format(round(x), big.mark = ",", scientific = FALSE, trim = TRUE)
  )
})

test_that("a percentage is 0% or 100% only if it is exactly that", {
  expect_identical(
    format_percent(c(0, 1e-9, 0.01234, 0.999, 1, NA)), c("0%", "<0.1%", "1.2%", ">99%", "100%", "")
  )
})
