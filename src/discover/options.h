// The constants of discovery's models. Those without a reason beside them were chosen on cohorts
// that inst/bench/extraction-cohorts.R and inst/bench/camus-paper.R simulate.
#pragma once

#include <vector>

namespace sigsift {

// Ways in which log signatures commonly vary, such as by substitution class. Each has a value per
// channel. They are at right angles to each other and to the constant, and a squared length, at
// most 1, is the part of that variation that the prior does not penalise.
using ChannelFeatures = std::vector<std::vector<double>>;

// The prior on a signature's profile: see roughness.h.
struct RoughnessOptions {
  ChannelFeatures features;
  double weight = 2;
  // The pull towards zero on the low channels of a signature with peaks.
  double sparsity = 0.65;
  // Not even a flat signature is expected to be smoother than this, as a variance of logs.
  double least_variance = 1.0 / 15;
  // How fast the expectation of smoothness fades for a signature with peaks.
  double peak_allowance = 0.2;
  // This part of the mean channel is added before logs are taken.
  double log_floor = 0.12;
};

// The prior on how alike two profiles are: see overlap.h.
struct OverlapOptions {
  double repulsion = 16;
  double hole_barrier = 1.8;
};

// The prior of a factorisation with a given number of signatures: see prior.h. Each term has the
// form that independent samples and channels would give it. They are not independent, hence the
// weights.
struct PriorOptions {
  RoughnessOptions roughness;
  double signature_volume = 0.25;  // per sample that carries the new signatures
  double exposure_volume = 0.2;    // per channel
  double exposure_barrier = 0.6;
  double largest_shape = 3;
  // A sample's shares are known beforehand to about a fifth.
  double share_precision = 25;
};

// The model and the search that find the number of signatures: see sparse_model.h and search.h.
struct ExtractionOptions {
  // Sparse exposures determine the profiles better, so the roughness prior can be weaker.
  ExtractionOptions() {
    roughness.weight = 1.3;
    roughness.sparsity = 0.55;
    roughness.peak_allowance = 0.4;
    roughness.log_floor = 0.02;
  }

  RoughnessOptions roughness;
  OverlapOptions overlap;
  // The pull towards zero fades for a signature with fewer mutations per channel than this, where
  // it would outweigh the counts.
  double ample_mutations = 4;
  // With fewer samples, it fades with the noise too. In larger cohorts that costs accuracy.
  int small_cohort = 100;
  // The roughness of channels without features. Where each has few mutations, more weight flattens
  // a profile, and more sparsity empties its low channels into a second signature.
  double featureless_weight = 1;
  double featureless_sparsity = 0.3;

  // Added to each count and its mean, so that rounding and stray mutations decide nothing. It is
  // at most `pseudocount_share` of the sample's mean count.
  double pseudocount = 0.5;
  double pseudocount_share = 0.3;
  // No signature is the same in all tumours to better than 2% in each channel.
  double least_dispersion = 4e-4;
  // A larger dispersion would pass every missing signature off as noise.
  double largest_dispersion = 0.5;
  // A sample's deviance counts in full up to `usual_deviance` per channel. The excess counts by its
  // logarithm, on a scale of `outlier_scale` per channel.
  double usual_deviance = 1.3;
  double outlier_scale = 8;

  // Bounds on the shape of the gamma distribution of a signature's share in its carriers.
  double least_shape = 2;
  double largest_shape = 4;
  // The samples' shares are not really independent. Their distribution therefore moves a profile
  // no more than this many carriers would.
  double effective_carriers = 6;

  // What a signature must add to the log evidence, beyond the cost of estimating its profile.
  double signature_cost = 10;
  // Two signatures with a larger cosine are merged.
  double duplicate_cosine = 0.97;
  // A signature stays only if half of the resamples found one with this cosine to it, since misfit
  // differs between resamples. The cosine is low because a resample may have found it in a blend.
  double confirming_cosine = 0.7;
  // The prior charges a sample for each signature that it carries, so the evidence favours a blend
  // of processes that act together. Separating them may lose this much log evidence for each
  // sample that then carries one more signature.
  double unblending_allowance = 2.5;

  int steps_per_choice = 4;  // steps on the profiles between choices of who carries what
  int trial_rounds = 4;      // such rounds before a change is judged
  int settling_rounds = 12;  // and at most after it
  double tolerance = 0.05;   // a round's gain that ends a fit, per square root of the samples
  int patience = 4;          // failed proposals of each kind that end the growth
  int most_cycles = 3;       // of growing and pruning
};

}  // namespace sigsift
