#include "numeric/ward.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace sigsift {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

// A cluster of the chain, with the cost of joining it to the one before.
struct Link {
  int slot;
  double cost;
};

// The open clusters fill the first `open` slots.
struct Clusters {
  explicit Clusters(MatrixView<const double> points)
      : open(points.rows),
        centres(Eigen::Map<const Eigen::MatrixXd>(points.column(0), points.rows, points.cols)),
        norms(centres.rowwise().squaredNorm()),
        sizes(Eigen::ArrayXd::Ones(open)),
        costs(open),
        nodes(open) {
    std::iota(nodes.begin(), nodes.end(), 0);
  }

  // The cheapest partner of the chain's last cluster that is not in the chain.
  Link nearest(const std::vector<Link>& chain) {
    const int from = chain.back().slot;
    auto cost = costs.head(open);
    cost = norms.head(open) + norms[from];
    for (Eigen::Index axis = 0; axis < centres.cols(); ++axis) {
      const double value = centres(from, axis);
      if (value != 0) cost -= 2 * value * centres.col(axis).head(open).array();
    }
    cost *= 2 * sizes[from] * sizes.head(open) / (sizes.head(open) + sizes[from]);
    for (const Link& link : chain) cost[link.slot] = kNever;
    const double least = cost.minCoeff();
    const double* found = std::find(cost.data(), cost.data() + open, least);
    return {static_cast<int>(found - cost.data()), least};
  }

  // The last open cluster moves into the slot `freed`, which must be above `kept`.
  void join(int kept, int freed, int node) {
    const double size = sizes[kept] + sizes[freed];
    centres.row(kept) += sizes[freed] / size * (centres.row(freed) - centres.row(kept));
    norms[kept] = centres.row(kept).squaredNorm();
    sizes[kept] = size;
    nodes[kept] = node;
    --open;
    centres.row(freed) = centres.row(open);
    norms[freed] = norms[open];
    sizes[freed] = sizes[open];
    nodes[freed] = nodes[open];
  }

  int open;
  Eigen::MatrixXd centres;
  Eigen::ArrayXd norms;
  Eigen::ArrayXd sizes;
  Eigen::ArrayXd costs;
  std::vector<int> nodes;
};

std::vector<int> leaf_order(const std::vector<WardTree::Join>& joins, int points) {
  std::vector<int> order;
  std::vector<int> waiting{2 * points - 2};
  while (!waiting.empty()) {
    const int node = waiting.back();
    waiting.pop_back();
    if (node < points) {
      order.push_back(node);
    } else {
      waiting.push_back(joins[node - points].right);
      waiting.push_back(joins[node - points].left);
    }
  }
  return order;
}

}  // namespace

WardTree ward_tree(MatrixView<const double> points, const std::function<void()>& checkpoint) {
  Clusters clusters(points);
  WardTree tree;
  std::vector<double> heights(points.rows, 0.0);
  std::vector<Link> chain;
  while (clusters.open > 1) {
    if (chain.empty()) chain.push_back({0, kNever});
    const Link next = clusters.nearest(chain);
    const Link last = chain.back();
    if (next.cost < last.cost) {
      chain.push_back(next);
      continue;
    }
    chain.pop_back();
    const int kept = std::min(last.slot, chain.back().slot);
    const int freed = std::max(last.slot, chain.back().slot);
    chain.pop_back();

    const int left = clusters.nodes[kept];
    const int right = clusters.nodes[freed];
    // Rounding can take a cost below zero, or below a child's.
    const double height =
        std::max({std::sqrt(std::max(last.cost, 0.0)), heights[left], heights[right]});
    clusters.join(kept, freed, static_cast<int>(heights.size()));
    heights.push_back(height);
    tree.joins.push_back({left, right, height});
    for (Link& link : chain) {
      if (link.slot == clusters.open) link.slot = freed;
    }
    checkpoint();
  }
  tree.order = leaf_order(tree.joins, points.rows);
  return tree;
}

}  // namespace sigsift
