// The default method on whole catalogs: groups learn their priors, and every sample is reported.
#pragma once

#include <vector>

#include "bayes/results.h"
#include "common/executor.h"
#include "fit/sample_fitter.h"

namespace sigsift::bayes {

// `groups` lists the samples that learn from each other, two or more each and all with mutations.
// The others are fitted alone. Returns what each group has made of `prior`, in which the kinds
// that it did not update are left empty. `results` has an element per type.
std::vector<Prior> fit(const Problem& problem, const Prior& prior,
                       const std::vector<std::vector<int>>& groups, std::vector<Results>& results,
                       Executor& executor);

// For resamples of one type. The others keep their counts.
FitterFactory resample_fitter(const Problem& problem, const Prior& prior, int type);

}  // namespace sigsift::bayes
