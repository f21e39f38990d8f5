// Ward's clustering by chains of nearest neighbours. It keeps the clusters' centres and no table of
// distances, so its memory is that of the points.
#pragma once

#include <functional>
#include <vector>

#include "common/matrix_view.h"

namespace sigsift {

// Of n points, node i < n is a point, and node n + j is what join j made.
struct WardTree {
  struct Join {
    int left;
    int right;
    // On the scale of the distances, as in R's "ward.D2". Never below that of a child.
    double height;
  };
  // Children come before their parents, but the heights are not sorted.
  std::vector<Join> joins;
  // The points from left to right.
  std::vector<int> order;
};

// `points` has a row for each point, and at least one. It is fastest where most values are zero.
// `checkpoint` is called after each join, and may throw.
WardTree ward_tree(MatrixView<const double> points, const std::function<void()>& checkpoint);

}  // namespace sigsift
