// Text between the core and R.
#pragma once

#include <Rcpp.h>

#include <string_view>

namespace sigsift {

inline SEXP r_string(std::string_view text) {
  if (text.empty()) return R_BlankString;
  text = text.substr(0, text.find('\0'));
  return Rf_mkCharLenCE(text.data(), static_cast<int>(text.size()), CE_UTF8);
}

template <class Names>
Rcpp::CharacterVector r_strings(const Names& names) {
  Rcpp::CharacterVector out(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    SET_STRING_ELT(out, static_cast<R_xlen_t>(index), r_string(names[index]));
  }
  return out;
}

// See as_coded() in R. The `codes` count from 0, and are changed in place.
inline Rcpp::IntegerVector coded_text(Rcpp::IntegerVector codes,
                                      const Rcpp::CharacterVector& texts) {
  for (int& code : codes) ++code;
  codes.attr("levels") = texts;
  codes.attr("class") = Rcpp::CharacterVector{"sigsift_coded", "factor"};
  return codes;
}

// Empty for NA.
inline std::string_view text_of(SEXP string) {
  if (string == NA_STRING) return {};
  return {CHAR(string), static_cast<std::size_t>(LENGTH(string))};
}

inline double r_number(double number) { return std::isnan(number) ? NA_REAL : number; }

}  // namespace sigsift
