#include "genome/values.h"

#include <htslib/vcf.h>

#include <cstdio>

namespace sigsift {
namespace {

// The shortest decimal that the float stands for. A fraction of 0.35 is stored as 0.34999999, and
// would fail a limit of 0.35.
double as_decimal(float number) {
  double scale = 1;
  for (int decimals = 0; decimals <= 22; ++decimals, scale *= 10) {
    const double rounded = std::floor(number * scale + 0.5) / scale;
    if (static_cast<float>(rounded) == number) return rounded;
  }
  return number;
}

// BCF reserves the lowest integer of each width for a missing value, and the next for padding.
std::int64_t missing_integer(int width) {
  if (width == 1) return bcf_int8_missing;
  return width == 2 ? bcf_int16_missing : bcf_int32_missing;
}

std::int64_t integer_at(const std::uint8_t* bytes, int width) {
  if (width == 1) return le_to_i8(bytes);
  return width == 2 ? le_to_i16(bytes) : le_to_i32(bytes);
}

}  // namespace

Values::Values(const std::uint8_t* bytes, int count, int bcf_type)
    : is_float_(bcf_type == BCF_BT_FLOAT) {
  if (count <= 0 || bcf_type == BCF_BT_NULL) return;
  bytes_ = reinterpret_cast<const char*>(bytes);
  if (bcf_type == BCF_BT_CHAR) {
    size_ = static_cast<std::uint32_t>(std::find(bytes, bytes + count, 0) - bytes);
    if (bytes[0] == bcf_str_missing) *this = Values(".");
    return;
  }
  width_ = is_float_ ? 4 : 1 << (bcf_type - BCF_BT_INT8);
  const std::int64_t padding = is_float_ ? bcf_float_vector_end : missing_integer(width_) + 1;
  for (; count > 0 && integer_at(bytes + size_, width_) != padding; --count) size_ += width_;
}

double Values::decode() const {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(bytes_);
  if (is_float_) return as_decimal(le_to_float(bytes));  // a missing float is a NaN
  const std::int64_t number = integer_at(bytes, width_);
  return number == missing_integer(width_) ? kUnknown : static_cast<double>(number);
}

std::string Values::to_string() const {
  if (is_text()) return std::string(text());
  std::string spelled;
  for (Values rest = *this; !rest.empty();) {
    std::array<char, 32> digits{'.'};
    const double number = rest.take().decode();
    if (has_value(number)) std::snprintf(digits.data(), digits.size(), "%.15g", number);
    spelled.append(digits.data()).append(rest.empty() ? "" : ",");
  }
  return spelled;
}

}  // namespace sigsift
