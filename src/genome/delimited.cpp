#include "genome/delimited.h"

#include "genome/scanner.h"
#include "genome/text_file.h"

namespace sigsift {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

void give_up_numbers(CellColumn& column) {
  column.is_numeric = false;
  for (int& cell : column.cells) {
    cell = column.texts.index(cell == CellColumn::kNoNumber ? "" : std::to_string(cell));
  }
}

inline void pad(CellColumn& column, std::size_t rows) {
  if (column.cells.size() < rows)
    column.cells.resize(rows, column.is_numeric ? CellColumn::kNoNumber : column.texts.index(""));
}

class Splitter {
 public:
  Splitter(const std::string& path, const SplitOptions& options, Executor& executor)
      : file_(path, executor), options_(options), separator_(options.separator) {
    for (std::size_t place = 0; place < options.columns.size(); ++place) {
      const auto column = static_cast<std::size_t>(options.columns[place]);
      places_.resize(std::max(places_.size(), column + 1), -1);
      places_[column] = static_cast<int>(place);
    }
    cells_.columns.resize(options.columns.size());
    for (std::size_t place = 0; place < options.numeric.size(); ++place) {
      cells_.columns[place].is_numeric = options.numeric[place];
    }
  }

  Cells split() {
    for (std::int64_t row = -options_.skipped_rows; row < options_.most_rows && find_row(); ++row) {
      read_row(row);
    }
    for (CellColumn& column : cells_.columns) pad(column, cells_.widths.size());
    return std::move(cells_);
  }

 private:
  static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
  bool is_padding(char c) const { return c == ' ' || (c == '\t' && separator_ != '\t'); }
  bool ends_cell(char c) const {
    return c == separator_ || is_line_end(c) || (separator_ == ' ' && c == '\t');
  }
  // The lines in the window end in a line feed, which stops every search.
  const char* skip_padding(const char* at) const {
    while (is_padding(*at)) ++at;
    return at;
  }

  // Keeps whole lines ahead, so that a quoted cell can run over several.
  void look_ahead() {
    constexpr std::size_t kAhead = std::size_t{1} << 17;
    if (at_end_ || rest_.size() >= kAhead) return;
    window_.assign(rest_);
    std::string_view lines;
    while (window_.size() < 4 * kAhead && !(at_end_ = !file_.next_lines(lines))) {
      cells_.is_unterminated = file_.is_unterminated() && lines[lines.size() - 2] != '\r';
      cells_.has_nul |= lines.find('\0') != kNowhere;
      window_ += lines;
    }
    window_.append(kScanWidth, '\n');
    rest_ = std::string_view(window_).substr(0, window_.size() - kScanWidth);
  }

  bool find_row() {
    for (look_ahead(); !rest_.empty(); look_ahead()) {
      const bool is_skipped =
          options_.skips_declarations && (starts_with(rest_, "##") || starts_with(rest_, "@SQ"));
      std::size_t first = is_skipped ? rest_.find_first_of("\r\n") : 0;
      while (rest_[first] == ' ' || rest_[first] == '\t') ++first;
      if (!is_line_end(rest_[first])) return true;
      rest_.remove_prefix(first + 1);
    }
    return false;
  }

  void read_row(std::int64_t row) {
    int width = 0;
    int filled_width = 0;
    const char* end = rest_.data();  // of the cell
    Scanner<4> scanner(end, {separator_, '\n', '\r', separator_ == ' ' ? '\t' : separator_});
    do {
      const char* start = end;
      std::string_view cell;
      // Nearly every cell starts with neither padding nor a quotation mark.
      if (*start <= '"') start = skip_padding(start);
      if (*start == '"' && separator_ != '\n' && (end = read_quoted(start)) != nullptr) {
        const std::size_t size = unquoted_.size();
        cell = {unquoted_.append(kScanWidth, ' ').data(), size};
      } else {
        do end = scanner.next();
        while (end < start);
        cell = {start, static_cast<std::size_t>(end - start)};
        while (!cell.empty() && cell.back() <= ' ' && is_padding(cell.back()))
          cell.remove_suffix(1);
      }
      if (!cell.empty()) {
        if (row >= 0) keep(static_cast<std::size_t>(row), width, cell);
        filled_width = width + 1;
      }
      ++width;
      if (separator_ == ' ' && is_line_end(*skip_padding(end))) end = skip_padding(end);
    } while (!is_line_end(*end++));
    rest_.remove_prefix(end - rest_.data());
    if (row < 0) return;
    cells_.widths.push_back(width);
    cells_.filled_widths.push_back(filled_width);
  }

  void keep(std::size_t row, std::size_t place, std::string_view cell) {
    if (options_.columns.empty()) {
      if (place >= cells_.columns.size()) cells_.columns.resize(place + 1);
    } else {
      if (place >= places_.size() || places_[place] < 0) return;
      place = places_[place];
    }
    CellColumn& column = cells_.columns[place];
    pad(column, row);
    const int number = column.is_numeric ? scan_count(cell) : -1;
    if (column.is_numeric && number < 0) give_up_numbers(column);
    column.cells.push_back(column.is_numeric ? number : column.texts.index(cell));
  }

  // Reads the cell into `unquoted_` and returns its end, or null if it is not quoted after all.
  // Free text has stray quotation marks, which are left as they are and must not join rows.
  const char* read_quoted(const char* start) {
    const std::string_view text = rest_.substr(start - rest_.data());
    unquoted_.clear();
    std::size_t from = 1;
    std::size_t mark = text.find('"', from);
    for (; mark != kNowhere; mark = text.find('"', from)) {
      unquoted_ += text.substr(from, mark - from);
      if (text[mark + 1] != '"') break;
      unquoted_ += '"';
      from = mark + 2;
    }
    const bool spans_lines = mark == kNowhere || unquoted_.find_first_of("\r\n") != kNowhere;
    if (mark != kNowhere &&
        !(spans_lines && separator_ == '\t' && unquoted_.find('\t') != kNowhere)) {
      for (std::size_t at = 0; spans_lines && (at = unquoted_.find("\r\n", at)) != kNowhere;)
        unquoted_.erase(at++, 1);
      const char* end = separator_ == ' ' ? start + mark + 1 : skip_padding(start + mark + 1);
      if (ends_cell(*end)) return end;
    }
    cells_.has_open_quote |= spans_lines;
    return nullptr;
  }

  TextFile file_;
  const SplitOptions& options_;
  char separator_;
  std::vector<int> places_;  // of each column of the file, in `cells_`
  std::string window_;
  std::string_view rest_ = window_;  // the lines of the window that are yet to be split
  bool at_end_ = false;
  std::string unquoted_;
  Cells cells_;
};

}  // namespace

Cells split_text(const std::string& path, const SplitOptions& options, Executor& executor) {
  return Splitter(path, options, executor).split();
}

}  // namespace sigsift
