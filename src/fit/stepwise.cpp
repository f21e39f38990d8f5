#include "fit/stepwise.h"

#include <numeric>
#include <utility>

#include "numeric/nnls.h"

namespace sigsift {
namespace {

constexpr int kSamplesPerTask = 16;
// Costs closer than this part of the catalog's sum of squares differ by rounding alone.
constexpr double kTie = 1e-13;

// Every sample's fit to the signatures of the current model.
class CohortFit {
 public:
  CohortFit(MatrixView<const double> catalog, MatrixView<const double> signatures, bool full,
            Executor& executor)
      : executor_(executor),
        design_(signatures),
        products_(signatures.cols, catalog.cols),
        weights_(signatures.cols, catalog.cols),
        trials_(signatures.cols, catalog.cols),
        sums_(signatures.cols, (catalog.cols + kSamplesPerTask - 1) / kSamplesPerTask),
        squares_(catalog.cols),
        residuals_(catalog.cols),
        in_model_(design_.length()),
        workers_(executor.threads(), Worker{NnlsWorkspace(design_), in_model_, in_model_}) {
    std::fill_n(in_model_.begin(), signatures.cols, full);
    for_samples([&](int sample, Worker& worker) {
      squares_[sample] = design_.project(catalog.column(sample), products_.column(sample));
      residuals_[sample] = refit(sample, in_model_.data(), weights_.column(sample), worker);
    });
  }

  double total_squares() const { return std::accumulate(squares_.begin(), squares_.end(), 0.0); }
  double cost() const { return std::accumulate(residuals_.begin(), residuals_.end(), 0.0); }

  // The cost if `signature` were added to the model or, being in it, dropped.
  double cost_if_toggled(int signature) {
    for_samples([&](int sample, Worker& worker) {
      double& trial = trials_.column(sample)[signature];
      trial = residuals_[sample];
      if (needs_refit(sample, signature)) {
        worker.allowed = in_model_;
        worker.allowed[signature] = 1 - in_model_[signature];
        std::copy_n(weights_.column(sample), design_.length(), worker.weights.begin());
        trial = refit(sample, worker.allowed.data(), worker.weights.data(), worker);
      }
      task_sums(sample)[0] += trial;
    });
    return summed(1)[0];
  }

  // While the model only shrinks, a sample's residual without a signature can only grow, so its
  // last trial is a lower bound on the next.
  std::vector<double> least_costs_if_dropped() {
    const int count = design_.n_signatures();
    for_samples([&](int sample, Worker&) {
      const double* trial = trials_.column(sample);
      double* bounds = task_sums(sample);
      for (int j = 0; j < count; ++j) bounds[j] += std::max(trial[j], residuals_[sample]);
    });
    return summed(count);
  }

  void toggle(int signature) {
    AlignedVector<double> next = in_model_;
    next[signature] = 1 - next[signature];
    for_samples([&](int sample, Worker& worker) {
      if (!needs_refit(sample, signature)) return;
      residuals_[sample] = refit(sample, next.data(), weights_.column(sample), worker);
    });
    in_model_ = next;
  }

 private:
  struct alignas(64) Worker {
    NnlsWorkspace workspace;
    AlignedVector<double> allowed, weights;
  };

  template <class Body>
  void for_samples(const Body& body) {
    const int samples = weights_.cols();
    executor_.for_each(sums_.cols(), [&](std::size_t task, int worker) {
      const int first = static_cast<int>(task) * kSamplesPerTask;
      const int last = std::min(first + kSamplesPerTask, samples);
      for (int sample = first; sample < last; ++sample) body(sample, workers_[worker]);
    });
  }

  // Each task adds up its own samples, so that a total does not depend on the threads.
  double* task_sums(int sample) { return sums_.column(sample / kSamplesPerTask); }

  // The first `count` totals, which start again from zero.
  std::vector<double> summed(int count) {
    std::vector<double> totals(count);
    for (int task = 0; task < sums_.cols(); ++task) {
      for (int j = 0; j < count; ++j) totals[j] += std::exchange(sums_.column(task)[j], 0);
    }
    return totals;
  }

  // Only a sample that uses the signature, or that would, changes with it.
  bool needs_refit(int sample, int signature) const {
    const double* weights = weights_.column(sample);
    if (in_model_[signature] != 0) return weights[signature] > 0;
    const double* gram = design_.gram.column(signature);
    return products_.column(sample)[signature] >
           std::inner_product(gram, gram + design_.n_signatures(), weights, 0.0);
  }

  double refit(int sample, const double* allowed, double* weights, Worker& worker) const {
    const NnlsProblem problem{products_.column(sample), squares_[sample], allowed};
    return solve_nnls(design_, problem, weights, worker.workspace).residual_squares;
  }

  Executor& executor_;
  NnlsDesign design_;
  PaddedMatrix products_, weights_, trials_;  // signatures x samples
  PaddedMatrix sums_;                         // signatures x tasks
  std::vector<double> squares_, residuals_;
  AlignedVector<double> in_model_;
  std::vector<Worker> workers_;
};

// Of the candidates whose toggling costs least, the first. `costs` brings lower bounds, which spare
// the trials of those that cannot win.
int cheapest(CohortFit& fit, const std::vector<int>& candidates, std::vector<double> costs) {
  const double tie = kTie * fit.total_squares();
  std::vector<int> by_bound = candidates;
  std::stable_sort(by_bound.begin(), by_bound.end(),
                   [&](int a, int b) { return costs[a] < costs[b]; });
  double lowest = std::numeric_limits<double>::infinity();
  for (const int candidate : by_bound) {
    if (costs[candidate] > lowest + tie) break;
    costs[candidate] = fit.cost_if_toggled(candidate);
    lowest = std::min(lowest, costs[candidate]);
  }
  return *std::find_if(candidates.begin(), candidates.end(),
                       [&](int candidate) { return costs[candidate] <= lowest + tie; });
}

}  // namespace

StepwiseResult select_stepwise(MatrixView<const double> catalog,
                               MatrixView<const double> signatures, const StepwiseOptions& options,
                               Executor& executor) {
  const int n = signatures.cols;
  // A rough count of the passes over the cohort, for the progress bar.
  const std::size_t passes = options.backward ? n * (n + 30) / 6 : n * (n + 3) / 2;
  executor.expect(passes * (catalog.cols / kSamplesPerTask + 1));

  CohortFit fit(catalog, signatures, options.backward, executor);
  StepwiseResult result{std::vector<int>(n), std::vector<double>(n)};
  int rank = options.backward ? n - 1 : 0;
  // Kept signatures are the first to be added and the last to be dropped.
  for (const bool kept : {!options.backward, options.backward}) {
    std::vector<int> candidates;
    for (int j = 0; j < n; ++j) {
      if (options.keep[j] == kept) candidates.push_back(j);
    }
    if (options.backward) std::reverse(candidates.begin(), candidates.end());
    while (!candidates.empty()) {
      const double cost_before = fit.cost();
      const int chosen =
          cheapest(fit, candidates,
                   options.backward ? fit.least_costs_if_dropped() : std::vector<double>(n));
      fit.toggle(chosen);
      candidates.erase(std::find(candidates.begin(), candidates.end(), chosen));
      result.ranking[rank] = chosen;
      result.residual_squares[rank] = options.backward ? cost_before : fit.cost();
      rank += options.backward ? -1 : 1;
    }
  }
  return result;
}

}  // namespace sigsift
