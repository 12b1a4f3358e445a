// The little of C++'s grammar that the rewriter needs.
#pragma once

#include "rewriter/tokens.hpp"

namespace stepwise_cpu {

// A word, and not one that begins a statement.
bool is_name(const Token& token);

// Whether this is a word such as alignas, whose parentheses hold no parameters.
bool is_attribute(const Token& token);

// The position after the template arguments that open at `less`.
int after_template_arguments(Tokens& tokens, int less);

// The first token of the declaration in which a qualifier stands.
int declaration_start(Tokens& tokens, int qualifier);

// The keyword of the class that directly holds this declaration, or -1.
int enclosing_class(Tokens& tokens, int i);

// Whether the qualifier belongs to a function or a lambda, and not to a variable.
bool declares_function(Tokens& tokens, int qualifier);

// The '{' that opens the function's body, or the token that ends it without one.
int function_body(Tokens& tokens, int qualifier);

// The '(' that opens the parameters of the function that `from` is a specifier of.
int parameters_start(Tokens& tokens, int from);

// Whether the word at `i` calls a function outside any class.
bool is_free_call(Tokens& tokens, int i);

struct Variables {
  int first = 0;
  int semicolon = 0;
  std::vector<int> names;
};

// Those of a declaration such as "float a[4], *b;".
Variables variables_of(Tokens& tokens, int qualifier);

// The first token of the expression that ends just before `end` and names a kernel.
int callee_start(Tokens& tokens, int end);

}  // namespace stepwise_cpu
