#include "bayes/cohort.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "bayes/clusters.h"
#include "bayes/misfit.h"

namespace sigsift::bayes {
namespace {

constexpr double kNegligibleKind = 0.005;
// A kind learns nothing from fewer samples, and has no children for fewer than two.
constexpr double kLeastSamples = 0.5, kLeastFounders = 1.5;
// A new kind's weight starts as if it had this many samples.
constexpr double kChildWeight = 0.5;

}  // namespace

Cohort::Cohort(const Problem& problem, const Prior& start, const std::vector<int>& samples)
    : problem_(problem), start_(start), prior_(start) {
  for (const int sample : samples) members_.push_back({&problem.samples[sample], {}, {}});
}

int Cohort::rounds() const {
  const bool has_children = prior_.kinds.size() > start_.kinds.size();
  return has_children ? problem_.options.rounds_from_nothing : problem_.options.rounds_from_atlas;
}

void Cohort::prior_for(std::size_t index, SamplePrior& prior, std::vector<Kind>& own_kinds) const {
  const Member& member = members_[index];
  prior.assign(prior_, member.sample->stratum);
  if (rounds_done_ == 0) return;
  learn_weights(member.sample->stratum, &member, prior.weights);
  std::vector<int> updated;
  for (int kind = 0; kind < static_cast<int>(prior_.kinds.size()); ++kind) {
    const int parent = prior_.kinds[kind].parent;
    const auto is_relative = [&](const Membership& own) {
      return prior_.kinds[own.kind].parent == parent;
    };
    if (parent >= 0 && std::any_of(member.kinds.begin(), member.kinds.end(), is_relative)) {
      updated.push_back(kind);
    }
  }
  if (own_kinds.size() < updated.size()) own_kinds.resize(updated.size());
  for (std::size_t i = 0; i < updated.size(); ++i) {
    learn_kind(updated[i], &member, own_kinds[i]);
    prior.kinds[updated[i]] = &own_kinds[i];
  }
}

void Cohort::record(std::size_t index, const SampleSolver& solver) {
  Member& member = members_[index];
  member.kinds.clear();
  for (const KindPosterior* under : solver.kinds()) {
    if (under->probability < kNegligibleKind) break;
    member.kinds.push_back({under->kind, under->probability, Statistics(problem_, solver, *under)});
  }
  member.best.resize(problem_.type_count());
  for (int type = 0; type < problem_.type_count(); ++type) {
    if (member.sample->columns[type].mutations == 0) continue;
    member.best[type] = solver.kinds()[0]->sets[type].best();
  }
}

void Cohort::learn(SampleSolver& solver) {
  if (rounds_done_++ == 0) {
    std::vector<int> child_forms(start_.forms.size(), -1);
    for (int kind = 0; kind < static_cast<int>(start_.kinds.size()); ++kind) {
      if (!start_.kinds[kind].learned) make_children(kind, child_forms);
    }
  }
  const int count = static_cast<int>(prior_.kinds.size());
  statistics_.assign(count, Statistics(problem_));
  kind_counts_.assign(start_.weights.size(), std::vector<double>(count));
  for (const Member& member : members_) {
    for (const Membership& own : member.kinds) {
      statistics_[own.kind].add(own.statistics, own.probability);
      kind_counts_[member.sample->stratum][own.kind] += own.probability;
    }
  }
  for (int index = 0; index < count; ++index) {
    Kind& kind = prior_.kinds[index];
    if (kind.learned && kind.parent < 0 && statistics_[index].samples > kLeastSamples) {
      kind.parent = index;
    }
    if (kind.parent >= 0) learn_kind(index, nullptr, kind);
  }
  for (int stratum = 0; stratum < static_cast<int>(start_.weights.size()); ++stratum) {
    learn_weights(stratum, nullptr, prior_.weights[stratum]);
  }
  for (int type = 0; type < problem_.type_count(); ++type) learn_forms(type, solver.evidence(type));
}

// The samples of an unlearned kind are divided by their shares, and each part founds a kind.
void Cohort::make_children(int parent, std::vector<int>& child_forms) {
  const Options& options = problem_.options;
  std::vector<Membership*> founders;
  double samples = 0;
  for (Member& member : members_) {
    for (Membership& own : member.kinds) {
      if (own.kind != parent) continue;
      founders.push_back(&own);
      samples += own.probability;
    }
  }
  if (samples < kLeastFounders) return;

  const int signatures = problem_.references[0].profiles->count();
  PaddedMatrix points(signatures, static_cast<int>(founders.size()));
  for (std::size_t i = 0; i < founders.size(); ++i) {
    const Statistics::OfType& statistics = founders[i]->statistics.types[0];
    for (int k = 0; k < signatures; ++k) {
      const Moments& share = statistics.log_share[k];
      if (share.weight == 0) continue;
      points.column(i)[k] =
          share.weight * std::exp((share.sum / share.weight + statistics.shift.sum) / 2);
    }
  }
  const int children = std::clamp(static_cast<int>(std::lround(samples)) / options.samples_per_kind,
                                  1, options.most_new_kinds);
  const std::vector<int> cluster = divide_into_clusters(points, children);
  const int first = static_cast<int>(prior_.kinds.size());
  for (std::size_t i = 0; i < founders.size(); ++i) founders[i]->kind = first + cluster[i];

  Kind child = start_.kinds[parent];
  if (child_forms[child.form] < 0) {
    child_forms[child.form] = static_cast<int>(prior_.forms.size());
    prior_.forms.push_back(start_.forms[child.form]);
  }
  child.form = child_forms[child.form];
  child.learned = true;
  child.parent = parent;
  prior_.kinds.insert(prior_.kinds.end(), children, child);
}

void Cohort::learn_kind(int index, const Member* left_out, Kind& kind) const {
  const Options& options = problem_.options;
  const int parent = prior_.kinds[index].parent, form = prior_.kinds[index].form;
  Statistics own(problem_), siblings(problem_);
  int sibling_count = 0;
  for (int other = 0; other < static_cast<int>(prior_.kinds.size()); ++other) {
    if (prior_.kinds[other].parent != parent) continue;
    Statistics statistics = statistics_[other];
    for (std::size_t i = 0; left_out && i < left_out->kinds.size(); ++i) {
      const Membership& membership = left_out->kinds[i];
      if (membership.kind == other) statistics.add(membership.statistics, -membership.probability);
    }
    siblings.add(statistics, 1);
    ++sibling_count;
    if (other == index) own = std::move(statistics);
  }
  kind = start_.kinds[parent];
  update(kind, siblings, kind.learned ? options.atlas_strength : 1, options);
  if (sibling_count > 1) update(kind, own, options.sibling_strength, options);
  kind.form = form;
  kind.learned = true;
  kind.parent = parent;
  prepare(kind, start_.kinds[0], problem_);
}

void Cohort::learn_weights(int stratum, const Member* left_out,
                           std::vector<double>& weights) const {
  const std::vector<double>& before = start_.weights[stratum];
  weights = kind_counts_[stratum];
  for (std::size_t i = 0; left_out && i < left_out->kinds.size(); ++i) {
    weights[left_out->kinds[i].kind] -= left_out->kinds[i].probability;
  }
  for (std::size_t kind = 0; kind < weights.size(); ++kind) {
    const double held = kind < before.size() ? problem_.options.weight_strength * before[kind]
                                             : kChildWeight * before[prior_.kinds[kind].parent];
    weights[kind] = std::max(weights[kind], 0.0) + held;
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
}

void Cohort::learn_forms(int type, Evidence& evidence) {
  const Options& options = problem_.options;
  std::vector<std::vector<FittedColumn>> columns(prior_.forms.size());
  for (const Member& member : members_) {
    const Column& column = member.sample->columns[type];
    const Kind& kind = prior_.kinds[member.kinds[0].kind];
    if (column.mutations == 0 || kind.parent < 0) continue;
    columns[kind.form].push_back({column.counts, &member.best[type], &kind.types[type].set_prior});
  }
  std::vector<const Form*> forms;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    Form& form = prior_.forms[index][type];
    forms.push_back(&form);
    if (columns[index].empty()) continue;
    form.profiles =
        cohort_profiles(columns[index], form, problem_.references[type], options, evidence);
  }

  if (options.misfit_directions == 0) return;
  constexpr int kSteps = 3;
  for (int step = 0; step < kSteps; ++step) {
    const auto directions = std::make_shared<const PaddedMatrix>(
        forms.back()->directions ? refine_directions(columns, forms, evidence)
                                 : first_directions(evidence.channels, options.misfit_directions));
    for (std::size_t index = start_.forms.size(); index < forms.size(); ++index) {
      prior_.forms[index][type].directions = directions;
    }
  }
}

}  // namespace sigsift::bayes
