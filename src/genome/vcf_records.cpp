#include "genome/vcf_records.h"

#include <algorithm>

#include "genome/scanner.h"

namespace sigsift {
namespace {

constexpr const char* kTooFewColumns =
    "has too few columns. Is the file truncated, or not tab-separated?";
constexpr int kFilterColumn = 7;  // counted from 1
constexpr int kInfoColumn = 8;

bool is_column_names(std::string_view line) {
  line.remove_prefix(line[0] == '#');
  return starts_with(line, "CHROM\t") || starts_with(line, "chrom\t") ||
         starts_with(line, "Chrom\t");
}

}  // namespace

void VcfRecord::declare(std::string_view header_line) {
  const std::string_view key = take_until(header_line, '=');
  if (key == "##INFO") info.declare(header_line);
  if (key == "##contig") {
    contig_lengths.emplace(header_attribute(header_line, "ID"),
                           parse_amount(header_attribute(header_line, "length")));
  }
}

bool TextRecords::next(VcfRecord& record) {
  for (std::string_view line; file_.next(line);) {
    if (line.empty() || (line[0] <= ' ' && line.find_first_not_of("\t ") == std::string::npos))
      continue;
    if (is_column_names(line)) {
      // Files that were joined end to end must have had the same samples.
      if (!column_names_.empty() && column_names_ != line) file_.fail("names other columns again.");
      column_names_ = line;
    } else if (line[0] == '#') {
      record.declare(line);
    } else {
      if (file_.is_unterminated()) check_last_line(line);
      split(line, record);
      return true;
    }
  }
  return false;
}

[[gnu::always_inline]] inline void TextRecords::split(std::string_view line, VcfRecord& record) {
  const char* start = line.data();
  const char* const end = start + line.size();
  Scanner<2> scanner(start, {'\t', '\n'});
  const auto take_column = [&]() __attribute__((always_inline)) {
    if (start >= end) file_.fail(kTooFewColumns);
    const std::string_view column(start, std::min(scanner.next(), end) - start);
    start += column.size() + 1;
    return column;
  };
  record.contig = take_column();
  record.position = scan_count(take_column());
  if (record.position < 0) file_.fail("has a POS that is not a whole number below 2^31.");
  take_column();
  record.ref = take_column();
  record.alts = take_column();
  if (plan_.fixed_columns < kFilterColumn) return;
  take_column();
  record.filter = take_column();
  if (plan_.fixed_columns < kInfoColumn) return;
  record.info.set(start < end ? take_column() : "");
  if (!plan_.reads_samples()) return;
  record.format.set(take_column());
  if (plan_.is_cohort())
    return split_cohort(line.substr(std::min(start, end) - line.data()), record);
  for (std::string_view& column : columns_) column = take_column();
}

void TextRecords::split_cohort(std::string_view columns, VcfRecord& record) {
  static constexpr std::string_view kEmptyStretch = "0/0\t0/0\t0/0\t0/0\t0/0\t0/0\t0/0\t0/0\t";
  constexpr int kStretchColumns = kEmptyStretch.size() / 4;
  record.filled_columns.clear();
  for (int column = 0; column < plan_.sample_columns; ++column) {
    while (column + kStretchColumns < plan_.sample_columns && starts_with(columns, kEmptyStretch)) {
      columns.remove_prefix(kEmptyStretch.size());
      column += kStretchColumns;
    }
    if (columns.empty()) file_.fail(kTooFewColumns);
    columns_[column] = take_until(columns, '\t');
    if (columns_[column] != "0/0") record.filled_columns.push_back(column);
  }
}

// The last line end may be missing because an editor left it off, or because the file was cut. A
// whole record has every column, and its last column has as many parts as in the record before.
void TextRecords::check_last_line(std::string_view line) const {
  const auto parts = [](std::string_view text) {
    text.remove_prefix(text.rfind('\t') + 1);
    return std::count_if(text.begin(), text.end(),
                         [](char c) { return c == ':' || c == ';' || c == '/' || c == '|'; });
  };
  const std::string& before = file_.last_whole_line();
  const auto columns = std::count(line.begin(), line.end(), '\t') + 1;
  const bool ends_cleanly = std::string_view("\t:;/|,=").find(line.back()) == std::string::npos;
  const bool as_full = columns < kInfoColumn || parts(line) >= parts(before) ||
                       starts_with(before, "#") || line.substr(line.size() - 2) == "\t.";
  if (columns < plan_.fixed_columns + plan_.sample_columns || !ends_cleanly || !as_full) {
    file_.fail("looks cut short, so the file is truncated. If it is whole, add a line end.");
  }
}

}  // namespace sigsift
