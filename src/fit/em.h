// The method of mmsig: maximum-likelihood shares, pruned by cosine similarity.
#pragma once

#include "common/matrix_view.h"
#include "fit/sample_fitter.h"
#include "fit/signature_rules.h"

namespace sigsift {

struct EmOptions {
  SignatureRules rules;
  double prune;  // The cosine that pruning may lose; 0 for no pruning.
};

// The views must outlive the fitters.
FitterFactory em_fitters(MatrixView<const double> signatures, const EmOptions& options);

}  // namespace sigsift
