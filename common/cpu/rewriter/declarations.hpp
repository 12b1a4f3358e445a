// Cuts the inside of a file, a namespace or a class into its declarations.
#pragma once

#include "rewriter/tokens.hpp"

namespace stepwise_cpu {

struct Declaration {
  enum Kind : char { function, scope, other };

  Kind kind = other;
  int first = 0, end = 0;
  int open = 0;  // the '{' of a function's body or of a scope, and otherwise `end`
};

std::vector<Declaration> declarations_in(Tokens& tokens, int first, int end);

// Of a variable or an alias.
std::string_view declared_name(Tokens& tokens, Declaration declaration);

}  // namespace stepwise_cpu
