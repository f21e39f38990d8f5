# Writes inst/extdata/colours.tsv, the colours of COSMIC's signatures. A hundred colours cannot all
# be far apart, so the distance goes to the pairs that the atlas finds in one tissue. Distances are
# CIEDE2000, for normal and for red-green colour vision. Needs farver and colorspace.
# Usage: Rscript inst/scripts/make-colours.R
set.seed(1)

# The best known signatures keep these colours, and those of one process share a hue.
anchors <- c(
  SBS1 = "#1B4F8A", SBS5 = "#9CC3E4", SBS40a = "#3FA7A3", SBS2 = "#D1352B", SBS13 = "#F79C8E",
  SBS3 = "#2E8B3D", SBS8 = "#B5D66B", SBS4 = "#6B4226", SBS7a = "#F5C518", SBS7b = "#FDF0B0",
  SBS9 = "#9A55C8", SBS18 = "#F28E1C", SBS17b = "#D6479A", SBS99 = "#7A1232"
)
# Other signatures, unknown processes, and the page.
greys <- c("#D4D4D4", "#8C8C8C", "#FFFFFF")

grid <- expand.grid(h = seq(0, 352, 8), c = seq(15, 65, 10), l = seq(27, 87, 5))
# Colours near black look alike in a small key, and bright pale ones glare.
grid <- grid[grid$l + grid$c <= 122, ]
lch <- as.matrix(grid[c("l", "c", "h")])
pool <- farver::encode_colour(lch, from = "lch")
in_gamut <- abs(farver::decode_colour(pool, to = "lch")[, "c"] - grid$c) < 2
pool <- unique(c(anchors, greys, pool[in_gamut]))
distances <- function(colours) {
  rgb <- farver::decode_colour(colours)
  farver::compare_colour(rgb, rgb, "rgb", method = "cie2000")
}
# Red-green vision has one axis less, so less is asked of it.
apart <- pmin(distances(pool), 6 + 1.5 * distances(colorspace::deutan(pool)))

# For each pair, its highest chance of meeting in the tumours of one tissue.
meetings <- function(type) {
  atlases <- lapply(list.files("inst/extdata/atlas", full.names = TRUE), readRDS)
  atlases <- Filter(function(atlas) type %in% names(atlas$types), atlases)
  by_tissue <- do.call(cbind, lapply(atlases, function(atlas) {
    prevalence <- atlas$types[[type]]$prevalence
    prevalence %*% atlas$weights[seq_len(ncol(prevalence)), ]
  }))
  Reduce(pmax, lapply(asplit(by_tissue, 2), function(x) outer(c(x), c(x), pmin)))
}

# Moves one colour at a time to where it crowds the others least.
spread <- function(meet, fixed) {
  wanted <- 10 + 12 * pmin(pmax(log10(meet / 0.002) / 2, 0), 1)
  wanted <- cbind(wanted, matrix(13, nrow(meet), length(greys)))
  diag(wanted) <- 0
  places <- match(c(fixed[rownames(meet)], greys), pool)
  free <- which(is.na(places))
  places[free] <- sample(length(pool), length(free))
  crowding <- 1 / pmax(apart, 0.1)^10
  for (noise in c(seq(1, 0, length.out = 60), rep(0, 5))) {
    for (i in sample(free)) {
      cost <- crowding[, places] %*% wanted[i, ]^10
      places[i] <- which.min(cost * exp(noise * stats::rnorm(length(cost))))
    }
  }
  stats::setNames(pool[places[seq_len(nrow(meet))]], rownames(meet))
}

# Fewer doublet and indel signatures exist, so the first can take the colours above.
numbered <- function(type) {
  meet <- meetings(type)
  spread(meet, stats::setNames(anchors[1:8], rownames(meet)[1:8]))
}
colours <- c(spread(meetings("SBS96"), anchors), numbered("DBS78"), numbered("ID83"))

# Earlier names take the colour of the signature that replaced them.
successors <- c(SBS22 = "SBS22a", SBS40 = "SBS40a", `SBS-MM1` = "SBS99")
version_2 <- stats::setNames(paste0("SBS", 1:30), paste0("Signature_", 1:30))
version_2[c(7, 10, 17, 22)] <- c("SBS7a", "SBS10a", "SBS17b", "SBS22a")
successors <- c(successors, version_2)
colours[names(successors)] <- colours[successors]
utils::write.table(
  data.frame(signature = names(colours), colour = colours), "inst/extdata/colours.tsv",
  sep = "\t", quote = FALSE, row.names = FALSE
)
