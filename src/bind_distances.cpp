#include <Rcpp.h>

#include "numeric/ward.h"
#include "r_matrix.h"

// `points` has a row for each. Nodes count from 1: first the points, then the joins.
// [[Rcpp::export(rng = false)]]
Rcpp::List ward_tree_cpp(const Rcpp::NumericMatrix& points) {
  sigsift::WardTree tree = sigsift::ward_tree(sigsift::view(points), Rcpp::checkUserInterrupt);
  const auto joins = static_cast<int>(tree.joins.size());
  Rcpp::IntegerMatrix children(joins, 2);
  Rcpp::NumericVector height(joins);
  for (int i = 0; i < joins; ++i) {
    children(i, 0) = tree.joins[i].left + 1;
    children(i, 1) = tree.joins[i].right + 1;
    height[i] = tree.joins[i].height;
  }
  for (int& point : tree.order) ++point;
  return Rcpp::List::create(Rcpp::Named("children") = children, Rcpp::Named("height") = height,
                            Rcpp::Named("order") = tree.order);
}

// For each column of `points`, the nearest column of `known` within `radius`, from 1; or NA.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector nearest_within_cpp(const Rcpp::NumericMatrix& points,
                                       const Rcpp::NumericMatrix& known, double radius) {
  const auto from = sigsift::view(points), to = sigsift::view(known);
  Rcpp::IntegerVector nearest(from.cols, NA_INTEGER);
  for (int i = 0; i < from.cols; ++i) {
    double least = radius * radius;
    for (int j = 0; j < to.cols; ++j) {
      double squares = 0;
      for (int row = 0; row < from.rows && squares < least; ++row) {
        squares += (from(row, i) - to(row, j)) * (from(row, i) - to(row, j));
      }
      if (!(squares < least)) continue;
      least = squares;
      nearest[i] = j + 1;
    }
  }
  return nearest;
}
