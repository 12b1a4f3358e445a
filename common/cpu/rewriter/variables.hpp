// Rewrites the variables that live in shared or device memory into references.
#pragma once

#include <set>

#include "rewriter/rewriter.hpp"

namespace stepwise_cpu {

class VariableRewriter {
 public:
  VariableRewriter(Tokens& tokens, std::map<int, Variable>& seen)
      : tokens_(tokens), seen_(seen) {}

  // Each takes the position of a qualifier. `scope_end` is that of the token that ends
  // the variable's scope.
  void shared(int qualifier, int scope_end, bool in_function);
  void device(int qualifier);

 private:
  Tokens& tokens_;
  std::map<int, Variable>& seen_;
  std::set<std::pair<int, std::string_view>> dynamic_;  // by scope and name
};

}  // namespace stepwise_cpu
