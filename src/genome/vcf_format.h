// A sample's column of a VCF, read by the record's FORMAT. Each caller counts reads in its own way.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "genome/evidence.h"

namespace sigsift {

// One ALT of a record.
struct AlleleChoice {
  std::string_view ref;
  std::string_view alts;  // all of the record's
  int count = 1;          // of `alts`
  int number = 1;         // from 1
  std::string_view alt;

  // This ALT's item of a list with one for each ALT, or for REF and each ALT; else empty.
  Values pick(Values list) const {
    const int extra = list.count() - count;
    return extra == 0 || extra == 1 ? list.at(number - 1 + extra) : Values();
  }
};

template <class Visitor>
void for_each_alt(std::string_view ref, std::string_view alts, const Visitor& visit) {
  AlleleChoice allele{ref, alts, alts.size() == 1 ? 1 : count_items(alts), 0, {}};
  do {
    ++allele.number;
    allele.alt = take_until(alts, ',');
    visit(allele);
  } while (!alts.empty());
}

// The reads of the ALT in a field DP4, which lists REF and ALT by strand.
double dp4_reads(Values dp4, const AlleleChoice& allele);

// A sample's column as text. Like that of a BCF, it gives the values of each field in turn.
struct TextColumn {
  std::string_view rest;

  Values take() { return Values(take_until(rest, ':')); }
};

class VcfFormat {
 public:
  void set(std::string_view format) {
    if (format != text_) parse(format);
  }
  // Fills in what the column says.
  template <class Column>
  void read(Column column, const AlleleChoice& allele, SampleCall& call) {
    for (const Key key : keys_) values_[key] = column.take();
    interpret(allele, call);
  }
  // Quicker than read(), but finds only a GT that comes first, as the standard asks.
  template <class Column>
  Genotype genotype(Column column, int allele) const {
    if (keys_.empty() || keys_[0] != kGT) return Genotype::kUnstated;
    return GenotypeField(column.take(), allele).genotype();
  }

 private:
  // clang-format off
  enum Key : std::uint8_t {
    kGT, kFT, kSS, kPS, kPGT, kPID,
    kAF, kDP, kAD, kRD, kFAO, kFRO, kFDP, kAO, kRO, kVD, kNV, kNR, kDP4, kTIR, kTAR,
    kFC, kFD, kPU, kNU, kPR, kAU, kCU, kGU, kTU, kFAZ, kFCZ, kFGZ, kFTZ, kRAZ, kRCZ, kRGZ, kRTZ,
    kOther
  };
  // clang-format on

  struct Counts {
    double reads = kUnknown;
    double counted = kUnknown;
    double depth = kUnknown;  // where DP is not the caller's depth
  };

  void parse(std::string_view format);
  bool has(Key key) const { return (present_ >> key & 1U) != 0; }
  double number(int key) const { return Values(values_[key]).take_amount(); }
  void interpret(const AlleleChoice& allele, SampleCall& call) const;
  double stated_vaf(const AlleleChoice& allele) const;
  Counts count_reads(const AlleleChoice& allele) const;
  Counts other_reads(const AlleleChoice& allele, Counts counts) const;
  Counts listed_reads(Key alts, Key ref, const AlleleChoice& allele) const;
  Counts strelka_reads(const AlleleChoice& allele) const;
  Counts caveman_reads(const AlleleChoice& allele) const;

  std::string text_;
  std::vector<Key> keys_;  // up to the last one that is read
  std::uint64_t present_ = 0;
  std::array<Values, kOther + 1> values_;
};

}  // namespace sigsift
