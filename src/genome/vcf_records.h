// The records of a VCF and of a BCF, one at a time and in the same form.
#pragma once

#include <htslib/vcf.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "genome/text_file.h"
#include "genome/vcf.h"

namespace sigsift {

// The current record. Its views stay valid until the next is read.
struct VcfRecord {
  std::string_view contig;
  std::int32_t position = 0;
  std::string_view ref;
  std::string_view alts;  // joined by commas
  std::string_view filter = ".";
  VcfInfo info;
  VcfFormat format;
  // If VcfPlan::is_cohort(), the sample columns that say more than 0/0. Only those can be read.
  std::vector<int> filled_columns;
  std::map<std::string, double, std::less<>> contig_lengths;  // from the header

  void declare(std::string_view header_line);
};

class TextRecords {
 public:
  TextRecords(TextFile& file, const VcfPlan& plan)
      : file_(file), plan_(plan), columns_(plan.sample_columns) {}

  bool next(VcfRecord& record);
  TextColumn column(int index) const { return {columns_[index]}; }

 private:
  void split(std::string_view line, VcfRecord& record);
  void split_cohort(std::string_view columns, VcfRecord& record);
  void check_last_line(std::string_view line) const;

  TextFile& file_;
  const VcfPlan& plan_;
  std::string column_names_;
  std::vector<std::string_view> columns_;
};

class BcfRecords {
 public:
  // One sample's values of each FORMAT field in turn.
  struct Column {
    const bcf_fmt_t* field;
    std::ptrdiff_t sample;

    Values take() {
      const bcf_fmt_t& taken = *field++;
      return {taken.p + sample * taken.size, taken.n, taken.type};
    }
  };

  BcfRecords(std::string path, const VcfPlan& plan, Executor& executor);

  std::string header_text() const;
  bool next(VcfRecord& record);
  Column column(int index) const { return {stored_->d.fmt, index}; }

 private:
  const char* name_of(int id) const { return bcf_hdr_int2id(header_, BCF_DT_ID, id); }
  void read_samples(VcfRecord& record);

  std::string path_;
  const VcfPlan& plan_;
  Executor& executor_;
  std::unique_ptr<htsFile, int (*)(htsFile*)> file_;
  std::unique_ptr<bcf_hdr_t, void (*)(bcf_hdr_t*)> header_;
  std::unique_ptr<bcf1_t, void (*)(bcf1_t*)> stored_;
  std::uint64_t records_read_ = 0;
  std::string alts_, filter_, format_;
};

}  // namespace sigsift
