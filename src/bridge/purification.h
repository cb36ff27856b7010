#pragma once

#include <Rcpp/Lightest>

#include "dif/purification.h"

namespace difkit::bridge {

// A factor, whose levels are in the order of the enum.
inline Rcpp::IntegerVector to_r(Purification outcome) {
  Rcpp::IntegerVector factor = Rcpp::IntegerVector::create(static_cast<int>(outcome) + 1);
  factor.attr("levels") = Rcpp::CharacterVector{"stable", "cycle", "exhausted", "out of rounds"};
  factor.attr("class") = "factor";
  return factor;
}

}  // namespace difkit::bridge
