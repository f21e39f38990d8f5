// Pieces of text, as the fields of a VCF or a table hold them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace sigsift {

inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

inline bool has_value(double number) { return !std::isnan(number); }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

// Whether two texts are equal but for case.
inline bool same_letters(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return to_lower(x) == to_lower(y); });
}

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

// Removes and returns what precedes the first `separator`, or all of `text` if there is none.
inline std::string_view take_until(std::string_view& text, char separator) {
  // Most fields are a few characters long, which a loop covers before memchr has started.
  std::size_t length = 0;
  while (length < text.size() && text[length] != separator) {
    if (++length == 16) {
      length = std::min(text.find(separator, length), text.size());
      break;
    }
  }
  const std::string_view field(text.data(), length);
  text.remove_prefix(length + (length < text.size()));
  return field;
}

inline int count_items(std::string_view list, char separator = ',') {
  return list.empty() ? 0 : 1 + static_cast<int>(std::count(list.begin(), list.end(), separator));
}

// Item number `index`, from 0; empty past the end.
inline std::string_view item_at(std::string_view list, int index, char separator = ',') {
  for (; index > 0; --index) take_until(list, separator);
  return take_until(list, separator);
}

// The letters alone, in lower case, so that spellings of one word compare equal.
inline std::string letters_of(std::string_view text) {
  std::string letters;
  for (const char c : text) {
    if (is_letter(c)) letters += to_lower(c);
  }
  return letters;
}

inline double parse_decimal(std::string_view text) {
  static constexpr std::array<double, 10> kPowers = {1,   1e1, 1e2, 1e3, 1e4,
                                                     1e5, 1e6, 1e7, 1e8, 1e9};
  std::size_t at = 0;
  const auto take = [&](char c) { return at < text.size() && text[at] == c && ++at > 0; };
  const auto take_digits = [&](double& value) {
    const std::size_t first = at;
    while (at < text.size() && is_digit(text[at])) value = 10 * value + (text[at++] - '0');
    return static_cast<double>(at - first);
  };
  double digits = 0;
  const double whole = take_digits(digits);
  double decimals = take('.') ? take_digits(digits) : 0;
  if (whole + decimals == 0) return kUnknown;
  if (take('e') || take('E')) {
    const bool negative = !take('+') && take('-');
    double exponent = 0;
    if (take_digits(exponent) == 0) return kUnknown;
    decimals += negative ? exponent : -exponent;
  }
  if (take('%')) decimals += 2;
  if (at < text.size()) return kUnknown;
  // One division by an exact power gives the same number as R makes of a threshold.
  const bool is_listed = decimals >= 0 && decimals < kPowers.size();
  return digits / (is_listed ? kPowers[static_cast<int>(decimals)] : std::pow(10.0, decimals));
}

// A whole number below 2^31, in digits alone; else -1.
inline std::int32_t parse_count(std::string_view text) {
  constexpr std::uint64_t kLargest = std::numeric_limits<std::int32_t>::max();
  std::uint64_t count = 0;
  for (const char digit : text) {
    count = 10 * count + (digit - '0');
    if (!is_digit(digit) || count > kLargest) return -1;
  }
  return text.empty() ? -1 : static_cast<std::int32_t>(count);
}

// A number that is not negative, such as 12, 0.5, 2.5e-06 or 30.77%; else kUnknown.
inline double parse_amount(std::string_view text) {
  const std::int32_t count = parse_count(text);
  return count >= 0 ? count : parse_decimal(text);
}

}  // namespace sigsift
