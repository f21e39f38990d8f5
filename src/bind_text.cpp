#include <Rcpp.h>
#include <bzlib.h>

#include <filesystem>
#include <unordered_map>

#include "genome/delimited.h"
#include "genome/text_file.h"
#include "r_executor.h"
#include "r_text.h"
#include "r_variants.h"

using sigsift::coded_text;

// `part` comes from split_text() in R.
// [[Rcpp::export(rng = false)]]
Rcpp::List split_text_cpp(const std::string& path, const Rcpp::List& part, const Rcpp::List& run) {
  const sigsift::QuietHtslib quiet;
  sigsift::RExecutor executor(run);
  const sigsift::SplitOptions options{Rcpp::as<std::string>(part["separator"])[0],
                                      Rcpp::as<int>(part["skip"]),
                                      Rcpp::as<int>(part["rows"]),
                                      part["skip_declarations"],
                                      Rcpp::as<std::vector<int>>(part["columns"]),
                                      Rcpp::as<std::vector<bool>>(part["numeric"])};
  sigsift::Cells cells = sigsift::split_text(path, options, executor);

  Rcpp::List columns(cells.columns.size());
  for (R_xlen_t index = 0; index < columns.size(); ++index) {
    const sigsift::CellColumn column = std::move(cells.columns[index]);
    // CellColumn::kNoNumber is R's NA.
    const Rcpp::IntegerVector values(column.cells.begin(), column.cells.end());
    columns[index] =
        column.is_numeric ? values : coded_text(values, sigsift::r_strings(column.texts));
  }
  return Rcpp::List::create(Rcpp::_["columns"] = columns, Rcpp::_["widths"] = cells.widths,
                            Rcpp::_["filled_widths"] = cells.filled_widths,
                            Rcpp::_["has_open_quote"] = cells.has_open_quote,
                            Rcpp::_["is_unterminated"] = cells.is_unterminated,
                            Rcpp::_["has_nul"] = cells.has_nul);
}

// Reads the file to its end, which fails if it is compressed and has been cut or damaged.
// [[Rcpp::export(rng = false)]]
void check_whole_cpp(const std::string& path, const Rcpp::List& run) {
  const sigsift::QuietHtslib quiet;
  sigsift::RExecutor executor(run);
  sigsift::TextFile file(path, executor);
  for (std::string_view lines; file.next_lines(lines);) continue;
}

// R reads a bzip2 file that is cut or damaged up to the fault, and reports nothing.
// [[Rcpp::export(rng = false)]]
bool is_whole_bzip2_cpp(Rcpp::RawVector bytes) {
  std::vector<char> text(std::size_t{1} << 16);
  bz_stream stream{};
  stream.next_in = reinterpret_cast<char*>(bytes.begin());
  stream.avail_in = bytes.size();
  int status = BZ_STREAM_END;
  // pbzip2 writes several streams, one after another.
  while (status == BZ_STREAM_END && stream.avail_in > 0) {
    status = BZ2_bzDecompressInit(&stream, 0, 0);
    for (stream.avail_out = 0; status == BZ_OK && stream.avail_out == 0;) {
      stream.next_out = text.data();
      stream.avail_out = text.size();
      status = BZ2_bzDecompress(&stream);
    }
    BZ2_bzDecompressEnd(&stream);
  }
  return status == BZ_STREAM_END;
}

// Faster than unique() and match(), which make room for as many texts as there are rows. One text
// in two encodings gets two codes.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector code_strings_cpp(const Rcpp::CharacterVector& strings) {
  std::unordered_map<SEXP, int> seen;
  Rcpp::IntegerVector codes(Rcpp::no_init(strings.size()));
  const SEXP* first = STRING_PTR_RO(strings);
  std::transform(first, first + strings.size(), codes.begin(), [&](SEXP string) {
    return seen.try_emplace(string, static_cast<int>(seen.size())).first->second;
  });
  Rcpp::CharacterVector texts(seen.size());
  for (const auto& [string, code] : seen) SET_STRING_ELT(texts, code, string);
  return coded_text(codes, texts);
}

// R can tell a folder, but not a pipe or a device.
// [[Rcpp::export(rng = false)]]
std::vector<bool> are_streams_cpp(const std::vector<std::string>& paths) {
  std::vector<bool> streams;
  streams.reserve(paths.size());
  std::error_code ignored;
  for (const std::string& path : paths) streams.push_back(std::filesystem::is_other(path, ignored));
  return streams;
}
