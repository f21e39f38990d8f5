// A fault in the user's input, as opposed to one of ours.
#pragma once

#include <stdexcept>
#include <string>

namespace sigsift {

inline constexpr const char* kDamaged = "it is truncated or damaged.";

struct InputError : std::runtime_error {
  InputError(const std::string& path, const std::string& fault)
      : std::runtime_error("Can't read \"" + path + "\": " + fault) {}
};

}  // namespace sigsift
