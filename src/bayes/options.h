// The constants of the default method. vignette("methods") gives the model that they belong to.
#pragma once

#include <limits>

namespace sigsift::bayes {

// How far below the best log score a search goes.
struct SearchReach {
  double scored;    // A set is scored if it is predicted to come this close.
  double expanded;  // Its neighbours are screened if it does come this close,
  int expansions;   // but for only so many sets other than the best.
  int sets;         // Once so many are scored, only a set that promises to be the best is.
  // A search that cannot hope to reach this score gives up.
  double needed = -std::numeric_limits<double>::infinity();
};

struct Options {
  // What is expected of a tumour about which nothing has been learned.
  double families_per_tumour = 3;  // Besides the clock.
  double most_prevalence = 0.75;
  double clock_prevalence = 0.9;
  double artefact_discount = 0.01;
  double core_chance = 0.8;  // Of a signature, when its family is present.
  double occasional_chance = 0.2;
  // Flatter signatures expect more and spikier ones less, since a process is only ever recognised
  // at shares where it can be seen. Flatness is the effective part of the channels that is covered.
  double typical_share = 0.2;
  double typical_flatness = 0.4;
  double share_slope_on_flatness = 1.5;
  double share_sd = 1.2;
  double typical_dispersion = 0.003;
  double dispersion_sd = 3;  // Of its log.

  // Tumours that break the atlas's rules.
  double foreign_weight = 0.005;    // Of the prevalences above, within a learned kind.
  double unlearned_weight = 0.002;  // Of the kind above, beside the learned ones.
  double depleted_weight = 0.05;    // Of a burden anywhere below the kind's: branches, low purity.
  double inflated_weight = 0.01;    // And anywhere above it.
  double burden_range = 8;          // "Anywhere", on the log scale.

  // Which kinds are searched: the likely ones, and those that a rough fit puts near the best.
  double likely_weight = 0.02, favourite_weight = 0.1;  // Some kind must have the latter.
  double usual_chance = 0.1;                            // Signatures that a rough fit uses.
  double rough_mutations = 500;
  double rough_prior_mutations = 10;
  double rough_reach = 8;
  int most_rough_kinds = 9;
  double least_visible_misfit = 1;  // Mutations times dispersion, for directions to be fitted.
  double kind_reach = 7;            // A kind this far behind is left at its best set.
  SearchReach climb{0, 0, 0, 0}, learning{4, 2, 4, 40}, final{6, 3.5, 16, 150};

  // Learning from a cohort. A strength is the number of samples that a prior counts for.
  int rounds_from_nothing = 6, rounds_from_atlas = 2;
  int most_training_samples = 2000;
  int samples_per_kind = 20, most_new_kinds = 4;
  double weight_strength = 3;
  double prevalence_strength = 2, centre_strength = 1, variance_strength = 3;
  double sibling_strength = 4;  // Multiplies the three above, for kinds that share a parent.
  double atlas_strength = 10;   // And for a kind that was learned before.
  double doubted_carriers = 4;  // Of what such a kind does not expect: misfit makes a few.
  double least_share_sd = 0.3, least_dispersion_sd = 0.5, least_burden_sd = 0.25;
  double burden_sd = 1;
  double form_variance = 0.5;  // Variance of a profile's channels, in units of the shared misfit.
  double clock_form_variance = 4;  // The same for the clock, which takes up a tissue's background.
  int misfit_directions = 0;       // How many are learned afresh. A cohort keeps the atlas's.

  // In the atlas's genomes, a signature that is no candidate is known to be absent.
  bool barred_are_known_absent = false;

  // Calls and intervals.
  double level = 0.95;
  double present = 0.9, absent = 0.1;  // Posterior probabilities.
  double least_bayes_factor = 9;
  double least_mutations = 3;  // Of what is called present.
  // That a process would have left, for the other types and the burden to rule it out.
  double least_missed_mutations = 15;
  double limit_margin = 1;  // The log odds that other kinds take from a signature near its limit.
};

}  // namespace sigsift::bayes
