#include "genome/evidence.h"

#include <htslib/vcf.h>

#include <map>
#include <set>

namespace sigsift {

void GenotypeField::parse(Values field) {
  const std::string_view text = field.text();
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/' || text[at] == '|') add_separator(text[at] == '|');
    if (!is_digit(text[at])) continue;
    int number = text[at] - '0';
    while (at + 1 < text.size() && is_digit(text[at + 1])) {
      number = std::min(10 * number + (text[++at] - '0'), 1 << 24);
    }
    add(number);
  }
  for (bool is_first = true; !field.is_text() && !field.empty(); is_first = false) {
    const auto code = static_cast<int>(std::fmin(std::fmax(field.take().amount(), 0), 1 << 24));
    if (!is_first) add_separator(bcf_gt_is_phased(code));
    if (!bcf_gt_is_missing(code)) add(bcf_gt_allele(code));
  }
}

Phase GenotypeField::phase(Values set) const {
  if (!is_phased()) return {};
  Phase phase{0, carriers_};
  for (const char digit : set.to_string()) {
    if (!is_digit(digit)) break;
    phase.set = 10 * phase.set + (digit - '0');
  }
  return phase;
}

// The words are those of MAF, ICGC, VarScan, VarDict and DRAGEN.
Verdict parse_status(std::string_view word) {
  static const std::map<std::string, Verdict> kWords = {
      {"somatic", Verdict::kMarked},
      {"none", Verdict::kUnmarked},
      {"reference", Verdict::kNotSomatic},
      {"indelfilter", Verdict::kNotSomatic},
      {"samplespecific", Verdict::kNotSomatic},
      {"posttranscriptionalmodification", Verdict::kRnaEdit},
      {"germline", Verdict::kGermline},
      {"germlinedb", Verdict::kGermline},
      {"germlineproxi", Verdict::kGermline},
      {"afdiff", Verdict::kGermline},
      {"loh", Verdict::kGermline},
      {"likelyloh", Verdict::kGermline},
      {"strongloh", Verdict::kGermline},
      {"deletion", Verdict::kGermline},
      {"invalid", Verdict::kRefuted},
      {"wildtype", Verdict::kRefuted},
      {"redacted", Verdict::kRefuted},
      {"testedandnotverified", Verdict::kRefuted},
      {"testedandnotvalidated", Verdict::kRefuted},
      {"testedandfoundtobefalse", Verdict::kRefuted}};
  const auto found = kWords.find(letters_of(word));
  return found == kWords.end() ? Verdict::kNone : found->second;
}

Verdict parse_status_code(double code) {
  if (code == 0) return Verdict::kNotSomatic;
  if (code == 1 || code == 3) return Verdict::kGermline;
  return code == 4 ? Verdict::kRnaEdit : Verdict::kNone;
}

// Digits are ignored, since annotators put the database's version into the name. So
// "genomesaf" is the 1000 Genomes Project's.
bool names_population_frequency(std::string_view name) {
  static const std::set<std::string> kNames = {
      "gnomadaf",       "gnomadeaf",      "gnomadgaf",       "gnomadexomeaf",   "gnomadexomesaf",
      "gnomadexomeall", "gnomadgenomeaf", "gnomadgenomesaf", "gnomadgenomeall", "gnomadafpopmax",
      "gnomadafgrpmax", "afpopmax",       "afgrpmax",        "exacaf",          "exacall",
      "maxaf",          "popaf",          "populationaf",    "gndfreq",         "genomesaf"};
  return kNames.count(letters_of(name)) > 0;
}

}  // namespace sigsift
