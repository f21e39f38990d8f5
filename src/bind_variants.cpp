#include <Rcpp.h>

#include <map>
#include <tuple>

#include "genome/variant_rows.h"
#include "genome/vcf.h"
#include "r_executor.h"
#include "r_text.h"
#include "r_variants.h"

namespace {

using sigsift::kUnknown;
using sigsift::r_number;
using sigsift::r_string;
using sigsift::r_strings;
using sigsift::text_of;
using sigsift::VariantSet;
using sigsift::VariantSetPointer;

// `options` comes from reading_options() in R.
sigsift::VariantFilters core_filters(const Rcpp::List& options) {
  sigsift::VariantFilters filters;
  const SEXP admit = options["admit"];
  if (Rf_isLogical(admit)) {
    filters.admit_all = Rcpp::as<bool>(admit);
  } else {
    filters.admitted = Rcpp::as<std::vector<std::string>>(admit);
  }
  const auto limit = [&](const char* name) {
    return Rf_isNull(options[name]) ? kUnknown : Rcpp::as<double>(options[name]);
  };
  filters.min_vaf = limit("min_vaf");
  filters.min_depth = limit("min_depth");
  filters.min_reads = limit("min_reads");
  filters.max_population = limit("max_population");
  return filters;
}

// Samples count from 1, and the number after the last stands for no sample.
Rcpp::List describe(const VariantSetPointer& set) {
  std::vector<int> samples;
  std::vector<std::string> reasons;
  std::vector<double> alleles;
  for (const sigsift::DroppedAlleles& dropped : set->dropped()) {
    samples.push_back(dropped.sample + 1);
    reasons.push_back(dropped.reason);
    alleles.push_back(static_cast<double>(dropped.alleles));
  }
  const auto lacking = [&](VariantSet::Measure measure) {
    Rcpp::LogicalVector lacks(set->no_sample());
    for (int sample = 0; sample < lacks.size(); ++sample)
      lacks[sample] = set->lacks(sample, measure);
    return lacks;
  };
  return Rcpp::List::create(
      Rcpp::_["pointer"] = set, Rcpp::_["contigs"] = r_strings(set->contigs()),
      Rcpp::_["read"] = Rcpp::NumericVector(set->read().begin(), set->read().end()),
      Rcpp::_["dropped_sample"] = samples, Rcpp::_["dropped_reason"] = r_strings(reasons),
      Rcpp::_["dropped_alleles"] = alleles,
      Rcpp::_["lacks"] = Rcpp::List::create(Rcpp::_["min_vaf"] = lacking(VariantSet::kVaf),
                                            Rcpp::_["min_depth"] = lacking(VariantSet::kDepth),
                                            Rcpp::_["min_reads"] = lacking(VariantSet::kReads)));
}

Rcpp::List describe(const sigsift::VcfFacts& facts) {
  Rcpp::List fields;
  for (const sigsift::KeptField& field : facts.kept) {
    Rcpp::CharacterVector values(field.values.size());
    for (R_xlen_t row = 0; row < values.size(); ++row) {
      const auto& value = field.values[row];
      SET_STRING_ELT(values, row, value ? r_string(*value) : NA_STRING);
    }
    const auto declared = field.declaration.value_or(sigsift::VcfInfo::Declaration());
    fields.push_back(
        Rcpp::List::create(Rcpp::_["values"] = values, Rcpp::_["type"] = declared.type,
                           Rcpp::_["number"] = declared.number,
                           Rcpp::_["exists"] = field.is_seen || field.declaration.has_value()));
  }
  return Rcpp::List::create(Rcpp::_["contig_lengths"] = facts.contig_lengths,
                            Rcpp::_["fields"] = fields,
                            Rcpp::_["has_population"] = facts.has_population,
                            Rcpp::_["informative"] = facts.calls_are_informative,
                            Rcpp::_["ignored_genotypes"] = facts.ignored_genotypes);
}

// A column of a table from as_coded() in R. An absent one is empty in every row.
class CodedColumn {
 public:
  CodedColumn(const Rcpp::List& table, const char* name) {
    if (!table.containsElementNamed(name) || Rf_xlength(table[name]) == 0) return;
    const SEXP column = table[name];
    codes_ = INTEGER(column);
    const SEXP levels = Rf_getAttrib(column, R_LevelsSymbol);
    for (R_xlen_t level = 0; level < Rf_xlength(levels); ++level) {
      texts_.push_back(text_of(STRING_ELT(levels, level)));
    }
  }
  std::string_view operator[](int row) const {
    return codes_ == nullptr ? std::string_view() : texts_[codes_[row] - 1];
  }

 private:
  const int* codes_ = nullptr;
  std::vector<std::string_view> texts_;
};

class NumberColumn {
 public:
  NumberColumn(const Rcpp::List& table, const char* name) {
    if (table.containsElementNamed(name) && !Rf_isNull(table[name])) values_ = table[name];
    size_ = values_.size();
  }
  double operator[](int row) const { return row < size_ ? values_.begin()[row] : kUnknown; }

 private:
  Rcpp::NumericVector values_;
  R_xlen_t size_;
};

// Such as "1500:0|1", for a phase set and the haplotypes that have the allele.
std::string phase_text(sigsift::Phase phase) {
  std::string text = std::to_string(phase.set);
  for (int haplotype = 0; haplotype < 2 || phase.haplotypes >> haplotype != 0; ++haplotype) {
    text += haplotype == 0 ? ':' : '|';
    text += (phase.haplotypes >> haplotype & 1) != 0 ? '1' : '0';
  }
  return text;
}

sigsift::Phase parse_phase(std::string_view text) {
  const sigsift::Values set(sigsift::take_until(text, ':'));
  return sigsift::GenotypeField(sigsift::Values(text), 1).phase(set);
}

// NULL unless some phase set has alleles on different haplotypes, since only then does phase
// matter.
SEXP haplotype_column(const VariantSet& set) {
  std::map<std::tuple<int, int, std::uint32_t>, int> shared;
  bool differ = false;
  for (std::size_t row = 0; row < set.variants.size() && !differ; ++row) {
    const sigsift::Phase phase = set.phase(row);
    if (phase.haplotypes == 0) continue;
    const sigsift::Variant& variant = set.variants[row];
    int& haplotypes =
        shared.try_emplace({variant.sample, variant.contig, phase.set}, -1).first->second;
    differ = (haplotypes &= phase.haplotypes) == 0;
  }
  if (!differ) return R_NilValue;
  Rcpp::CharacterVector column(set.variants.size());
  for (R_xlen_t row = 0; row < column.size(); ++row) {
    const sigsift::Phase phase = set.phase(row);
    SET_STRING_ELT(column, row, phase.haplotypes == 0 ? NA_STRING : r_string(phase_text(phase)));
  }
  return column;
}

// NULL if no variant has the measure.
SEXP support_column(const VariantSet& set, double sigsift::ReadSupport::*measure) {
  Rcpp::NumericVector column(set.supports.size());
  std::transform(set.supports.begin(), set.supports.end(), column.begin(),
                 [&](const sigsift::ReadSupport& support) { return r_number(support.*measure); });
  return Rcpp::is_true(Rcpp::all(Rcpp::is_na(column))) ? R_NilValue : SEXP(column);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List vcf_headers_cpp(const std::vector<std::string>& paths, const std::vector<int>& named_vcf,
                           const Rcpp::List& run) {
  const sigsift::QuietHtslib quiet;
  sigsift::RExecutor executor(run);
  std::vector<sigsift::VcfHeader> headers(paths.size());
  executor.for_each(paths.size(), [&](std::size_t file, int) {
    headers[file] = sigsift::read_vcf_header(paths[file], named_vcf[file] != 0, executor);
  });
  Rcpp::List out(paths.size());
  for (R_xlen_t file = 0; file < out.size(); ++file) {
    const sigsift::VcfHeader& header = headers[file];
    if (!header.is_vcf) continue;
    out[file] = Rcpp::List::create(Rcpp::_["fixed_columns"] = header.fixed_columns,
                                   Rcpp::_["columns"] = r_strings(header.samples),
                                   Rcpp::_["tumours"] = r_strings(header.tumours),
                                   Rcpp::_["normals"] = r_strings(header.normals),
                                   Rcpp::_["derived"] = r_strings(header.derived),
                                   Rcpp::_["originals"] = r_strings(header.originals),
                                   Rcpp::_["is_unfiltered"] = header.is_unfiltered);
  }
  return out;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List read_vcfs_cpp(const std::vector<std::string>& paths, const Rcpp::List& plans,
                         const Rcpp::List& options, const Rcpp::List& run) {
  const sigsift::QuietHtslib quiet;
  sigsift::RExecutor executor(run);
  const sigsift::VariantFilters filters = core_filters(options);
  const bool keeps_support = options["keeps_support"];
  std::vector<sigsift::VcfPlan> core_plans;
  std::vector<std::unique_ptr<VariantSet>> sets;
  for (const Rcpp::List plan : plans) {
    const auto columns = [&](const char* name) { return Rcpp::as<std::vector<int>>(plan[name]); };
    core_plans.push_back({plan["fixed_columns"], plan["sample_columns"], columns("tumours"),
                          columns("normals"), columns("own_normals"), plan["shared_records"],
                          plan["has_unread_tumours"],
                          Rcpp::as<std::vector<std::string>>(plan["kept_keys"])});
    const int tumours = static_cast<int>(core_plans.back().tumours.size());
    sets.push_back(std::make_unique<VariantSet>(std::max(tumours, 1), keeps_support));
  }
  std::vector<sigsift::VcfFacts> facts(paths.size());
  executor.for_each(paths.size(), [&](std::size_t file, int) {
    facts[file] = sigsift::read_vcf(paths[file], core_plans[file], filters, executor, *sets[file]);
  });
  Rcpp::List out(paths.size());
  for (R_xlen_t file = 0; file < out.size(); ++file) {
    Rcpp::List set = describe(VariantSetPointer(sets[file].release()));
    set["facts"] = describe(facts[file]);
    out[file] = set;
  }
  return out;
}

// `table` has the columns of standard_columns() in R, with `sample` numbered from 1, and NA
// for a row that holds no variant.
// [[Rcpp::export(rng = false)]]
Rcpp::List read_rows_cpp(const Rcpp::List& table, int samples, const Rcpp::List& options) {
  const Rcpp::IntegerVector sample = table["sample"], position = table["pos"];
  const CodedColumn chrom(table, "chrom"), ref(table, "ref"), alt(table, "alt"),
      other_alt(table, "other_alt"), filter(table, "filter"), haplotype(table, "haplotype"),
      genotype(table, "genotype"), info(table, "info"), format(table, "format"),
      column(table, "column");
  const NumberColumn vaf(table, "vaf"), depth(table, "depth"), reads(table, "reads"),
      ref_reads(table, "ref_reads"), population(table, "population"), verdict(table, "verdict");
  const auto fill = [&](int index, sigsift::VariantRow& row) {
    row.allele.contig = chrom[index];
    row.allele.position = position.begin()[index];
    row.allele.ref = ref[index];
    row.allele.alt = alt[index];
    row.allele.filter = filter[index].empty() ? "." : filter[index];
    row.has_status = sigsift::has_value(verdict[index]);
    row.allele.verdict = sigsift::Verdict(row.has_status ? static_cast<int>(verdict[index]) : 0);
    row.allele.population = population[index];
    row.other_alt = other_alt[index];
    row.genotype = genotype[index];
    row.info = info[index];
    row.format = format[index];
    row.column = column[index];
    row.call.sample = std::max(sample.begin()[index], 0) - 1;  // NA is negative
    row.call.support = sigsift::read_support(vaf[index], depth[index], reads[index],
                                             reads[index] + ref_reads[index]);
    row.call.phase = haplotype[index].empty() ? sigsift::Phase() : parse_phase(haplotype[index]);
  };
  const VariantSetPointer set(new VariantSet(samples, options["keeps_support"]));
  const sigsift::VariantFilters filters = core_filters(options);
  sigsift::RowReader(filters, *set).read(static_cast<int>(sample.size()), fill);
  return describe(set);
}

// For the column `verdict` of read_rows_cpp(), in which the largest of several holds.
// [[Rcpp::export(rng = false)]]
std::vector<int> status_verdicts_cpp(const std::vector<std::string>& words) {
  std::vector<int> verdicts(words.size());
  std::transform(words.begin(), words.end(), verdicts.begin(), [](const std::string& word) {
    return static_cast<int>(sigsift::parse_status(word));
  });
  return verdicts;
}

// [[Rcpp::export(rng = false)]]
std::vector<bool> name_populations_cpp(const std::vector<std::string>& names) {
  std::vector<bool> found(names.size());
  std::transform(names.begin(), names.end(), found.begin(), sigsift::names_population_frequency);
  return found;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List variant_columns_cpp(SEXP pointer) {
  const VariantSet& set = *VariantSetPointer(pointer);
  const auto count = static_cast<R_xlen_t>(set.variants.size());
  sigsift::Dictionary spellings;
  const auto code_of = [&](std::string_view allele) {
    return spellings.index(allele.empty() ? "-" : allele);
  };
  Rcpp::IntegerVector sample(count), chrom(count), position(count), ref(count), alt(count);
  for (R_xlen_t row = 0; row < count; ++row) {
    const sigsift::Variant& variant = set.variants[row];
    const sigsift::Alleles alleles = set.alleles(variant.alleles);
    sample[row] = variant.sample + 1;
    chrom[row] = variant.contig;
    position[row] = variant.position;
    ref[row] = code_of(alleles.ref);
    alt[row] = code_of(alleles.alt);
  }
  chrom = sigsift::coded_text(chrom, r_strings(set.contigs()));
  ref = sigsift::coded_text(ref, r_strings(spellings));
  alt = sigsift::coded_text(alt, r_strings(spellings));
  using Support = sigsift::ReadSupport;
  const Rcpp::RObject vaf(support_column(set, &Support::vaf)),
      depth(support_column(set, &Support::depth)), reads(support_column(set, &Support::reads)),
      haplotype(haplotype_column(set));
  return Rcpp::List::create(Rcpp::_["sample"] = sample, Rcpp::_["chrom"] = chrom,
                            Rcpp::_["pos"] = position, Rcpp::_["ref"] = ref, Rcpp::_["alt"] = alt,
                            Rcpp::_["vaf"] = vaf, Rcpp::_["depth"] = depth,
                            Rcpp::_["reads"] = reads, Rcpp::_["haplotype"] = haplotype);
}

// [[Rcpp::export(rng = false)]]
std::vector<int> variant_rows_cpp(SEXP pointer) { return VariantSetPointer(pointer)->rows; }

// R's collector cannot see how large the sets are, and would keep them for long.
// [[Rcpp::export(rng = false)]]
void release_variants_cpp(const Rcpp::List& sets) {
  for (const Rcpp::List set : sets) Rcpp::as<VariantSetPointer>(set["pointer"]).release();
}
