#include <algorithm>
#include <array>

#include "genome/vcf_records.h"

namespace sigsift {
namespace {

constexpr std::array<std::string_view, 9> kFixedNames = {"CHROM", "POS",    "ID",   "REF",   "ALT",
                                                         "QUAL",  "FILTER", "INFO", "FORMAT"};
constexpr std::size_t kBareColumns = 5;
constexpr int kRecordsToInspect = 20;

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of("\t ") + 1);
}

std::vector<std::string_view> split_columns(std::string_view line) {
  std::vector<std::string_view> columns;
  for (line = trim_end(line); !line.empty();) columns.push_back(take_until(line, '\t'));
  return columns;
}

bool names_fixed_columns(const std::vector<std::string_view>& names) {
  const std::size_t count = std::min(names.size(), kFixedNames.size());
  return count >= kBareColumns &&
         std::equal(names.begin(), names.begin() + count, kFixedNames.begin(), same_letters);
}

bool consists_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

bool looks_like_sample(std::string_view value, std::string_view format) {
  const auto colons = [](std::string_view text) {
    return std::count(text.begin(), text.end(), ':');
  };
  if (colons(format) > 0 && colons(value) == colons(format)) return true;
  if (take_until(format, ':') != "GT") return colons(value) > 0 || format.empty();
  const std::string_view genotype = take_until(value, ':');
  return consists_of(genotype, "0123456789./|") &&
         (genotype.size() == 1 || genotype.find_first_of("/|") != std::string_view::npos);
}

// Some pipelines append annotation columns to the samples'. Only their values tell them apart.
void drop_annotation_columns(TextFile& file, std::string_view line, VcfHeader& header) {
  std::vector<int> votes(header.samples.size());
  std::ptrdiff_t widest = 0;
  int records = 0;
  do {
    widest = std::max(widest, std::count(line.begin(), line.end(), '\t') + 1);
    const auto columns = split_columns(line);
    if (columns.size() <= kFixedNames.size()) continue;
    for (std::size_t sample = 0; sample < votes.size(); ++sample) {
      const std::size_t column = kFixedNames.size() + sample;
      const std::string_view value = column < columns.size() ? columns[column] : "";
      if (value != ".") votes[sample] += looks_like_sample(value, columns[8]) ? 1 : -1;
    }
  } while (++records < kRecordsToInspect && file.next(line) && !file.is_unterminated());
  const auto first = std::find_if(votes.begin(), votes.end(), [](int vote) { return vote < 0; });
  const bool samples_follow = std::any_of(first, votes.end(), [](int vote) { return vote > 0; });
  // Columns that the records lack altogether are left for the reader to report.
  const std::ptrdiff_t samples = first - votes.begin();
  if (!samples_follow && widest > header.fixed_columns + samples) header.samples.resize(samples);
}

void read_roles(std::string_view key, std::string_view value, VcfHeader& header) {
  if (key == "##tumor_sample") header.tumours.emplace_back(value);
  if (key == "##normal_sample") header.normals.emplace_back(value);
  if (key == "##SAMPLE") {
    const std::string_view genome = header_attribute(value, "Genomes");
    if (genome == "Tumor") header.tumours.emplace_back(header_attribute(value, "ID"));
    if (genome == "Germline") header.normals.emplace_back(header_attribute(value, "ID"));
  }
  if (key == "##PEDIGREE" && !header_attribute(value, "Original").empty()) {
    // VCF 4.3 has ID where 4.2 has Derived.
    const std::string_view derived = header_attribute(value, "Derived");
    header.derived.emplace_back(derived.empty() ? header_attribute(value, "ID") : derived);
    header.originals.emplace_back(header_attribute(value, "Original"));
  }
  constexpr std::string_view kDragenTumour = "--RGSM-tumor";
  if (key == "##DRAGENCommandLine" && value.find(kDragenTumour) != std::string_view::npos) {
    value.remove_prefix(
        std::min(value.find(kDragenTumour) + kDragenTumour.size() + 1, value.size()));
    header.tumours.emplace_back(value.substr(0, value.find_first_of(" \"")));
  }
}

}  // namespace

VcfHeader read_vcf_header(const std::string& path, bool named_vcf, Executor& executor) {
  TextFile file(path, executor);
  VcfHeader header;
  bool declared = false;
  bool has_record = false;
  bool was_filtered = false;
  const std::string bcf_header = file.is_bcf() ? BcfRecords(path, {}, executor).header_text() : "";
  std::string_view line, bcf_lines = bcf_header;
  while (file.is_bcf() ? !(line = take_until(bcf_lines, '\n')).empty() : file.next(line)) {
    line = trim_end(line);
    if (line.empty()) continue;
    if (starts_with(line, "##")) {
      const std::string_view key = take_until(line, '=');
      if (key == "##fileformat") declared = starts_with(line, "VCF");
      if (key == "##filtering_status") {
        // Mutect2's warning, which FilterMutectCalls replaces.
        const bool warns = line.find("unfiltered") != std::string_view::npos;
        was_filtered |= !warns;
        header.is_unfiltered = warns && !was_filtered;
      }
      read_roles(key, line, header);
      continue;
    }
    const bool commented = line[0] == '#';
    const auto names = split_columns(line.substr(commented));
    if (!header.is_vcf && names_fixed_columns(names)) {
      if (file.is_unterminated()) file.fail("has no line end, so the file may be truncated.");
      header.is_vcf = true;
      header.fixed_columns = static_cast<int>(std::min(names.size(), kFixedNames.size()));
      header.samples.assign(names.begin() + header.fixed_columns, names.end());
    } else if (!commented) {
      has_record = true;
      break;
    }
  }
  if (!has_record) {
    if (declared && !header.is_vcf) file.fail("is the last, and there is no #CHROM line.");
    return header;
  }

  const auto columns = split_columns(line);
  const int count = static_cast<int>(std::min(columns.size(), kFixedNames.size()));
  if (!header.is_vcf) {
    header.is_vcf = (named_vcf || declared) && columns.size() >= kBareColumns &&
                    consists_of(columns[1], "0123456789");
    if (header.is_vcf && columns.size() > kFixedNames.size() + 1) {
      file.fail("has several sample columns, but no #CHROM line names them.");
    }
    header.fixed_columns = count;
    if (columns.size() > kFixedNames.size()) header.samples = {"SAMPLE"};
  } else if (header.samples.size() > 1 && !file.is_unterminated()) {
    drop_annotation_columns(file, line, header);
  } else if (columns.size() == kBareColumns && !file.is_unterminated()) {
    header.fixed_columns = count;
  } else if (columns.size() == kFixedNames.size() - 1 && !file.is_unterminated()) {
    // The genotypes were cut away, and their names were left.
    header.fixed_columns = std::min(header.fixed_columns, count);
    header.samples.clear();
  }
  return header;
}

}  // namespace sigsift
