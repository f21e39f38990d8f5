// Fuzzes the readers of variants and genomes, and the classifier, under sanitizers.
// From the package's root, with clang and htslib's development files:
//   clang++ -std=c++17 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
//     -Isrc src/genome/*.cpp inst/scripts/fuzz-variants.cpp -lhts -o FOLDER/fuzz
//   cd FOLDER && ./fuzz -max_total_time=60 -max_len=2000 SEEDS
// An input is a genome (FASTA or 2bit), a "~", and a VCF or table.
#include <htslib/hts_log.h>

#include <cstdlib>
#include <fstream>
#include <numeric>

#include "genome/catalog.h"
#include "genome/classify.h"
#include "genome/contexts.h"
#include "genome/delimited.h"
#include "genome/fasta.h"
#include "genome/input_error.h"
#include "genome/two_bit.h"
#include "genome/vcf.h"

namespace {

using namespace sigsift;

struct Serial final : Executor {
  int threads() const override { return 1; }
  void for_each(std::size_t count, const Task& task) override {
    for (std::size_t index = 0; index < count; ++index) task(index, 0);
  }
  void checkpoint() override {}
  void expect(std::size_t) override {}
};

VcfPlan plan_for(const VcfHeader& header, bool by_genotype) {
  VcfPlan plan;
  plan.fixed_columns = header.fixed_columns;
  plan.sample_columns = static_cast<int>(header.samples.size());
  plan.kept_keys = {"AF"};
  if (by_genotype || plan.sample_columns == 1) {
    plan.tumours.resize(header.samples.size());
    std::iota(plan.tumours.begin(), plan.tumours.end(), 0);
  } else if (plan.sample_columns > 1) {
    plan.tumours = {1};
    plan.normals = {0};
  }
  plan.own_normals.assign(plan.tumours.size(), -1);
  plan.shared_records = by_genotype && !plan.tumours.empty();
  return plan;
}

// Aborts unless each allele is accounted for in each type.
void count(const VariantSet& set, const Genome& genome, bool split, Executor& executor) {
  const int samples = set.no_sample();
  CatalogInput input{{&set}, {std::vector<int>(samples)}, {{}}, &genome, {}};
  std::iota(input.samples[0].begin(), input.samples[0].end(), 0);
  for (std::size_t contig = 0; contig < set.contigs().size(); ++contig) {
    input.contigs[0].push_back(contig < genome.contigs.size() ? static_cast<int>(contig) : -1);
  }
  const ContigAnnotation annotation{Intervals({{0, 20}, {25, 900}}), Intervals({{3, 15}}),
                                    Intervals({{10, 30}})};
  input.annotations.assign(genome.contigs.size(), annotation);

  constexpr int kOutcomes = kReasonCodes.size() + 1;
  std::vector<std::vector<double>> storage;
  const auto matrix = [&](int rows) {
    return MatrixView<double>{storage.emplace_back(rows * samples).data(), rows, samples};
  };
  const std::vector<CatalogTarget> targets = {
      {Classifier::kSubstitution, 2, 0, matrix(1536), matrix(kOutcomes)},
      {Classifier::kSubstitution, 1, 2, matrix(192), matrix(kOutcomes)},
      {Classifier::kDoublet, 0, 0, matrix(78), matrix(kOutcomes)},
      {Classifier::kIndel, 1, 0, matrix(83), matrix(kOutcomes)}};
  count_catalogs(input, {split, split, {}}, targets, executor);
  for (const CatalogTarget& target : targets) {
    const double total = std::accumulate(target.alleles.data, target.alleles.column(samples), 0.0);
    if (total != static_cast<double>(set.variants.size())) std::abort();
  }
  if (set.variants.size() == 1) count_contexts(genome, input.annotations, true, executor);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view input(data, size);
  const std::size_t divide = input.find('~');
  if (divide == std::string_view::npos) return 0;
  std::ofstream("genome", std::ios::binary) << input.substr(0, divide);
  std::ofstream("variants", std::ios::binary) << input.substr(divide + 1);
  hts_set_log_level(HTS_LOG_OFF);
  Serial executor;
  try {
    const Genome genome =
        input[0] == '>' ? index_fasta("genome", "copy", executor) : index_two_bit("genome");
    for (const ContigEntry& contig : genome.contigs) {
      if (contig.length > 1 << 20) return 0;
    }
    SplitOptions table;
    table.separator = "\t, "[size % 3];
    split_text("variants", table, executor);
    const VcfHeader header = read_vcf_header("variants", true, executor);
    if (!header.is_vcf) return 0;
    const VcfPlan plan = plan_for(header, size % 2 == 0);
    VariantSet set(std::max<int>(static_cast<int>(plan.tumours.size()), 1), true);
    read_vcf("variants", plan, {false, {"low"}, kUnknown, kUnknown, kUnknown, 0.01}, executor, set);
    count(set, genome, size % 3 == 0, executor);
  } catch (const InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
