#include "rewriter/declarations.hpp"

#include "rewriter/syntax.hpp"

namespace stepwise_cpu {
namespace {

// What the tokens before a '{' say that it opens.
struct Head {
  bool is_namespace = false, is_class = false, has_parameters = false,
       has_value = false;
  bool is_operator = false;
  int angles = 0;  // of a template's parameters

  void read(Tokens& tokens, int i) {
    const Token& token = tokens[i];
    if (token.is("<") && (angles > 0 || tokens[i - 1].is("template"))) ++angles;
    if (token.is(">") && angles > 0) --angles;
    if (angles > 0 || has_value) return;
    is_operator |= token.is("operator");
    is_namespace |=
        token.is("namespace") || (token.is("extern") && tokens[i + 2].is("{"));
    is_class |= token.is_any({"struct", "class", "union"}) && !tokens[i - 1].is("enum");
    has_parameters |= token.is("(") && !is_attribute(tokens[i - 1]);
    has_value |= token.is("=") && !is_operator && !has_parameters;
  }
};

Declaration declaration_at(Tokens& tokens, int first, int end) {
  Head head;
  int members = 0;
  for (int i = first; i < end; i = tokens.after(i)) {
    const int next = tokens.after(i);
    const bool label = tokens[i].is(":") && i == first + 1;
    if (tokens[i].is(";") || label) {
      if (members > 0) return {Declaration::scope, first, next, members};
      return {Declaration::other, first, next, next};
    }
    head.read(tokens, i);
    if (!tokens[i].is("{") || head.has_value || members > 0) continue;
    if (head.is_namespace) return {Declaration::scope, first, next, i};
    const bool initialises_a_member = tokens[next].is_any({",", "{"});
    if (head.has_parameters && !initialises_a_member)
      return {Declaration::function, first, next, i};
    if (head.is_class && !head.has_parameters) members = i;
  }
  return {Declaration::other, first, end, end};
}

}  // namespace

std::vector<Declaration> declarations_in(Tokens& tokens, int first, int end) {
  std::vector<Declaration> all;
  for (; first < end; first = all.back().end)
    all.push_back(declaration_at(tokens, first, end));
  return all;
}

std::string_view declared_name(Tokens& tokens, Declaration declaration) {
  std::string_view name;
  for (int i = declaration.first; i < declaration.open; i = tokens.after(i)) {
    if (tokens[i].is("(") && !is_attribute(tokens[i - 1])) return {};
    if (tokens[i].is_any({"=", "{", ":"})) break;
    if (tokens[i].is_word() && !is_attribute(tokens[i])) name = tokens[i].text;
  }
  return name;
}

}  // namespace stepwise_cpu
