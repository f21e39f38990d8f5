# Numbers and names as people read them.

# To `digits` significant digits. Neither 0% nor 100% unless it is that, rounding errors aside.
format_percent <- function(x, digits = 2L) {
  rounded <- signif(100 * x, digits)
  text <- sprintf("%g%%", rounded)
  step <- 10^(2 - digits)
  text[which(x > 0 & rounded < step / 10)] <- sprintf("<%g%%", step / 10)
  text[which(x < 1 - 1e-12 & rounded == 100)] <- sprintf(">%g%%", 100 - step)
  replace(text, is.na(x), "")
}

# A posterior probability is never certainty, though it may round to 1.
format_probability <- function(probability, is_posterior = TRUE) {
  format_percent(if (is_posterior) pmin(probability, 0.999) else probability)
}

# `rows` have the shares `lower` and `upper`.
format_interval <- function(rows) {
  ifelse(is.na(rows$lower), "", paste(format_percent(rows$lower), "to", format_percent(rows$upper)))
}

# A detection limit is NA where not even a share of 100% would be sure to show.
format_limit <- function(limit) {
  ifelse(is.finite(limit), format_percent(limit), "over 100%")
}

format_ratio <- function(ratio) {
  ifelse(is.na(ratio), "", ifelse(is.finite(ratio), sprintf("%.2f", ratio), "\u221e"))
}

# A report formats thousands of counts, and format() takes ten times as long as this.
format_count <- function(x) {
  x[] <- gsub("(?<=\\d)(?=(\\d{3})+$)", ",", sprintf("%.0f", round(x) + 0), perl = TRUE)
  x
}

format_cosine <- function(x) {
  ifelse(is.na(x), "", sprintf("%.3f", x))
}

format_p <- function(p) {
  ifelse(p < 0.001, "<0.001", formatC(p, digits = 2, format = "fg", flag = "#"))
}

count_of <- function(n, noun) {
  paste0(format_count(n), " ", noun, if (round(n) != 1) if (endsWith(noun, "s")) "es" else "s")
}

# The first few names, so that 10,000 bad samples do not fill the console. Only quoted names have
# their control characters escaped: the others go into pages, which escape them in their own way.
some <- function(x, most = 8L, quote = "\"") {
  shown <- as.character(utils::head(x, most))
  shown <- toString(if (nzchar(quote)) encodeString(shown, quote = quote) else shown)
  if (length(x) > most) sprintf("%s and %d more", shown, length(x) - most) else shown
}

# "a, b and c"
in_words <- function(x, last = "and") {
  if (length(x) < 2) x else paste(toString(x[-length(x)]), last, x[length(x)])
}

capitalised <- function(text) {
  paste0(toupper(substr(text, 1, 1)), substring(text, 2))
}
