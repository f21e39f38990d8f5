// What a file says about an allele and about each sample's call of it, whatever its format.
#pragma once

#include <cstdint>
#include <string_view>

#include "genome/values.h"

namespace sigsift {

struct ReadSupport {
  double vaf = kUnknown;
  double depth = kUnknown;
  double reads = kUnknown;  // that show the allele

  bool is_stated() const { return has_value(vaf) || has_value(reads); }
  // A caller's own fraction is an estimate, and can be above 0 without a read.
  bool is_zero() const { return has_value(reads) ? reads == 0 : vaf == 0; }
};

// `counted` is the reads of all the record's alleles. Any argument may be unknown.
inline ReadSupport read_support(double vaf, double depth, double reads, double counted) {
  if (!(vaf <= 1)) vaf = reads / (has_value(counted) ? counted : depth);
  return {vaf <= 1 ? vaf : kUnknown, has_value(depth) ? depth : counted, reads};
}

enum class Genotype : std::uint8_t { kUnstated, kNoCall, kLacks, kCarries };

struct Phase {
  std::uint32_t set = 0;
  std::uint8_t haplotypes = 0;  // a bit for each that has the allele; none if it is unphased

  bool is_apart_from(Phase other) const {
    return set == other.set && haplotypes != 0 && other.haplotypes != 0 &&
           (haplotypes & other.haplotypes) == 0;
  }
};

// What a GT says of one ALT, whose number is `allele`.
class GenotypeField {
 public:
  GenotypeField(Values field, int allele) : allele_(allele) {
    const std::string_view text = field.text();
    if (text.size() == 3 && text[1] == '/' && is_digit(text[0]) && is_digit(text[2])) {
      // Nearly every genotype is like 0/1.
      add(text[0] - '0');
      add_separator(false);
      add(text[2] - '0');
    } else {
      parse(field);
    }
  }

  Genotype genotype() const { return genotype_; }
  // `set` is the phase set, which starts with a number.
  Phase phase(Values set) const;
  bool is_phased() const { return is_phased_ && haplotype_ > 0 && haplotype_ < kMostHaplotypes; }

 private:
  static constexpr int kMostHaplotypes = 8;

  void parse(Values field);
  void add(int number) {
    genotype_ = std::max(genotype_, number == allele_ ? Genotype::kCarries : Genotype::kLacks);
    if (number == allele_ && haplotype_ < kMostHaplotypes) carriers_ |= 1 << haplotype_;
  }
  void add_separator(bool is_phased) {
    is_phased_ &= is_phased;
    ++haplotype_;
  }

  int allele_;
  int haplotype_ = 0;
  Genotype genotype_ = Genotype::kNoCall;
  std::uint8_t carriers_ = 0;
  bool is_phased_ = true;
};

// The status that a caller or curator gave an allele. Of several, the last in this list holds.
enum class Verdict : std::uint8_t {
  kNone,
  kUnmarked,  // lacks the mark "somatic", which matters if others in the file have it
  kMarked,
  kNotSomatic,
  kRnaEdit,
  kGermline,
  kRefuted,
  kStructural
};

// From a word such as "Germline", "StrongLOH" or "Invalid".
Verdict parse_status(std::string_view word);
// From the code in a field SS.
Verdict parse_status_code(double code);

struct SampleCall {
  int sample = 0;
  Genotype genotype = Genotype::kUnstated;
  Verdict verdict = Verdict::kNone;
  bool in_normal = false;
  Phase phase;
  ReadSupport support;
  std::string_view filter = ".";
};

struct AlleleEvidence {
  std::string_view contig;
  std::int32_t position = 0;
  std::string_view ref;
  std::string_view alt;
  std::string_view filter = ".";      // of the whole record
  std::string_view own_filter = ".";  // of this allele
  Verdict verdict = Verdict::kNone;
  double population = kUnknown;  // the allele's frequency
};

// Whether a field or column of this name holds an allele's frequency in the population.
bool names_population_frequency(std::string_view name);

}  // namespace sigsift
