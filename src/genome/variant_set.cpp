#include "genome/variant_set.h"

#include <algorithm>

namespace sigsift {
namespace {

constexpr std::string_view kLetters = "ACGT";

constexpr std::pair<Exclusion, const char*> kWordings[] = {
    {Exclusion::kMissingValue, "missing position or allele"},
    {Exclusion::kSymbolic, "symbolic allele"},
    {Exclusion::kNotBases, "allele is not A, C, G or T"},
    {Exclusion::kAltIsRef, "ALT equals REF"},
    {Exclusion::kNotInTumour, "absent from the tumour"},
    {Exclusion::kNoCall, "no call in the tumour"},
    {Exclusion::kInNoSample, "absent from every sample"},
    {Exclusion::kNoSupport, "no supporting reads"},
    {Exclusion::kNotSomatic, "not called somatic"},
    {Exclusion::kRnaEdit, "RNA editing"},
    {Exclusion::kGermline, "present in the normal"},
    {Exclusion::kRefuted, "failed validation"},
    {Exclusion::kStructural, "structural variant"},
    {Exclusion::kUnknownVaf, "no allele fraction"},
    {Exclusion::kUnknownDepth, "no depth"},
    {Exclusion::kUnknownReads, "no count of reads"},
    {Exclusion::kCommon, "common in the population"},
    {Exclusion::kLowDepth, "low depth"},
    {Exclusion::kFewReads, "few supporting reads"},
    {Exclusion::kLowVaf, "low allele fraction"}};
static_assert(std::size(kWordings) + 1 == static_cast<std::size_t>(Exclusion::kCount));

bool is_missing(std::string_view allele) { return allele.empty() || allele == "."; }

// A spanning deletion, a named allele such as <DEL>, or a breakend.
bool is_symbolic(std::string_view allele) {
  return allele.find_first_of("*<[].") != std::string_view::npos;
}

bool is_sequence(std::string_view allele) {
  return std::all_of(allele.begin(), allele.end(), [](char c) { return is_known(to_base(c)); });
}

}  // namespace

void VariantSet::clear() {
  variants.clear();
  rows.clear();
  supports.clear();
  phases_.clear();
  contigs_ = {};
  letters_.clear();
  bounds_ = {0};
  filtered_.clear();
  excluded_.assign(excluded_.size(), {});
  std::fill(read_.begin(), read_.end(), 0);
  std::fill(stated_.begin(), stated_.end(), 0);
}

void VariantSet::drop_filtered(int sample, std::string_view filter) {
  ++read_[sample];
  ++filtered_[{sample, filters_.index(filter)}];
}

std::vector<DroppedAlleles> VariantSet::dropped() const {
  std::vector<DroppedAlleles> dropped;
  for (int sample = 0; sample <= no_sample(); ++sample) {
    for (const auto& [reason, wording] : kWordings) {
      const std::int64_t alleles = excluded_[sample][static_cast<std::size_t>(reason)];
      if (alleles > 0) dropped.push_back({sample, wording, alleles});
    }
  }
  for (const auto& [key, alleles] : filtered_) {
    dropped.push_back({key.first, std::string("FILTER ").append(filters_[key.second]), alleles});
  }
  return dropped;
}

bool VariantSet::add_other(int sample, std::string_view contig, std::int32_t position,
                           std::string_view ref, std::string_view alt) {
  if (is_missing(ref) || is_missing(alt)) return refuse(sample, Exclusion::kMissingValue);
  if (ref == "-") ref = {};
  if (alt == "-") alt = {};
  if (!is_sequence(ref) || !is_sequence(alt)) {
    return refuse(sample, is_symbolic(alt) ? Exclusion::kSymbolic : Exclusion::kNotBases);
  }
  if (same_letters(ref, alt)) return refuse(sample, Exclusion::kAltIsRef);

  const auto code = static_cast<std::uint32_t>(kSnvCodes + bounds_.size() / 2);
  for (const std::string_view allele : {ref, alt}) {
    for (const char letter : allele) letters_ += kLetters[to_base(letter)];
    bounds_.push_back(letters_.size());
  }
  return keep(sample, contig, position, code);
}

Alleles VariantSet::alleles(std::uint32_t code) const {
  if (code < kSnvCodes) return {kLetters.substr(code / 4, 1), kLetters.substr(code % 4, 1)};
  const std::size_t* bound = &bounds_[2 * std::size_t{code - kSnvCodes}];
  const std::string_view letters = letters_;
  return {letters.substr(bound[0], bound[1] - bound[0]),
          letters.substr(bound[1], bound[2] - bound[1])};
}

}  // namespace sigsift
