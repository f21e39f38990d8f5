// The method "nnls": least squares for each sample, with an optional minimum share.
#pragma once

#include "common/matrix_view.h"
#include "fit/sample_fitter.h"
#include "fit/signature_rules.h"

namespace sigsift {

struct NnlsOptions {
  SignatureRules rules;
  double min_share;  // Signatures with a smaller share are removed, the smallest first.
};

// The views must outlive the fitters.
FitterFactory nnls_fitters(MatrixView<const double> signatures, const NnlsOptions& options);

}  // namespace sigsift
