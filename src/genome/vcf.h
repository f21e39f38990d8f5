// Reads the fields of a VCF or BCF that a catalog needs, and skips the rest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/executor.h"
#include "genome/somatic_rule.h"
#include "genome/vcf_info.h"

namespace sigsift {

struct VcfHeader {
  bool is_vcf = false;               // if not, the file may be a table
  bool is_unfiltered = false;        // the header says that the calls are
  int fixed_columns = 0;             // how many of CHROM to FORMAT the records have
  std::vector<std::string> samples;  // without annotation columns that follow them
  std::vector<std::string> tumours;  // that the header names as such
  std::vector<std::string> normals;
  std::vector<std::string> derived;    // from ##PEDIGREE,
  std::vector<std::string> originals;  // with the sample that each is derived from
};

// `named_vcf` lets a file without any header count as a VCF.
VcfHeader read_vcf_header(const std::string& path, bool named_vcf, Executor& executor);

// The role of each sample column. Columns count from 0.
struct VcfPlan {
  int fixed_columns = 0;
  int sample_columns = 0;
  std::vector<int> tumours;  // each is a sample; without any, one sample has every record
  std::vector<int> normals;
  std::vector<int> own_normals;        // for each tumour, an index into `normals`, or -1 for all
  bool shared_records = false;         // a tumour has only the alleles that its column shows
  bool has_unread_tumours = false;     // a record may be there for one of those alone
  std::vector<std::string> kept_keys;  // of INFO

  bool reads_samples() const { return !tumours.empty() || !normals.empty(); }
  // Each of several columns is a tumour, so nearly all of a record's genotypes are 0/0.
  bool is_cohort() const {
    return sample_columns > 1 && static_cast<int>(tumours.size()) == sample_columns;
  }
};

struct KeptField {
  std::optional<VcfInfo::Declaration> declaration;
  bool is_seen = false;
  std::vector<std::optional<std::string>> values;  // for each variant
};

// What a file tells besides its variants.
struct VcfFacts {
  std::vector<double> contig_lengths;  // for the set's contigs, where the header states them
  std::vector<KeptField> kept;
  bool has_population = false;
  bool calls_are_informative = false;
  bool ignored_genotypes = false;
};

VcfFacts read_vcf(const std::string& path, const VcfPlan& plan, const VariantFilters& filters,
                  Executor& executor, VariantSet& out);

}  // namespace sigsift
