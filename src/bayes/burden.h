// The number of mutations as evidence for a kind of tumour: Poisson, with a log-normal rate.
#pragma once

#include "bayes/prior.h"

namespace sigsift::bayes {

struct BurdenEvidence {
  double log_likelihood;
  double typical;   // The probability that the rate is the kind's own, not depleted or inflated.
  Normal log_rate;  // Its posterior, if so.
};

// What the burden of one type is measured against, or NaN where that is not known.
double burden_denominator(const Sample& sample, int type);

BurdenEvidence burden_evidence(double mutations, double denominator, const Normal& log_rate,
                               const Options& options);

// Over all the types that the sample has.
double burden_log_likelihood(const Sample& sample, const Kind& kind, const Options& options);

}  // namespace sigsift::bayes
