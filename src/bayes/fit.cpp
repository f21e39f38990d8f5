#include "bayes/fit.h"

#include <map>
#include <numeric>

#include "bayes/attribution.h"
#include "bayes/cohort.h"

namespace sigsift::bayes {
namespace {

// Groups up to this size are tasks in themselves; larger ones share out their samples.
constexpr std::size_t kLargestTask = 40;

using ForEach = std::function<void(std::size_t count, const Executor::Task&)>;
// By stratum, then per type.
using Expectations = std::map<int, std::vector<std::vector<Expectation>>>;

struct Worker {
  Worker(const Problem& problem, std::vector<Results>& results, Executor& executor)
      : solver(problem, [&executor] { executor.checkpoint(); }) {
    for (int type = 0; type < problem.type_count(); ++type) {
      writers.emplace_back(problem, type, results[type]);
    }
  }

  SampleSolver solver;
  std::vector<ResultWriter> writers;
  SamplePrior prior;
  std::vector<Kind> own_kinds;
};

// An order by content alone, so that neither the order nor the names of samples change any sum.
bool comes_before(const Problem& problem, const Sample& a, const Sample& b) {
  const auto compare = [](const auto* x, const auto* y, int length) {
    if (!x || !y) return (x != nullptr) - (y != nullptr);
    const auto [in_x, in_y] = std::mismatch(x, x + length, y);
    return in_x == x + length ? 0 : *in_x < *in_y ? -1 : 1;
  };
  for (int type = 0; type < problem.type_count(); ++type) {
    const Profiles& profiles = *problem.references[type].profiles;
    const Column &first = a.columns[type], &second = b.columns[type];
    int order = compare(first.counts, second.counts, profiles.channels);
    if (order == 0) order = compare(first.candidates, second.candidates, profiles.count());
    if (order != 0) return order < 0;
  }
  return a.stratum != b.stratum ? a.stratum < b.stratum : a.megabases < b.megabases;
}

// Many small groups would otherwise each hold a copy of the atlas.
Prior only_updated_kinds(Prior prior) {
  for (Kind& kind : prior.kinds) {
    if (kind.parent < 0) kind = Kind();
  }
  return prior;
}

class CatalogFit {
 public:
  CatalogFit(const Problem& problem, const Prior& prior, std::vector<Results>& results,
             Executor& executor)
      : problem_(problem),
        prior_(prior),
        results_(results),
        executor_(executor),
        workers_(executor.threads()) {}

  std::vector<Prior> run(const std::vector<std::vector<int>>& groups) {
    std::vector<char> is_pooled(problem_.samples.size());
    std::vector<std::size_t> small, large;
    std::size_t tasks = 0;
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const std::size_t size = groups[group].size();
      for (const int sample : groups[group]) is_pooled[sample] = 1;
      (size <= kLargestTask ? small : large).push_back(group);
      tasks += size <= kLargestTask
                   ? 1
                   : size + training_size(size) * problem_.options.rounds_from_nothing;
    }
    std::vector<int> alone;
    for (int sample = 0; sample < static_cast<int>(is_pooled.size()); ++sample) {
      if (!is_pooled[sample] && problem_.samples[sample].mutations() > 0) alone.push_back(sample);
    }
    executor_.expect(tasks + alone.size());

    std::vector<Prior> learned(groups.size());
    executor_.for_each(small.size(), [&](std::size_t task, int worker) {
      const auto in_turn = [&](std::size_t count, const Executor::Task& step) {
        for (std::size_t i = 0; i < count; ++i) {
          step(i, worker);
          executor_.checkpoint();
        }
      };
      learned[small[task]] = fit_group(groups[small[task]], in_turn, worker);
    });
    const auto shared_out = [&](std::size_t count, const Executor::Task& step) {
      executor_.for_each(count, step);
    };
    for (const std::size_t group : large) learned[group] = fit_group(groups[group], shared_out, 0);
    fit_alone(alone, prior_, shared_out);
    return learned;
  }

 private:
  Worker& worker_at(int index) {
    if (!workers_[index]) workers_[index] = std::make_unique<Worker>(problem_, results_, executor_);
    return *workers_[index];
  }

  std::size_t training_size(std::size_t samples) const {
    return std::min<std::size_t>(samples, problem_.options.most_training_samples);
  }

  Expectations expectations_of(const std::vector<int>& samples, const Prior& prior) const {
    Expectations expected;
    for (const int sample : samples) {
      const int stratum = problem_.samples[sample].stratum;
      auto& of_types = expected[stratum];
      for (int type = static_cast<int>(of_types.size()); type < problem_.type_count(); ++type) {
        of_types.push_back(expectations(prior, stratum, type, results_[type].sums));
      }
    }
    return expected;
  }

  // Under the worker's prior.
  void fit_and_write(int index, const Expectations& expected, Worker& worker) const {
    const Sample& sample = problem_.samples[index];
    worker.solver.solve(sample, worker.prior, problem_.options.final);
    for (int type = 0; type < problem_.type_count(); ++type) {
      if (sample.columns[type].mutations == 0) continue;
      worker.writers[type].write(index, worker.solver, expected.at(sample.stratum)[type]);
    }
  }

  void fit_alone(const std::vector<int>& samples, const Prior& prior, const ForEach& for_each) {
    const Expectations expected = expectations_of(samples, prior);
    for_each(samples.size(), [&](std::size_t i, int index) {
      Worker& worker = worker_at(index);
      worker.prior.assign(prior, problem_.samples[samples[i]].stratum);
      fit_and_write(samples[i], expected, worker);
    });
  }

  // `for_each` runs a step for every sample; what lies between steps runs on the worker `host`.
  Prior fit_group(std::vector<int> samples, const ForEach& for_each, int host) {
    std::stable_sort(samples.begin(), samples.end(), [&](int a, int b) {
      return comes_before(problem_, problem_.samples[a], problem_.samples[b]);
    });
    // A large group learns from some of its samples, evenly spread, and fits the others alone.
    const std::size_t wanted = training_size(samples.size());
    std::vector<int> training, others;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const bool is_training = (i + 1) * wanted / samples.size() > training.size();
      (is_training ? training : others).push_back(samples[i]);
    }

    Cohort cohort(problem_, prior_, training);
    for (int round = 0; round < cohort.rounds(); ++round) {
      for_each(training.size(), [&](std::size_t i, int index) {
        Worker& worker = worker_at(index);
        cohort.prior_for(i, worker.prior, worker.own_kinds);
        worker.solver.solve(problem_.samples[training[i]], worker.prior, problem_.options.learning);
        cohort.record(i, worker.solver);
      });
      cohort.learn(worker_at(host).solver);
    }

    const Expectations expected = expectations_of(training, cohort.prior());
    for_each(training.size(), [&](std::size_t i, int index) {
      Worker& worker = worker_at(index);
      cohort.prior_for(i, worker.prior, worker.own_kinds);
      fit_and_write(training[i], expected, worker);
    });
    fit_alone(others, cohort.prior(), for_each);
    return only_updated_kinds(cohort.prior());
  }

  const Problem& problem_;
  const Prior& prior_;
  std::vector<Results>& results_;
  Executor& executor_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

class ResampleFitter final : public SampleFitter {
 public:
  ResampleFitter(const Problem& problem, const Prior& prior, int type)
      : problem_(problem),
        type_(type),
        whole_prior_(prior),
        solver_(problem, [this] { checkpoint(); }) {}

  void set_sample(int sample) override {
    sample_ = problem_.samples[sample];
    prior_.assign(whole_prior_, sample_.stratum);
  }

  FitStatus fit(const double* counts, double* exposures) override {
    Column& column = sample_.columns[type_];
    column.counts = counts;
    column.mutations =
        std::accumulate(counts, counts + problem_.references[type_].profiles->channels, 0.0);
    solver_.solve(sample_, prior_, problem_.options.learning);
    FitStatus status;
    status.converged = attribute_mutations(solver_, type_, exposures);
    return status;
  }

 private:
  const Problem& problem_;
  int type_;
  const Prior& whole_prior_;
  SampleSolver solver_;
  Sample sample_;
  SamplePrior prior_;
};

}  // namespace

std::vector<Prior> fit(const Problem& problem, const Prior& prior,
                       const std::vector<std::vector<int>>& groups, std::vector<Results>& results,
                       Executor& executor) {
  for (Results& of_type : results) of_type.samples.resize(problem.samples.size());
  return CatalogFit(problem, prior, results, executor).run(groups);
}

FitterFactory resample_fitter(const Problem& problem, const Prior& prior, int type) {
  return
      [&problem, &prior, type] { return std::make_unique<ResampleFitter>(problem, prior, type); };
}

}  // namespace sigsift::bayes
