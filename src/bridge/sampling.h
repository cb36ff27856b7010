#pragma once

#include <Rcpp/Lightest>

#include <cstddef>

#include "survey/totals.h"

namespace difkit::bridge {

// Takes a list with a design's `stratum` and `scale`.
survey::Strata as_strata(const Rcpp::List& design);

// Takes a list from R's `sampling_of()`.
survey::Sampling as_sampling(const Rcpp::List& sampling, std::size_t rows);

// The chi-square on `df` that has the same p-value as `test` has against an F distribution with the
// design's degrees of freedom. It calls R, so it is for the main thread only.
survey::ChiSquare plain_chi_square(const survey::ChiSquare& test, double df, double design_df);

}  // namespace difkit::bridge
