// Turns preprocessed CUDA into C++ that calls the CPU backend. No line moves.
#pragma once

#include <map>
#include <vector>

#include "rewriter/tokens.hpp"

namespace stepwise_cpu {

// Which loops of device code give other threads a turn now and then.
enum class Loops : char {
  none,
  if_volatile,  // all, but only in a file that could wait on a volatile variable
  all,
};

// A variable with one of CUDA's qualifiers.
struct Variable {
  enum Kind : char { shared, dynamic_shared, constant, device };

  Kind kind = device;
  bool in_function = false;
  int semicolon = 0;
  std::string type;  // valid after the semicolon
};

// What the rewriter saw, besides each token's side. All numbers are those of tokens.
struct Outline {
  std::map<int, Variable> variables;  // by name
  std::map<int, Side> prototypes;     // qualified functions without a body, by name
  std::vector<int> functions;         // the names of all qualified functions
  std::vector<int> bodies;            // the '{' of those that have one
  std::vector<int> launches;          // the last token before each <<<
  std::vector<int> lambdas;           // the qualifiers of those that host code makes
};

// Sets each token's output. Throws RewriteError for what the backend does not support.
Outline rewrite(Tokens& tokens, Loops loops);

}  // namespace stepwise_cpu
