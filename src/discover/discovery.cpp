#include "discover/discovery.h"

#include <numeric>

#include "numeric/nnls.h"
#include "numeric/random.h"

namespace sigsift {
namespace {

constexpr int kRestartSweeps = 5000;
// A fold's predictions settle long before its signatures do.
constexpr int kFoldSweeps = 400;
// The first stage need not converge when it is only a start.
constexpr int kStartSweeps = 20;
// Without known signatures, a sample whose peaks are held out can lead a start to a poor optimum.
constexpr int kDeNovoFoldStarts = 3;

struct Matrix {
  Matrix(int rows, int cols)
      : values(static_cast<std::size_t>(rows) * cols), rows(rows), cols(cols) {}
  explicit Matrix(MatrixView<const double> from)
      : values(from.data, from.column(from.cols)), rows(from.rows), cols(from.cols) {}

  MatrixView<const double> view() const { return {values.data(), rows, cols}; }
  double* column(std::size_t col) { return values.data() + col * rows; }

  std::vector<double> values;
  int rows, cols;
};

// Streams that are not tied to a job.
enum class Draw : std::uint8_t { kSampleFolds = 8, kCellFolds };

// Deals `n` items into folds of equal size, at random.
std::vector<int> deal(int n, int folds, RandomStream random) {
  std::vector<int> fold(n);
  const int first = static_cast<int>(random.next() % folds);
  for (int i = 0; i < n; ++i) {
    fold[i] = (first + i) % folds;
    std::swap(fold[i], fold[random.next() % (i + 1)]);
  }
  return fold;
}

// Calls body(sample, exposures, residual sum of squares) with each sample's least-squares fit.
template <class Body>
void for_each_least_squares(MatrixView<const double> counts, MatrixView<const double> signatures,
                            Executor& executor, const Body& body) {
  const NnlsDesign design(signatures);
  NnlsWorkspace workspace(design);
  AlignedVector<double> products(design.length()), allowed(design.length(), 1), weights;
  for (int sample = 0; sample < counts.cols; ++sample) {
    weights.assign(design.length(), 0);
    const double squares = design.project(counts.column(sample), products.data());
    const NnlsResult result =
        solve_nnls(design, {products.data(), squares, allowed.data()}, weights.data(), workspace);
    for (int j = 0; j < signatures.cols; ++j) weights[j] /= design.norms[j];
    body(sample, weights.data(), result.residual_squares);
    if (sample % 32 == 31) executor.checkpoint();
  }
}

class JobRunner {
 public:
  JobRunner(MatrixView<const double> catalog, MatrixView<const double> known,
            const DiscoveryJob& job, const DiscoveryOptions& options, Executor& executor)
      : catalog_(catalog),
        known_(known),
        job_(job),
        options_(options),
        executor_(executor),
        components_(known.cols + job.n_new),
        random_(options.seed, job.n_new * 16UL + static_cast<int>(job.kind), job.index) {}

  JobResult restart() {
    JobResult result;
    Nmf nmf = discover(catalog_, kRestartSweeps, result.status);
    for (int k = known_.cols; k < components_; ++k) {
      std::copy_n(nmf.signature(k), catalog_.rows, std::back_inserter(result.signatures));
    }
    return result;
  }

  JobResult hold_out_samples() {
    const std::vector<int> fold =
        deal(catalog_.cols, options_.sample_folds, stream(Draw::kSampleFolds, 0));
    const int n_test = static_cast<int>(std::count(fold.begin(), fold.end(), job_.index));
    Matrix training(catalog_.rows, catalog_.cols - n_test);
    for (int sample = 0, col = 0; sample < catalog_.cols; ++sample) {
      if (fold[sample] == job_.index) continue;
      std::copy_n(catalog_.column(sample), catalog_.rows, training.column(col++));
    }
    JobResult result;
    Nmf nmf = discover(training.view(), kFoldSweeps, result.status);
    Matrix signatures(catalog_.rows, components_);
    for (int k = 0; k < components_; ++k) {
      std::copy_n(nmf.signature(k), catalog_.rows, signatures.column(k));
    }
    for_each_least_squares(catalog_, signatures.view(), executor_,
                           [&](int sample, const double*, double squares) {
                             if (fold[sample] == job_.index) {
                               result.test_cost += std::sqrt(squares) / n_test;
                             } else {
                               result.training_cost += std::sqrt(squares) / training.cols;
                             }
                           });
    return result;
  }

  JobResult hold_out_cells() {
    JobResult result;
    Matrix masked(catalog_);
    std::vector<double> spectrum(catalog_.rows, 1);
    for (int sample = 0; sample < catalog_.cols; ++sample) {
      const std::vector<int> fold =
          deal(catalog_.rows, options_.cell_folds, stream(Draw::kCellFolds, sample));
      for (int channel = 0; channel < catalog_.rows; ++channel) {
        if (fold[channel] == job_.index) {
          masked.column(sample)[channel] = kHeldOut;
        } else {
          spectrum[channel] += catalog_(channel, sample);
        }
      }
    }
    const Matrix complete = filled_in(masked, spectrum);
    for (int attempt = 0; attempt < (known_.cols == 0 ? kDeNovoFoldStarts : 1); ++attempt) {
      Nmf nmf(masked.view(), known_.cols, job_.n_new,
              {Loss::kNegativeBinomial, static_cast<float>(options_.dispersion)});
      start(complete.view(), kStartSweeps, nmf);
      const NmfStatus status = nmf.fit(kFoldSweeps, options_.prior, executor_);
      if (attempt == 0 || status.loss < result.status.loss) {
        result = predict_held_out(masked, nmf);
        result.status = status;
      }
    }
    return result;
  }

 private:
  RandomStream stream(Draw draw, int item) const {
    return {options_.seed, static_cast<std::uint64_t>(draw), static_cast<std::uint64_t>(item)};
  }

  JobResult predict_held_out(const Matrix& masked, Nmf& nmf) const {
    JobResult result;
    for (std::size_t cell = 0; cell < masked.values.size(); ++cell) {
      if (masked.values[cell] != kHeldOut) continue;
      double mean = 0;
      for (int k = 0; k < components_; ++k) {
        mean += nmf.signature(k)[cell % masked.rows] * nmf.exposure(k)[cell / masked.rows];
      }
      result.cells.push_back(static_cast<double>(cell));
      result.predictions.push_back(mean);
    }
    return result;
  }

  // Fills the held-out cells from the cohort's spectrum, so that the start does not see their
  // counts.
  static Matrix filled_in(Matrix masked, const std::vector<double>& spectrum) {
    for (int sample = 0; sample < masked.cols; ++sample) {
      double* counts = masked.column(sample);
      double seen = 0, expected = 1;
      for (int channel = 0; channel < masked.rows; ++channel) {
        if (counts[channel] == kHeldOut) continue;
        seen += counts[channel];
        expected += spectrum[channel];
      }
      for (int channel = 0; channel < masked.rows; ++channel) {
        if (counts[channel] == kHeldOut) counts[channel] = spectrum[channel] * seen / expected;
      }
    }
    return masked;
  }

  Nmf discover(MatrixView<const double> counts, int max_sweeps, NmfStatus& status) {
    Nmf nmf(counts, known_.cols, job_.n_new, {options_.loss});
    const bool refines = options_.refine || known_.cols == 0;
    status = start(counts, refines ? kStartSweeps : max_sweeps, nmf);
    if (refines) status = nmf.fit(max_sweeps, options_.prior, executor_);
    return nmf;
  }

  // The paper's two stages: least squares on the known signatures, then a factorisation of the
  // positive part of what they leave. `counts` has no cell held out.
  NmfStatus start(MatrixView<const double> counts, int max_sweeps, Nmf& nmf) {
    if (known_.cols == 0) {
      nmf.grow(random_, executor_);
      return {};
    }
    Matrix residual(counts);
    for_each_least_squares(
        counts, known_, executor_, [&](int sample, const double* exposures, double) {
          double* left = residual.column(sample);
          for (int k = 0; k < known_.cols; ++k) {
            nmf.exposure(k)[sample] = exposures[k];
            for (int channel = 0; channel < residual.rows; ++channel) {
              left[channel] = std::max(left[channel] - exposures[k] * known_(channel, k), 0.0);
            }
          }
        });
    Nmf of_residual(residual.view(), known_.cols, job_.n_new, {Loss::kFrobenius});
    draw_start(residual.view(), of_residual);
    const NmfStatus status = of_residual.fit(max_sweeps, {}, executor_);
    for (int k = 0; k < components_; ++k) {
      std::copy_n(of_residual.signature(k), counts.rows, nmf.signature(k));
      for (int sample = 0; sample < counts.cols; ++sample) {
        nmf.exposure(k)[sample] += of_residual.exposure(k)[sample];
      }
    }
    return status;
  }

  // The known signatures, and new ones drawn at random that share `counts` among them.
  void draw_start(MatrixView<const double> counts, Nmf& nmf) {
    for (int k = 0; k < known_.cols; ++k)
      std::copy_n(known_.column(k), counts.rows, nmf.signature(k));
    for (int k = known_.cols; k < components_; ++k) {
      for (int channel = 0; channel < counts.rows; ++channel) {
        nmf.signature(k)[channel] = 2 * random_.uniform() / counts.rows;
      }
    }
    for (int sample = 0; sample < counts.cols; ++sample) {
      const double burden = std::accumulate(counts.column(sample), counts.column(sample + 1), 0.0);
      for (int k = known_.cols; k < components_; ++k) {
        nmf.exposure(k)[sample] = 2 * random_.uniform() * burden / job_.n_new;
      }
    }
  }

  MatrixView<const double> catalog_, known_;
  const DiscoveryJob& job_;
  const DiscoveryOptions& options_;
  Executor& executor_;
  int components_;
  RandomStream random_;
};

}  // namespace

std::vector<JobResult> run_discovery_jobs(MatrixView<const double> catalog,
                                          MatrixView<const double> known,
                                          const std::vector<DiscoveryJob>& jobs,
                                          const DiscoveryOptions& options, Executor& executor) {
  std::vector<JobResult> results(jobs.size());
  executor.for_each(jobs.size(), [&](std::size_t task, int) {
    // Jobs with the most signatures are listed last. They start first, so that threads end
    // together.
    const std::size_t index = jobs.size() - 1 - task;
    JobRunner runner(catalog, known, jobs[index], options, executor);
    switch (jobs[index].kind) {
      case JobKind::kRestart:
        results[index] = runner.restart();
        break;
      case JobKind::kHoldOutSamples:
        results[index] = runner.hold_out_samples();
        break;
      case JobKind::kHoldOutCells:
        results[index] = runner.hold_out_cells();
        break;
    }
  });
  return results;
}

}  // namespace sigsift
