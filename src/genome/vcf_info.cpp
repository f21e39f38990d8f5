#include "genome/vcf_info.h"

#include "genome/bases.h"

namespace sigsift {
namespace {

// The largest of values that VEP has joined.
double largest_of(std::string_view values) {
  double largest = kUnknown;
  while (!values.empty()) largest = std::fmax(largest, parse_amount(take_until(values, '&')));
  return largest;
}

// VEP leaves out a first base that all the alleles share.
std::string_view vep_spelling(const AlleleChoice& allele) {
  bool shared = true;
  bool has_indel = false;
  for (std::string_view alts = allele.alts; !alts.empty();) {
    const std::string_view alt = take_until(alts, ',');
    shared &= alt == "*" || starts_with(alt, allele.ref.substr(0, 1));
    has_indel |= alt.size() != allele.ref.size();
  }
  if (!shared || !has_indel) return allele.alt;
  return allele.alt.size() > 1 ? allele.alt.substr(1) : "-";
}

}  // namespace

std::string_view header_attribute(std::string_view attributes, std::string_view key) {
  if (starts_with(attributes, "<")) attributes = attributes.substr(1, attributes.rfind('>') - 1);
  while (!attributes.empty()) {
    attributes.remove_prefix(std::min(attributes.find_first_not_of(", "), attributes.size()));
    const std::string_view name = take_until(attributes, '=');
    const bool quoted = starts_with(attributes, "\"");
    attributes.remove_prefix(quoted);
    const std::string_view value = take_until(attributes, quoted ? '"' : ',');
    if (name == key) return value;
  }
  return {};
}

void VcfInfo::declare(std::string_view declaration) {
  const std::string_view key = header_attribute(declaration, "ID");
  declarations_[std::string(key)] = {std::string(header_attribute(declaration, "Number")),
                                     std::string(header_attribute(declaration, "Type"))};
  has_population_ |= names_population_frequency(key);

  constexpr std::string_view kVepLayout = "Format: Allele|";
  std::string_view names = header_attribute(declaration, "Description");
  const std::size_t layout = names.find(kVepLayout);
  if (layout == std::string_view::npos || !vep_frequencies_.empty()) return;
  names.remove_prefix(layout + kVepLayout.size());
  vep_key_ = key;
  vep_allele_number_ = -1;
  for (int place = 1; !names.empty(); ++place) {
    const std::string_view name = take_until(names, '|');
    // Here AF is that of the 1000 Genomes Project.
    if (name == "AF" || names_population_frequency(name)) vep_frequencies_.push_back(place);
    if (name == "ALLELE_NUM") vep_allele_number_ = place;
  }
  has_population_ |= !vep_frequencies_.empty();
}

const VcfInfo::Declaration* VcfInfo::declaration(std::string_view key) const {
  const auto found = declarations_.find(key);
  return found == declarations_.end() ? nullptr : &found->second;
}

void VcfInfo::add_all(std::string_view info) {
  while (!info.empty()) {
    std::string_view values = take_until(info, ';');
    const std::string_view key = take_until(values, '=');
    add(key, Values(values));
  }
}

void VcfInfo::add(std::string_view key, Values values) {
  fields_.emplace_back(key, values);
  Verdict verdict = Verdict::kNone;
  if (key == "SOMATIC") {
    if (values.empty() || values.amount() == 1) verdict = Verdict::kMarked;
  } else if (key == "SS") {
    verdict = parse_status_code(values.amount());
    needs_mark_ &= values.amount() != 2;
  } else if (key == "STATUS" || key == "GermlineStatus") {
    // "Somatic" here says nothing of records without a status, which may be another caller's.
    const Verdict status = parse_status(values.text());
    if (status > Verdict::kMarked) verdict = status;
    needs_mark_ = false;
  } else if (key == "SVTYPE") {
    if (values.text() != ".") verdict = Verdict::kStructural;
  } else if (key == "AS_FilterStatus") {
    allele_filters_ = values.text();
  } else if (key == "SGT") {
    strelka_bases_ = values.text();
  }
  verdict_ = std::max(verdict_, verdict);
}

std::string_view VcfInfo::own_filter(const AlleleChoice& allele) const {
  // Tools that split a record leave the whole list in each part, where it tells nothing.
  if (count_items(allele_filters_, '|') != allele.count) return ".";
  std::string_view filter = item_at(allele_filters_, allele.number - 1, '|');
  // VariantAnnotation pads the list as if commas divided it.
  while (filter.size() > 2 && filter.substr(filter.size() - 2) == ",.") filter.remove_suffix(2);
  return filter == "SITE" ? "." : filter;
}

Genotype VcfInfo::strelka_genotype(const AlleleChoice& allele, bool of_tumour) const {
  const std::string_view bases = strelka_bases_;
  if (allele.count == 1 || allele.alt.size() != 1 || bases.size() != 6 ||
      bases.substr(2, 2) != "->") {
    return Genotype::kUnstated;
  }
  const std::size_t first = of_tumour ? 4 : 0;
  const Base base = to_base(allele.alt[0]);
  const bool found = to_base(bases[first]) == base || to_base(bases[first + 1]) == base;
  return found ? Genotype::kCarries : Genotype::kLacks;
}

ReadSupport VcfInfo::support(const AlleleChoice& allele, bool is_alone) const {
  const auto field = [&](std::string_view key) { return find(key).value_or(Values()); };
  const auto own = [&](std::string_view key) { return allele.pick(field(key)).amount(); };
  // PCAWG's consensus.
  double vaf = own("VAF");
  double reads = own("t_alt_count");
  double counted = reads + field("t_ref_count").amount();
  if (!is_alone) return read_support(vaf, kUnknown, reads, counted);
  if (!has_value(reads)) {
    // LoFreq and VarDict. Other callers' AF is a share of the genotypes, or of a population.
    counted = field("DP4").sum();
    reads = has_value(counted) ? dp4_reads(field("DP4"), allele) : own("VD");
    if (has_value(reads) && !has_value(vaf) && !find("AN")) vaf = own("AF");
  }
  return read_support(vaf, field("DP").amount(), reads, counted);
}

bool VcfInfo::is_population_key(std::string_view key) {
  auto found = population_keys_.find(key);
  if (found == population_keys_.end()) {
    found = population_keys_.emplace(key, names_population_frequency(key)).first;
  }
  return found->second;
}

double VcfInfo::population(const AlleleChoice& allele) {
  double largest = kUnknown;
  for (const auto& [key, values] : fields_) {
    if (key == vep_key_) largest = std::fmax(largest, vep_population(values.text(), allele));
    if (!is_population_key(key)) continue;
    has_population_ = true;
    const double value = allele.pick(values).amount();
    // Mutect2's POPAF is a negative logarithm, unlike its earlier POP_AF.
    largest = std::fmax(largest, key == "POPAF" ? std::pow(10.0, -value) : value);
  }
  return largest;
}

double VcfInfo::vep_population(std::string_view consequences, const AlleleChoice& allele) const {
  double largest = kUnknown;
  while (!consequences.empty()) {
    const std::string_view fields = take_until(consequences, ',');
    const auto field = [&](int place) { return item_at(fields, place, '|'); };
    const bool is_own =
        allele.count == 1 ||
        (vep_allele_number_ < 0 ? field(0) == vep_spelling(allele)
                                : parse_amount(field(vep_allele_number_)) == allele.number);
    if (!is_own) continue;
    for (const int place : vep_frequencies_) largest = std::fmax(largest, largest_of(field(place)));
  }
  return largest;
}

std::optional<std::string> VcfInfo::value(std::string_view key, const AlleleChoice& allele) const {
  const auto values = find(key);
  if (!values) return std::nullopt;
  const Declaration* declared = declaration(key);
  const bool by_allele =
      declared != nullptr && (declared->number == "A" || declared->number == "R");
  const Values own = by_allele ? allele.pick(*values) : Values();
  return (own.empty() ? *values : own).to_string();
}

std::optional<Values> VcfInfo::find(std::string_view key) const {
  for (const auto& [name, values] : fields_) {
    if (name == key) return values;
  }
  return std::nullopt;
}

}  // namespace sigsift
