#include "genome/variant_rows.h"

namespace sigsift {

inline void RowReader::spell_as_vcf(VariantRow& row) {
  std::string_view& ref = row.allele.ref;
  std::string_view& alt = row.allele.alt;
  if (!row.other_alt.empty() && (alt.empty() || same_letters(alt, ref))) alt = row.other_alt;
  // VarScan writes an indel as the bases that follow REF, with a sign.
  if (alt.size() > 1 && (alt[0] == '+' || alt[0] == '-') &&
      std::all_of(alt.begin() + 1, alt.end(), is_letter)) {
    const bool is_deletion = alt[0] == '-';
    alt = indel_.assign(ref).append(alt.substr(1));
    if (is_deletion) std::swap(ref, alt);
  }
}

inline void RowReader::read_call(const VariantRow& row, const AlleleChoice& allele,
                                 SampleCall& call) {
  call = row.call;
  if (!row.column.empty()) {
    format_.set(row.format);
    format_.read(TextColumn{row.column}, allele, call);
    if (row.call.support.is_stated()) call.support = row.call.support;
  } else if (!row.genotype.empty()) {
    call.genotype = GenotypeField(Values(row.genotype), allele.number).genotype();
    // A row with one of a record's several ALTs may still number it as the record did.
    if (allele.count == 1 && row.genotype.find_first_of("23456789") != std::string_view::npos) {
      call.genotype = Genotype::kCarries;
    }
  }
  if (!call.support.is_stated() && !row.info.empty()) call.support = info_.support(allele, false);
}

void RowReader::read_row(VariantRow& row) {
  spell_as_vcf(row);
  AlleleEvidence& evidence = row.allele;
  if (!row.info.empty()) {
    info_.set(row.info);
    const bool is_silent = row.has_status && info_.verdict() == Verdict::kUnmarked;
    if (!is_silent) evidence.verdict = std::max(evidence.verdict, info_.verdict());
  }
  for_each_alt(evidence.ref, evidence.alt, [&](const AlleleChoice& allele) {
    evidence.alt = allele.alt;
    evidence.own_filter = row.info.empty() ? "." : info_.own_filter(allele);
    read_call(row, allele, calls_[0]);
    rule_.judge(evidence, calls_);
  });
}

}  // namespace sigsift
