#include "fit/nnls_fitter.h"

#include <numeric>

#include "numeric/nnls.h"

namespace sigsift {
namespace {

struct NnlsModel {
  NnlsDesign design;
  NnlsOptions options;
};

class NnlsFitter final : public SampleFitter {
 public:
  explicit NnlsFitter(std::shared_ptr<const NnlsModel> model)
      : model_(std::move(model)),
        design_(model_->design),
        workspace_(design_),
        candidates_(design_.length()),
        start_(design_.length()),
        products_(design_.length()) {}

  void set_sample(int sample) override {
    for (int j = 0; j < design_.n_signatures(); ++j) {
      candidates_[j] = model_->options.rules.is_candidate(j, sample);
    }
    std::fill(start_.begin(), start_.end(), 0.0);
  }

  void expect_resamples(const double* counts) override {
    const double squares = design_.project(counts, products_.data());
    solve_nnls(design_, {products_.data(), squares, candidates_.data()}, start_.data(), workspace_);
  }

  FitStatus fit(const double* counts, double* exposures) override {
    allowed_ = candidates_;
    weights_ = start_;
    const double squares = design_.project(counts, products_.data());
    FitStatus status;
    while (true) {
      const NnlsResult result = solve_nnls(design_, {products_.data(), squares, allowed_.data()},
                                           weights_.data(), workspace_);
      status.iterations += result.steps;
      status.kkt = result.kkt;
      status.converged = result.converged;
      for (int j = 0; j < design_.n_signatures(); ++j) {
        exposures[j] = weights_[j] / design_.norms[j];
      }
      const int minor = smallest_below_minimum(exposures);
      if (minor < 0) break;
      allowed_[minor] = 0;
      checkpoint();
    }
    status.unexplained = has_unexplained(counts);
    return status;
  }

 private:
  int smallest_below_minimum(const double* exposures) const {
    const NnlsOptions& options = model_->options;
    if (options.min_share == 0) return -1;
    const int n = design_.n_signatures();
    double smallest = options.min_share * std::accumulate(exposures, exposures + n, 0.0);
    int minor = -1;
    for (int j = 0; j < n; ++j) {
      if (exposures[j] > 0 && exposures[j] < smallest && !options.rules.keep[j]) {
        smallest = exposures[j];
        minor = j;
      }
    }
    return minor;
  }

  bool has_unexplained(const double* counts) const {
    for (int channel = 0; channel < design_.by_channel.cols(); ++channel) {
      const double* profiles = design_.by_channel.column(channel);
      bool explained = counts[channel] == 0;
      for (int j = 0; j < design_.n_signatures() && !explained; ++j) {
        explained = profiles[j] * candidates_[j] > 0;
      }
      if (!explained) return true;
    }
    return false;
  }

  std::shared_ptr<const NnlsModel> model_;
  const NnlsDesign& design_;
  NnlsWorkspace workspace_;
  AlignedVector<double> candidates_, start_, products_, allowed_, weights_;
};

}  // namespace

FitterFactory nnls_fitters(MatrixView<const double> signatures, const NnlsOptions& options) {
  auto model = std::make_shared<const NnlsModel>(NnlsModel{NnlsDesign(signatures), options});
  return [model] { return std::make_unique<NnlsFitter>(model); };
}

}  // namespace sigsift
