// The one splitter of delimited text, for tables of counts, variants, samples and ranges.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "common/executor.h"
#include "genome/dictionary.h"

namespace sigsift {

// Rows are counted without empty lines. A row ends in LF, CRLF or CR.
struct SplitOptions {
  char separator = '\t';  // a space stands for any run of spaces and tabs; a line feed for none
  std::int64_t skipped_rows = 0;
  std::int64_t most_rows = INT64_MAX;
  bool skips_declarations = false;  // lines that begin with ## or @SQ, of which there can be many
  std::vector<int> columns;         // to keep, from 0; all if this is empty
  std::vector<bool> numeric;        // for each of `columns`, whether to try it as whole numbers
};

// Most columns repeat a few texts, so each cell is held as the index of its text.
struct CellColumn {
  static constexpr int kNoNumber = std::numeric_limits<int>::min();

  std::vector<int> cells;
  Dictionary texts;
  // If so, `cells` holds the numbers themselves. The first cell that is no number ends this.
  bool is_numeric = false;
};

// Cells are without their quotation marks and the spaces around them.
struct Cells {
  std::vector<CellColumn> columns;
  std::vector<int> widths;         // of each row
  std::vector<int> filled_widths;  // up to its last cell that is not empty
  bool has_open_quote = false;     // a quotation mark starts a cell and is never closed
  bool is_unterminated = false;    // the file's last line has no line end
  bool has_nul = false;
};

Cells split_text(const std::string& path, const SplitOptions& options, Executor& executor);

}  // namespace sigsift
