// Reads variants from the rows of a table.
#pragma once

#include "genome/somatic_rule.h"
#include "genome/vcf_info.h"

namespace sigsift {

// Text is empty, and a number unknown, where the table has none.
struct VariantRow {
  AlleleEvidence allele;       // whose `alt` may list several
  std::string_view other_alt;  // a MAF's Tumor_Seq_Allele1
  SampleCall call;             // with a negative `sample` if the row holds no variant
  // Some tables carry fields of the VCF that they were made from.
  std::string_view genotype, info, format, column;
  bool has_status = false;  // in a column, beside which INFO need not say SOMATIC
};

class RowReader {
 public:
  RowReader(const VariantFilters& filters, VariantSet& out)
      : rule_(filters, false, out), out_(out) {}

  // `fill(index, row)` sets every field of the row.
  template <class Filler>
  void read(int count, const Filler& fill) {
    out_.variants.reserve(count);
    out_.rows.reserve(count);
    VariantRow row;
    do {
      rule_.start();
      for (int index = 0; index < count && !rule_.must_restart(); ++index) {
        fill(index, row);
        if (row.call.sample >= 0) read_row(row);
        while (out_.rows.size() < out_.variants.size()) out_.rows.push_back(index + 1);
      }
    } while (rule_.must_restart());
  }

 private:
  void spell_as_vcf(VariantRow& row);
  void read_row(VariantRow& row);
  void read_call(const VariantRow& row, const AlleleChoice& allele, SampleCall& call);

  SomaticRule rule_;
  VariantSet& out_;
  VcfInfo info_;
  VcfFormat format_;
  std::string indel_;
  std::vector<SampleCall> calls_{1};
};

}  // namespace sigsift
