// How a cohort departs from the reference: as a whole (its form), and tumour by tumour
// (directions).
#pragma once

#include <vector>

#include "bayes/evidence.h"
#include "bayes/prior.h"

namespace sigsift::bayes {

// One type of one sample, with its best set under its likeliest kind.
struct FittedColumn {
  const double* counts;
  const SignatureSet* set;
  const SetPrior* prior;
};

// The form that suits the columns, each channel of each signature being held to the atlas's by a
// gamma prior. Its variance follows the misfit that the columns share, which simulations lack.
std::shared_ptr<const Profiles> cohort_profiles(const std::vector<FittedColumn>& columns,
                                                const Form& form, const Reference& reference,
                                                const Options& options, Evidence& evidence);

// Small, and the same on every run.
PaddedMatrix first_directions(int channels, int count);

// One EM step of a factor analysis of the log residuals, for forms that share their directions.
PaddedMatrix refine_directions(const std::vector<std::vector<FittedColumn>>& columns_by_form,
                               const std::vector<const Form*>& forms, Evidence& evidence);

}  // namespace sigsift::bayes
