// What the user has said about which signatures a fit may use or remove.
#pragma once

#include <vector>

#include "common/matrix_view.h"

namespace sigsift {

struct SignatureRules {
  bool is_candidate(int signature, int sample) const {
    return candidates.data == nullptr || candidates(signature, sample) != 0;
  }

  std::vector<bool> keep;            // Per signature: never removed.
  MatrixView<const int> candidates;  // Flags, signatures x samples; without data, all are set.
};

}  // namespace sigsift
