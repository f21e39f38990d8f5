#include "genome/vcf_format.h"

#include <map>

#include "genome/bases.h"

namespace sigsift {

double dp4_reads(Values dp4, const AlleleChoice& allele) {
  return allele.count > 1 ? kUnknown : dp4.at(2).amount() + dp4.at(3).amount();
}

void VcfFormat::parse(std::string_view format) {
  // Callers' names for the allele fraction all stand for kAF.
  static const std::map<std::string_view, Key> kKeys = {
      {"GT", kGT},   {"FT", kFT},   {"SS", kSS},   {"PS", kPS},   {"PGT", kPGT}, {"PID", kPID},
      {"AF", kAF},   {"VAF", kAF},  {"FREQ", kAF}, {"FA", kAF},   {"VF", kAF},   {"PM", kAF},
      {"DP", kDP},   {"AD", kAD},   {"RD", kRD},   {"FAO", kFAO}, {"FRO", kFRO}, {"FDP", kFDP},
      {"AO", kAO},   {"RO", kRO},   {"VD", kVD},   {"NV", kNV},   {"NR", kNR},   {"DP4", kDP4},
      {"TIR", kTIR}, {"TAR", kTAR}, {"FC", kFC},   {"FD", kFD},   {"PU", kPU},   {"NU", kNU},
      {"PR", kPR},   {"AU", kAU},   {"CU", kCU},   {"GU", kGU},   {"TU", kTU},   {"FAZ", kFAZ},
      {"FCZ", kFCZ}, {"FGZ", kFGZ}, {"FTZ", kFTZ}, {"RAZ", kRAZ}, {"RCZ", kRCZ}, {"RGZ", kRGZ},
      {"RTZ", kRTZ}};
  text_ = format;
  keys_.clear();
  present_ = 0;
  values_.fill({});
  while (!format.empty()) {
    std::string_view name = take_until(format, ':');
    // CaVEMan numbers the fields for each base of a multi-base record. The first is read.
    if (name.size() > 2 && name.substr(name.size() - 2) == "_1") name.remove_suffix(2);
    const auto found = kKeys.find(name);
    const Key key = found == kKeys.end() || has(found->second) ? kOther : found->second;
    keys_.push_back(key);
    if (key != kOther) present_ |= std::uint64_t{1} << key;
  }
  while (!keys_.empty() && keys_.back() == kOther) keys_.pop_back();
}

void VcfFormat::interpret(const AlleleChoice& allele, SampleCall& call) const {
  if (has(kGT)) {
    const GenotypeField field(values_[kGT], allele.number);
    call.genotype = field.genotype();
    // CaVEMan writes every genotype with a bar, and phases nothing.
    if (call.genotype == Genotype::kCarries && !has(kFAZ)) {
      if (field.is_phased()) {
        call.phase = field.phase(values_[kPS]);
      } else if (has(kPGT)) {
        call.phase = GenotypeField(values_[kPGT], 1).phase(values_[kPID]);
      }
    }
  }
  if (!values_[kFT].text().empty()) call.filter = values_[kFT].text();
  if (has(kSS)) call.verdict = parse_status_code(values_[kSS].amount());
  if (present_ >> kAF == 0) return;
  const Counts counts = count_reads(allele);
  const double depth = has_value(counts.depth) || !has(kDP) ? counts.depth : number(kDP);
  call.support =
      read_support(has(kAF) ? stated_vaf(allele) : kUnknown, depth, counts.reads, counts.counted);
}

double VcfFormat::stated_vaf(const AlleleChoice& allele) const {
  // Where the decimal mark is a comma, VarScan writes 3,85%. The reads then give the fraction.
  const std::string_view text = values_[kAF].text();
  const bool has_decimal_comma =
      !text.empty() && text.back() == '%' && text.find(',') < text.find('%');
  return has_decimal_comma ? kUnknown : allele.pick(values_[kAF]).amount();
}

// Files that were merged from several callers have each caller's fields, of which most are empty.
inline VcfFormat::Counts VcfFormat::count_reads(const AlleleChoice& allele) const {
  Counts counts;
  if (has(kFAO)) {  // Ion Torrent, after its flow correction
    counts = listed_reads(kFAO, kFRO, allele);
    counts.depth = number(kFDP);
  }
  // Most callers have AD. VarScan's holds the ALT alone, beside RD.
  if (!has_value(counts.reads) && has(kAD)) counts = listed_reads(kAD, kRD, allele);
  return has_value(counts.reads) ? counts : other_reads(allele, counts);
}

VcfFormat::Counts VcfFormat::other_reads(const AlleleChoice& allele, Counts counts) const {
  const auto falls_to = [&](Key key) { return !has_value(counts.reads) && has(key); };
  if (falls_to(kAO)) counts = listed_reads(kAO, kRO, allele);                // freebayes
  if (falls_to(kTIR)) counts = {number(kTIR), number(kTIR) + number(kTAR)};  // Strelka's indels
  if (falls_to(kAU)) counts = strelka_reads(allele);
  if (falls_to(kFAZ)) counts = caveman_reads(allele);
  if (falls_to(kFC)) counts = {number(kFC), number(kFD)};  // cgpPindel's fragments, else its reads
  if (falls_to(kPU)) counts = {number(kPU) + number(kNU), number(kPR) + number(kNR)};
  if (falls_to(kNV)) counts = {allele.pick(values_[kNV]).amount(), number(kNR)};  // Platypus
  if (falls_to(kVD)) counts = {allele.pick(values_[kVD]).amount()};               // VarDict
  if (falls_to(kDP4)) counts = {dp4_reads(values_[kDP4], allele), values_[kDP4].sum()};
  return counts;
}

[[gnu::always_inline]] inline VcfFormat::Counts VcfFormat::listed_reads(
    Key alts, Key ref, const AlleleChoice& allele) const {
  // One pass does the work of pick() and sum(), since nearly every record comes here.
  std::array<double, 2> own = {kUnknown, kUnknown};  // if the list has no REF, and if it has
  double sum = 0;
  int items = 0;
  for (Values list = values_[alts]; !list.empty();) {
    const double reads = list.take_amount();
    const int place = ++items - allele.number;
    if (place == 0 || place == 1) own[place] = reads;
    sum += reads;
  }
  if (items == allele.count + 1) return {own[1], sum};
  return items == allele.count ? Counts{own[0], sum + values_[ref].sum()} : Counts();
}

// Each base has a count for two tiers of quality. Strelka's manual advises the first.
VcfFormat::Counts VcfFormat::strelka_reads(const AlleleChoice& allele) const {
  const auto reads_of = [&](std::string_view base) {
    return base.size() == 1 && is_known(to_base(base[0])) ? number(kAU + to_base(base[0]))
                                                          : kUnknown;
  };
  double counted = reads_of(allele.ref);
  for (std::string_view alts = allele.alts; !alts.empty();)
    counted += reads_of(take_until(alts, ','));
  return {reads_of(allele.alt), counted};
}

VcfFormat::Counts VcfFormat::caveman_reads(const AlleleChoice& allele) const {
  if (allele.alt.empty() || !is_known(to_base(allele.alt[0]))) return {};
  double counted = 0;
  for (int key = kFAZ; key <= kRTZ; ++key) counted += number(key);
  const Base base = to_base(allele.alt[0]);
  return {number(kFAZ + base) + number(kRAZ + base), counted};
}

}  // namespace sigsift
