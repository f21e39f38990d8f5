#include "r_prior.h"

#include <map>
#include <numeric>
#include <string>

#include "r_matrix.h"

namespace sigsift {
namespace {

using bayes::Kind;
using bayes::Options;
using bayes::Profiles;
using Rcpp::Named;

// Those that are changed to learn the atlas, or to measure what a part of the model earns.
Options options_from_r(const Rcpp::List& changes) {
  static const std::map<std::string, double Options::*> numbers = {
      {"unlearned_weight", &Options::unlearned_weight},
      {"weight_strength", &Options::weight_strength},
      {"atlas_strength", &Options::atlas_strength},
      {"doubted_carriers", &Options::doubted_carriers}};
  static const std::map<std::string, int Options::*> counts = {
      {"rounds_from_nothing", &Options::rounds_from_nothing},
      {"rounds_from_atlas", &Options::rounds_from_atlas},
      {"most_training_samples", &Options::most_training_samples},
      {"samples_per_kind", &Options::samples_per_kind},
      {"most_new_kinds", &Options::most_new_kinds},
      {"misfit_directions", &Options::misfit_directions}};
  Options options;
  if (changes.size() == 0) return options;
  for (const auto& name : Rcpp::as<std::vector<std::string>>(changes.names())) {
    if (name == "barred_are_known_absent") {
      options.barred_are_known_absent = changes[name];
    } else if (counts.count(name) > 0) {
      options.*counts.at(name) = changes[name];
    } else {
      options.*numbers.at(name) = changes[name];
    }
  }
  return options;
}

bayes::Reference reference_from_r(const Rcpp::List& type, int family_count) {
  bayes::Reference reference;
  reference.profiles = std::make_shared<Profiles>(view(Rcpp::NumericMatrix(type["signatures"])));
  reference.families = {from_one_based(type["family"]),
                        std::vector<std::vector<int>>(family_count)};
  for (const int k : reference.profiles->all) {
    reference.families.members[reference.families.of[k]].push_back(k);
  }
  for (const int role : from_one_based(type["role"])) {
    reference.roles.push_back(static_cast<bayes::Role>(role));
  }
  const Rcpp::LogicalVector forced = type["forced"];
  reference.forced.assign(forced.begin(), forced.end());
  return reference;
}

void add_columns(const Rcpp::List& type, std::vector<bayes::Sample>& samples) {
  const auto counts = view(Rcpp::NumericMatrix(type["counts"]));
  MatrixView<const int> candidates;
  if (!Rf_isNull(type["candidates"])) candidates = view(Rcpp::LogicalMatrix(type["candidates"]));
  const Rcpp::LogicalVector measured = type["measured"];
  for (int i = 0; i < counts.cols; ++i) {
    bayes::Column& column = samples[i].columns.emplace_back();
    if (!measured[i]) continue;
    column = {counts.column(i), candidates.data ? candidates.column(i) : nullptr,
              std::accumulate(counts.column(i), counts.column(i) + counts.rows, 0.0)};
  }
}

// `change` is NULL, or a list of `signatures` and the `factors` of their channels.
std::shared_ptr<const Profiles> changed(std::shared_ptr<const Profiles> profiles, SEXP change) {
  if (Rf_isNull(change)) return profiles;
  const Rcpp::List parts(change);
  const std::vector<int> signatures = from_one_based(parts["signatures"]);
  const Rcpp::NumericMatrix factors = parts["factors"];
  auto result = std::make_shared<Profiles>(*profiles);
  for (int i = 0; i < static_cast<int>(signatures.size()); ++i) {
    for (int c = 0; c < factors.nrow(); ++c)
      result->values.column(signatures[i])[c] *= factors(c, i);
    result->refresh(signatures[i]);
  }
  return result;
}

bayes::Form form_from_r(const Rcpp::List& stored, const std::shared_ptr<const Profiles>& biased) {
  bayes::Form form;
  form.atlas_profiles = changed(biased, stored["atlas"]);
  form.profiles = changed(form.atlas_profiles, stored["cohort"]);
  if (!Rf_isNull(stored["directions"])) {
    form.directions =
        std::make_shared<PaddedMatrix>(view(Rcpp::NumericMatrix(stored["directions"])));
  }
  return form;
}

void add_forms(const Rcpp::List& stored, const bayes::Reference& reference, bayes::Prior& prior) {
  SEXP last_bias = R_NilValue;
  std::shared_ptr<const Profiles> biased = reference.profiles;
  for (int i = 0; i < stored.size(); ++i) {
    const Rcpp::List form = stored[i];
    if (SEXP bias = form["bias"]; bias != last_bias) {
      last_bias = bias;
      biased = reference.profiles;
      if (!Rf_isNull(bias)) {
        const Rcpp::NumericVector factors(bias);
        auto all = std::make_shared<Profiles>(*biased);
        for (const int k : all->all) {
          for (int c = 0; c < all->channels; ++c) all->values.column(k)[c] *= factors[c];
          all->refresh(k);
        }
        biased = all;
      }
    }
    prior.forms[i + 1].push_back(form_from_r(form, biased));
  }
}

constexpr std::pair<const char*, std::vector<double> Kind::OfType::*> kPerSignature[] = {
    {"chance", &Kind::OfType::chance},
    {"centre", &Kind::OfType::centre},
    {"variance", &Kind::OfType::variance}};
constexpr std::pair<const char*, bayes::Normal Kind::OfType::*> kNormals[] = {
    {"log_dispersion", &Kind::OfType::log_dispersion}, {"log_burden", &Kind::OfType::log_burden}};

void add_marks(const Rcpp::List& stored, const bayes::Families& families, bayes::Prior& prior) {
  const auto table = [&](const char* name) { return view(Rcpp::NumericMatrix(stored[name])); };
  const auto prevalence = table("prevalence");
  for (int i = 0; i < prevalence.cols; ++i) {
    Kind& kind = prior.kinds[i + 1];
    kind.types.emplace_back();
    for (int k = 0; k < prevalence.rows; ++k) {
      double& of_family = kind.prevalence[families.of[k]];
      if (std::isnan(of_family)) of_family = prevalence(k, i);
    }
  }
  for (const auto& [name, field] : kPerSignature) {
    const auto values = table(name);
    for (int i = 0; i < values.cols; ++i) {
      (prior.kinds[i + 1].types.back().*field).assign(values.column(i), values.column(i + 1));
    }
  }
  for (const auto& [name, field] : kNormals) {
    const auto values = table(name);
    for (int i = 0; i < values.cols; ++i) {
      prior.kinds[i + 1].types.back().*field = {values(0, i), values(1, i)};
    }
  }
}

Rcpp::List marks_to_r(const std::vector<const Kind*>& kinds, int type,
                      const bayes::Families& families) {
  const int count = static_cast<int>(families.of.size()), size = static_cast<int>(kinds.size());
  Rcpp::NumericMatrix prevalence(count, size);
  for (int i = 0; i < size; ++i) {
    for (int k = 0; k < count; ++k) prevalence(k, i) = kinds[i]->prevalence[families.of[k]];
  }
  Rcpp::List stored = Rcpp::List::create(Named("prevalence") = prevalence);
  for (const auto& [name, field] : kPerSignature) {
    Rcpp::NumericMatrix values(count, size);
    for (int i = 0; i < size; ++i) {
      std::copy_n((kinds[i]->types[type].*field).begin(), count, values.column(i).begin());
    }
    stored[name] = values;
  }
  for (const auto& [name, field] : kNormals) {
    Rcpp::NumericMatrix values(2, size);
    for (int i = 0; i < size; ++i) {
      values(0, i) = (kinds[i]->types[type].*field).mean;
      values(1, i) = (kinds[i]->types[type].*field).variance;
    }
    stored[name] = values;
  }
  return stored;
}

Rcpp::List learned_form_to_r(const bayes::Form& form) {
  const int channels = form.profiles->channels;
  std::vector<int> signatures;
  std::vector<double> factors, directions;
  for (const int k : form.profiles->all) {
    const double* after = form.profiles->values.column(k);
    const double* before = form.atlas_profiles->values.column(k);
    if (std::equal(after, after + channels, before)) continue;
    signatures.push_back(k + 1);
    for (int c = 0; c < channels; ++c) factors.push_back(after[c] / before[c]);
  }
  for (int j = 0; form.directions && j < form.directions->cols(); ++j) {
    std::copy_n(form.directions->column(j), channels, std::back_inserter(directions));
  }
  const auto by_channel = [&](const std::vector<double>& values) {
    return Rcpp::NumericMatrix(channels, static_cast<int>(values.size()) / channels,
                               values.begin());
  };
  return Rcpp::List::create(
      Named("cohort") = Rcpp::List::create(Named("signatures") = signatures,
                                           Named("factors") = by_channel(factors)),
      Named("directions") = by_channel(directions));
}

}  // namespace

bayes::Problem problem_from_r(const Rcpp::List& model) {
  bayes::Problem problem;
  problem.options = options_from_r(model["options"]);
  problem.stated_prevalence = Rcpp::as<std::vector<double>>(model["stated_prevalence"]);
  const Rcpp::NumericVector megabases = model["megabases"];
  const std::vector<int> strata = from_one_based(model["stratum"]);
  for (int i = 0; i < megabases.size(); ++i)
    problem.samples.push_back({{}, megabases[i], strata[i]});
  for (const Rcpp::List type : Rcpp::List(model["types"])) {
    problem.references.push_back(reference_from_r(type, problem.family_count()));
    add_columns(type, problem.samples);
  }
  return problem;
}

bayes::Prior prior_from_r(const Rcpp::List& stored, const bayes::Problem& problem) {
  bayes::Prior prior = bayes::unlearned_prior(problem);
  const Rcpp::IntegerVector form = stored["form"];
  const Rcpp::LogicalVector learned = stored["learned"];
  for (int i = 0; i < form.size(); ++i) {
    Kind& kind = prior.kinds.emplace_back();
    kind.prevalence.assign(problem.family_count(), NAN);
    kind.form = form[i];
    kind.learned = learned[i];
  }
  const Rcpp::List types = stored["types"];
  for (int type = 0; type < problem.type_count(); ++type) {
    const Rcpp::List of_type = types[type], forms = of_type["forms"];
    prior.forms.resize(forms.size() + 1);
    add_forms(forms, problem.references[type], prior);
    add_marks(of_type, problem.references[type].families, prior);
  }
  for (std::size_t i = 1; i < prior.kinds.size(); ++i) {
    bayes::fill_unknown(prior.kinds[i], prior.kinds[0]);
    bayes::prepare(prior.kinds[i], prior.kinds[0], problem);
  }

  const Rcpp::NumericMatrix weights = stored["weights"];
  for (int stratum = 0; stratum < weights.ncol(); ++stratum) {
    prior.weights.push_back(bayes::with_unlearned_weight(
        {weights.column(stratum).begin(), weights.column(stratum).end()}, problem.options));
  }
  return prior;
}

Rcpp::List updated_kinds_to_r(const bayes::Prior& prior, const bayes::Problem& problem) {
  std::vector<const Kind*> kinds;
  std::vector<int> places, parents, forms;
  for (std::size_t i = 0; i < prior.kinds.size(); ++i) {
    const Kind& kind = prior.kinds[i];
    if (kind.parent < 0) continue;
    kinds.push_back(&kind);
    places.push_back(static_cast<int>(i));
    parents.push_back(kind.parent);
    forms.push_back(kind.form);
  }
  Rcpp::List types(problem.type_count());
  for (int type = 0; type < problem.type_count(); ++type) {
    Rcpp::List stored = marks_to_r(kinds, type, problem.references[type].families), of_forms;
    for (std::size_t form = 0; form < prior.forms.size(); ++form) {
      if (std::find(forms.begin(), forms.end(), form) == forms.end()) continue;
      of_forms.push_back(learned_form_to_r(prior.forms[form][type]));
    }
    stored["forms"] = of_forms;
    types[type] = stored;
  }
  Rcpp::NumericMatrix weights(static_cast<int>(prior.kinds.size()),
                              static_cast<int>(prior.weights.size()));
  for (int stratum = 0; stratum < weights.ncol(); ++stratum) {
    std::copy_n(prior.weights[stratum].begin(), weights.nrow(), weights.column(stratum).begin());
  }
  return Rcpp::List::create(Named("place") = places, Named("parent") = parents,
                            Named("form") = forms, Named("weights") = weights,
                            Named("types") = types);
}

}  // namespace sigsift
