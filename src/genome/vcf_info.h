// A VCF record's INFO: the caller's verdict, reads, population frequencies, and any other field.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "genome/vcf_format.h"

namespace sigsift {

class VcfInfo {
 public:
  struct Declaration {
    std::string number;
    std::string type;
  };

  // Takes what follows "##INFO=".
  void declare(std::string_view declaration);
  const Declaration* declaration(std::string_view key) const;

  // A record's fields are set() from text, or added one by one after clear().
  void set(std::string_view info) {
    clear();
    if (info.size() > 1) add_all(info);
  }
  void clear() {
    if (is_empty()) return;
    fields_.clear();
    allele_filters_ = strelka_bases_ = {};
    verdict_ = Verdict::kNone;
    needs_mark_ = true;
  }
  void add(std::string_view key, Values values);

  bool is_empty() const { return fields_.empty(); }
  Verdict verdict() const {
    return needs_mark_ ? std::max(verdict_, Verdict::kUnmarked) : verdict_;
  }
  // Mutect2's FILTER for one allele.
  std::string_view own_filter(const AlleleChoice& allele) const;
  // Strelka writes no GT, but names the normal's and the tumour's bases, as in SGT=TT->GT.
  Genotype strelka_genotype(const AlleleChoice& allele, bool of_tumour) const;
  // The tumour's reads. Most counts in INFO sum all columns, so they serve only if it `is_alone`.
  ReadSupport support(const AlleleChoice& allele, bool is_alone) const;
  // The largest of the frequencies that are annotated.
  double population(const AlleleChoice& allele);
  bool has_population() const { return has_population_; }
  // The allele's own item if the field has one for each; empty for a flag.
  std::optional<std::string> value(std::string_view key, const AlleleChoice& allele) const;

 private:
  void add_all(std::string_view info);
  std::optional<Values> find(std::string_view key) const;
  bool is_population_key(std::string_view key);
  double vep_population(std::string_view consequences, const AlleleChoice& allele) const;

  std::map<std::string, Declaration, std::less<>> declarations_;
  std::map<std::string, bool, std::less<>> population_keys_;
  std::string vep_key_;
  std::vector<int> vep_frequencies_;  // places in each of VEP's consequences
  int vep_allele_number_ = -1;
  bool has_population_ = false;

  std::vector<std::pair<std::string_view, Values>> fields_;
  bool needs_mark_ = true;  // false if the record states a status, and so needs no flag SOMATIC
  Verdict verdict_ = Verdict::kNone;
  std::string_view allele_filters_, strelka_bases_;
};

// The value of `key` in a header's <ID=x,Description="a, b">, without its quotation marks.
std::string_view header_attribute(std::string_view attributes, std::string_view key);

}  // namespace sigsift
