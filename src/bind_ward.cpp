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
