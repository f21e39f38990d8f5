#include <htslib/kstring.h>

#include <utility>

#include "genome/input_error.h"
#include "genome/vcf_records.h"

namespace sigsift {
namespace {

// The names of items `first` to `end` - 1, or "." if there are none. `joined` holds the result.
template <class Name>
std::string_view join(int first, int end, char separator, const Name& name, std::string& joined) {
  if (end - first <= 1) return end > first ? name(first) : ".";
  joined = name(first);
  while (++first < end) (joined += separator) += name(first);
  return joined;
}

}  // namespace

BcfRecords::BcfRecords(std::string path, const VcfPlan& plan, Executor& executor)
    : path_(std::move(path)),
      plan_(plan),
      executor_(executor),
      file_(hts_open(path_.c_str(), "r"), hts_close),
      header_(file_ ? bcf_hdr_read(file_.get()) : nullptr, bcf_hdr_destroy),
      stored_(bcf_init(), bcf_destroy) {
  if (!header_) throw InputError(path_, kDamaged);
}

std::string BcfRecords::header_text() const {
  kstring_t text = KS_INITIALIZE;
  const std::unique_ptr<kstring_t, void (*)(kstring_t*)> owner(&text, ks_free);
  if (bcf_hdr_format(header_.get(), 0, &text) < 0) throw InputError(path_, kDamaged);
  return {text.s, text.l};
}

bool BcfRecords::next(VcfRecord& record) {
  if (++records_read_ % 1024 == 0) executor_.checkpoint();
  bcf1_t& stored = *stored_;
  const int status = bcf_read(file_.get(), header_.get(), &stored);
  if (status == -1 && stored.errcode == 0) return false;
  if (status < 0 || stored.n_allele == 0 ||
      static_cast<int>(stored.n_sample) != plan_.sample_columns ||
      bcf_unpack(&stored, plan_.reads_samples() ? BCF_UN_ALL : BCF_UN_SHR) < 0) {
    throw InputError(path_, kDamaged);
  }
  const bcf_dec_t& fields = stored.d;
  record.contig = bcf_hdr_id2name(header_.get(), stored.rid);
  record.position = static_cast<std::int32_t>(stored.pos + 1);
  record.ref = fields.allele[0];
  record.alts = join(
      1, stored.n_allele, ',', [&](int at) { return fields.allele[at]; }, alts_);
  record.filter = join(
      0, fields.n_flt, ';', [&](int at) { return name_of(fields.flt[at]); }, filter_);
  record.info.clear();
  for (unsigned at = 0; at < stored.n_info; ++at) {
    const bcf_info_t& field = fields.info[at];
    record.info.add(name_of(field.key), {field.vptr, field.len, field.type});
  }
  if (plan_.reads_samples()) read_samples(record);
  return true;
}

void BcfRecords::read_samples(VcfRecord& record) {
  const bcf_fmt_t* fields = stored_->d.fmt;
  const auto key = [&](int at) { return name_of(fields[at].id); };
  const std::string_view format = join(0, stored_->n_fmt, ':', key, format_);
  record.format.set(format);
  if (!plan_.is_cohort()) return;
  const bool is_bare = format == "GT" && fields->type == BCF_BT_INT8 && fields->n == 2;
  constexpr int kReference = bcf_gt_unphased(0);
  record.filled_columns.clear();
  for (int sample = 0; sample < plan_.sample_columns; ++sample) {
    const std::ptrdiff_t at = std::ptrdiff_t{2} * sample;
    if (is_bare && fields->p[at] == kReference && fields->p[at + 1] == kReference) continue;
    record.filled_columns.push_back(sample);
  }
}

}  // namespace sigsift
