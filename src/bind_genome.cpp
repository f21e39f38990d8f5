#include <Rcpp.h>

#include "genome/catalog.h"
#include "genome/classify.h"
#include "genome/contexts.h"
#include "genome/fasta.h"
#include "genome/two_bit.h"
#include "r_executor.h"
#include "r_matrix.h"
#include "r_variants.h"

namespace {

using sigsift::ContigEntry;
using sigsift::Genome;

Genome core_genome(const Rcpp::List& genome) {
  Genome out;
  out.path = Rcpp::as<std::string>(genome["path"]);
  const std::string format = genome["format"];
  if (format == "bgzip") out.format = Genome::Format::kBgzipFasta;
  if (format == "2bit") out.format = Genome::Format::kTwoBit;
  out.contigs.resize(Rf_xlength(genome["name"]));
  const auto fill = [&](const char* name, std::int64_t ContigEntry::*field) {
    const Rcpp::NumericVector values = genome[name];
    for (R_xlen_t contig = 0; contig < values.size(); ++contig) {
      out.contigs[contig].*field = static_cast<std::int64_t>(values[contig]);
    }
  };
  fill("length", &ContigEntry::length);
  fill("offset", &ContigEntry::offset);
  fill("line_bases", &ContigEntry::line_bases);
  fill("line_bytes", &ContigEntry::line_bytes);
  return out;
}

Rcpp::List r_genome(const Genome& genome) {
  std::vector<std::string> names;
  names.reserve(genome.contigs.size());
  for (const ContigEntry& contig : genome.contigs) names.push_back(contig.name);
  const auto column = [&](std::int64_t ContigEntry::*field) {
    std::vector<double> values;
    values.reserve(genome.contigs.size());
    for (const ContigEntry& contig : genome.contigs) {
      values.push_back(static_cast<double>(contig.*field));
    }
    return values;
  };
  return Rcpp::List::create(
      Rcpp::_["path"] = genome.path,
      Rcpp::_["format"] = genome.format == Genome::Format::kTwoBit ? "2bit" : "fasta",
      Rcpp::_["name"] = names, Rcpp::_["length"] = column(&ContigEntry::length),
      Rcpp::_["offset"] = column(&ContigEntry::offset),
      Rcpp::_["line_bases"] = column(&ContigEntry::line_bases),
      Rcpp::_["line_bytes"] = column(&ContigEntry::line_bytes));
}

// `tracks` comes from annotation_tracks() in R.
std::vector<sigsift::ContigAnnotation> core_annotations(const Rcpp::List& tracks) {
  std::vector<sigsift::ContigAnnotation> out(Rcpp::as<int>(tracks["contigs"]));
  const auto fill = [&](const char* name, sigsift::Intervals sigsift::ContigAnnotation::*field) {
    if (Rf_isNull(tracks[name])) return;
    const Rcpp::List track = tracks[name];
    const Rcpp::IntegerVector contig = track["contig"], start = track["start"], end = track["end"];
    std::vector<std::vector<sigsift::Interval>> intervals(out.size());
    for (R_xlen_t row = 0; row < contig.size(); ++row) {
      intervals[contig[row] - 1].push_back({start[row] - std::int64_t{1}, end[row]});
    }
    for (std::size_t index = 0; index < out.size(); ++index) {
      out[index].*field = sigsift::Intervals(std::move(intervals[index]));
    }
  };
  fill("regions", &sigsift::ContigAnnotation::regions);
  fill("plus", &sigsift::ContigAnnotation::plus_genes);
  fill("minus", &sigsift::ContigAnnotation::minus_genes);
  return out;
}

// R's indices count from 1, and NA becomes -1.
std::vector<int> from_zero(const Rcpp::IntegerVector& indices) {
  std::vector<int> out(indices.begin(), indices.end());
  for (int& index : out) index = index == NA_INTEGER ? -1 : index - 1;
  return out;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List index_fasta_cpp(const std::string& path, const std::string& copy,
                           const Rcpp::List& run) {
  const sigsift::QuietHtslib quiet;
  sigsift::RExecutor executor(run);
  return r_genome(sigsift::index_fasta(path, copy, executor));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List index_two_bit_cpp(const std::string& path) {
  return r_genome(sigsift::index_two_bit(path));
}

// [[Rcpp::export(rng = false)]]
bool index_fits_cpp(const Rcpp::List& genome) {
  const sigsift::QuietHtslib quiet;
  return sigsift::index_fits(core_genome(genome));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix count_contexts_cpp(const Rcpp::List& genome, const Rcpp::List& tracks,
                                       const Rcpp::List& run) {
  const sigsift::QuietHtslib quiet;
  sigsift::RExecutor executor(run);
  const auto words = sigsift::count_contexts(core_genome(genome), core_annotations(tracks),
                                             !Rf_isNull(tracks["regions"]), executor);
  return {sigsift::kContextWords, sigsift::kStrands, words.begin()};
}

// `job` comes from count_variants() in R.
// [[Rcpp::export(rng = false)]]
Rcpp::List count_catalogs_cpp(const Rcpp::List& job, const Rcpp::List& run) {
  const sigsift::QuietHtslib quiet;
  sigsift::RExecutor executor(run);
  const Rcpp::List tracks = job["tracks"];
  Genome genome;
  sigsift::CatalogInput input;
  input.annotations = core_annotations(tracks);
  const Rcpp::List exons = job["exons"];
  for (R_xlen_t contig = 0; contig < exons.size(); ++contig) {
    SEXP map = exons[contig];
    if (!Rf_isNull(map)) input.annotations[contig].exons = {RAW(map), Rf_xlength(map)};
  }
  if (!Rf_isNull(job["genome"])) {
    genome = core_genome(job["genome"]);
    input.genome = &genome;
  }
  const Rcpp::List sets = job["sets"], set_samples = job["set_samples"],
                   set_contigs = job["set_contigs"];
  for (R_xlen_t index = 0; index < sets.size(); ++index) {
    const Rcpp::List set = sets[index];
    input.sets.push_back(Rcpp::as<sigsift::VariantSetPointer>(set["pointer"]).checked_get());
    input.samples.push_back(from_zero(set_samples[index]));
    input.contigs.push_back(from_zero(set_contigs[index]));
  }

  sigsift::CatalogOptions options;
  options.split_adjacent = job["split_adjacent"];
  options.use_regions = !Rf_isNull(tracks["regions"]);
  const std::vector<int> doublets = from_zero(job["doublet_channels"]);
  std::copy_n(doublets.begin(), options.doublet_channels.size(), options.doublet_channels.begin());

  const int samples = job["samples"];
  const bool per_variant = job["per_variant"];
  const Rcpp::List entries = job["targets"];
  std::vector<sigsift::CatalogTarget> targets;
  Rcpp::List results;
  for (const Rcpp::List entry : entries) {
    Rcpp::NumericMatrix counts(Rf_length(entry["channels"]), samples);
    Rcpp::NumericMatrix alleles(static_cast<int>(sigsift::kReasonCodes.size()) + 1, samples);
    Rcpp::IntegerVector outcomes(per_variant ? input.sets.front()->variants.size() : 0);
    targets.push_back({sigsift::classifier_named(Rcpp::as<std::string>(entry["classifier"])),
                       entry["flank"], Rf_length(entry["strands"]), sigsift::writable_view(counts),
                       sigsift::writable_view(alleles), per_variant ? outcomes.begin() : nullptr});
    results.push_back(Rcpp::List::create(Rcpp::_["counts"] = counts, Rcpp::_["alleles"] = alleles,
                                         Rcpp::_["outcomes"] = outcomes));
  }
  const sigsift::SampleSums sums = sigsift::count_catalogs(input, options, targets, executor);
  const std::vector<std::string> reasons(sigsift::kReasonCodes.begin(),
                                         sigsift::kReasonCodes.end());
  return Rcpp::List::create(Rcpp::_["types"] = results, Rcpp::_["refs_checked"] = sums.refs_checked,
                            Rcpp::_["exonic"] = sums.exonic, Rcpp::_["elsewhere"] = sums.elsewhere,
                            Rcpp::_["reasons"] = reasons);
}
