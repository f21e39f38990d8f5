#include "genome/catalog.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "genome/mutations.h"

namespace sigsift {
namespace {

// Consecutive variants of one set that lie on one contig.
struct Stretch {
  std::int32_t set;
  std::int32_t begin;
  std::int32_t end;
};

// The stretches of each contig; the last entry holds those of unknown contigs.
std::vector<std::vector<Stretch>> group_by_contig(const CatalogInput& input) {
  std::vector<std::vector<Stretch>> groups(input.annotations.size() + 1);
  for (std::size_t set = 0; set < input.sets.size(); ++set) {
    const std::vector<Variant>& variants = input.sets[set]->variants;
    const auto count = static_cast<std::int32_t>(variants.size());
    for (std::int32_t begin = 0, end = 0; begin < count; begin = end) {
      while (end < count && variants[end].contig == variants[begin].contig) ++end;
      const int contig = input.contigs[set][variants[begin].contig];
      (contig < 0 ? groups.back() : groups[contig])
          .push_back({static_cast<std::int32_t>(set), begin, end});
    }
  }
  return groups;
}

// One thread's work and scratch space.
class ContigCounter {
 public:
  // Samples share these locks on their columns of the targets.
  using Locks = std::array<std::mutex, 64>;

  ContigCounter(const CatalogInput& input, const CatalogOptions& options,
                const std::vector<CatalogTarget>& targets, SampleSums& sums, Locks& locks)
      : input_(input), options_(options), targets_(targets), sums_(sums), locks_(locks) {}

  void count(std::size_t contig, const std::vector<Stretch>& stretches, Executor& executor) {
    gather_by_sample(stretches);
    const bool known = contig < input_.annotations.size();
    annotation_ = known ? &input_.annotations[contig] : nullptr;
    std::unique_ptr<Sequence> sequence;
    if (known && input_.genome != nullptr) {
      sequence = open_contig(*input_.genome, static_cast<int>(contig), executor);
      sequence->plan(positions_);
    }
    for (std::size_t sample = 0, begin = 0; sample < ends_.size(); begin = ends_[sample++]) {
      const std::size_t count = ends_[sample] - begin;
      if (count == 0) continue;
      executor.checkpoint();
      mutations_.find(&calls_[begin], known ? count : 0, input_.sets, sequence.get());
      if (!known) mutations_.outcomes.assign(count, because(Reason::kUnknownContig));

      const std::lock_guard<std::mutex> lock(locks_[sample % locks_.size()]);
      sums_.refs_checked[sample] += static_cast<double>(mutations_.refs_checked);
      if (known && annotation_->exons.size > 0) count_exonic(sample);
      for (const CatalogTarget& target : targets_) {
        add_to(target, sample, &calls_[begin], sequence.get());
      }
    }
  }

 private:
  void gather_by_sample(const std::vector<Stretch>& stretches) {
    const auto for_each_variant = [&](const auto& visit) {
      for (const Stretch& stretch : stretches) {
        const Variant* variants = input_.sets[stretch.set]->variants.data();
        const int* samples = input_.samples[stretch.set].data();
        for (std::int32_t index = stretch.begin; index < stretch.end; ++index) {
          const Variant& variant = variants[index];
          visit(samples[variant.sample],
                Call{variant.position, variant.alleles, stretch.set, index});
        }
      }
    };
    ends_.assign(sums_.refs_checked.size(), 0);
    for_each_variant([&](int sample, const Call&) { ++ends_[sample]; });
    std::size_t total = 0;
    for (std::size_t& end : ends_) total += std::exchange(end, total);
    calls_.resize(total);
    positions_.resize(total);
    for_each_variant([&](int sample, const Call& call) {
      const std::size_t slot = ends_[sample]++;
      calls_[slot] = call;
      positions_[slot] = call.position;
    });
  }

  // Neighbours in one bin count once: a cluster is no more evidence of a territory than one
  // mutation.
  void count_exonic(std::size_t sample) {
    std::int64_t last_bin = -1;
    int bins = 0, exonic = 0;
    const auto add = [&](std::int64_t position) {
      const std::int64_t bin = position / ExonMap::kBinBases;
      if (std::exchange(last_bin, bin) == bin) return;
      ++bins;
      exonic += annotation_->exons.is_exonic(bin);
    };
    for (const Substitution& base : mutations_.substitutions) add(base.position);
    for (const CalledIndel& called : mutations_.indels) add(called.indel.start);
    sums_.exonic[sample] += exonic;
    sums_.elsewhere[sample] += bins - exonic;
  }

  bool outside(Interval span) const {
    return options_.use_regions && !annotation_->regions.overlaps(span);
  }
  bool outside(const Substitution& base) const {
    return outside(Interval{base.position, base.position + std::int64_t{1}});
  }

  static Outcome other_mutation(Substitution::Run run) {
    if (run == Substitution::kSingle) return because(Reason::kSingle);
    return because(run == Substitution::kLong ? Reason::kLongRun : Reason::kDoublet);
  }

  Outcome as_single(const CatalogTarget& target, const Substitution& base) const {
    if (base.run != Substitution::kSingle && !options_.split_adjacent)
      return other_mutation(base.run);
    const Outcome channel = sbs_channel(base.context, base.alt, target.flank);
    if (channel < 0 || target.strands == 0) return channel;
    const Strand strand = annotation_->strand(base.position, is_purine(base.ref()));
    if (strand < target.strands) return strand * (target.counts.rows / target.strands) + channel;
    return because(strand == kBothStrands ? Reason::kBothStrands : Reason::kNoGene);
  }

  Outcome as_doublet(const Substitution& base) const {
    if (base.run == Substitution::kSingle || base.run == Substitution::kLong) {
      return other_mutation(base.run);
    }
    const Substitution* pair = &base - (base.run == Substitution::kDoubletSecond);
    if (outside(pair[0]) || outside(pair[1])) return because(Reason::kOutsideRegions);
    return options_
        .doublet_channels[doublet_code(pair[0].ref(), pair[1].ref(), pair[0].alt, pair[1].alt)];
  }

  Outcome classify(const CatalogTarget& target, const Substitution& base) const {
    if (outside(base)) return because(Reason::kOutsideRegions);
    if (target.classifier == Classifier::kSubstitution) return as_single(target, base);
    return target.classifier == Classifier::kDoublet ? as_doublet(base) : other_mutation(base.run);
  }

  Outcome classify(const CatalogTarget& target, const Indel& indel, Sequence* sequence) const {
    // An insertion lies between two bases, and is inside if either is.
    const int margin = indel.is_insertion ? 1 : 0;
    if (outside(Interval{indel.start - margin, indel.end() + margin})) {
      return because(Reason::kOutsideRegions);
    }
    return target.classifier == Classifier::kIndel ? indel_channel(indel, *sequence)
                                                   : because(Reason::kIndel);
  }

  void add_to(const CatalogTarget& target, std::size_t sample, const Call* calls,
              Sequence* sequence) {
    double* counts = target.counts.column(sample);
    outcomes_ = mutations_.outcomes;
    const auto record = [&](std::int32_t call, Outcome outcome, bool is_new) {
      if (outcome >= 0 && is_new) ++counts[outcome];
      if (outcomes_[call] < 0) outcomes_[call] = std::max(outcomes_[call], outcome);
    };
    for (const Substitution& base : mutations_.substitutions) {
      record(base.call, classify(target, base),
             target.classifier != Classifier::kDoublet || base.run == Substitution::kDoubletFirst);
    }
    for (const CalledIndel& called : mutations_.indels) {
      record(called.call, classify(target, called.indel, sequence), true);
    }

    double* alleles = target.alleles.column(sample);
    std::size_t counted = 0;
    for (std::size_t call = 0; call < outcomes_.size(); ++call) {
      const Outcome outcome = outcomes_[call];
      if (outcome >= 0) {
        ++counted;
      } else {
        ++alleles[reason_index(outcome)];
      }
      if (target.outcomes != nullptr) target.outcomes[calls[call].index] = outcome;
    }
    alleles[kReasonCodes.size()] += static_cast<double>(counted);
  }

  const CatalogInput& input_;
  const CatalogOptions& options_;
  const std::vector<CatalogTarget>& targets_;
  SampleSums& sums_;
  Locks& locks_;
  const ContigAnnotation* annotation_ = nullptr;
  std::vector<Call> calls_;
  std::vector<std::int32_t> positions_;
  std::vector<std::size_t> ends_;  // in `calls_`, of each sample
  Mutations mutations_;
  std::vector<Outcome> outcomes_;
};

}  // namespace

Classifier classifier_named(const std::string& name) {
  if (name == "substitution") return Classifier::kSubstitution;
  if (name == "doublet") return Classifier::kDoublet;
  if (name == "indel") return Classifier::kIndel;
  throw std::invalid_argument("There is no classifier named " + name + ".");
}

SampleSums count_catalogs(const CatalogInput& input, const CatalogOptions& options,
                          const std::vector<CatalogTarget>& targets, Executor& executor) {
  const auto groups = group_by_contig(input);
  std::vector<std::size_t> contigs;
  for (std::size_t contig = 0; contig < groups.size(); ++contig) {
    if (!groups[contig].empty()) contigs.push_back(contig);
  }
  SampleSums sums(targets.front().counts.cols);
  ContigCounter::Locks locks;
  std::vector<ContigCounter> counters(executor.threads(),
                                      ContigCounter(input, options, targets, sums, locks));
  executor.for_each(contigs.size(), [&](std::size_t task, int worker) {
    counters[worker].count(contigs[task], groups[contigs[task]], executor);
  });
  return sums;
}

}  // namespace sigsift
