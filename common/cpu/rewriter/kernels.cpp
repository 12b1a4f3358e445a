#include "rewriter/kernels.hpp"

#include <cctype>

#include "rewriter/device_code.hpp"
#include "rewriter/syntax.hpp"

namespace stepwise_cpu {
namespace {

bool three(Tokens& tokens, int i, std::string_view text) {
  return tokens[i].is(text) && tokens[i + 1].is(text) && tokens[i + 2].is(text);
}

std::string text_of(Tokens& tokens, int first, int end) {
  std::string text;
  for (int i = first; i < end; ++i) {
    if (!tokens[i].is("__grid_constant__"))
      text.append(tokens[i].gap.empty() ? "" : " ").append(tokens[i].text);
  }
  return text;
}

// Whether an expression ends here. A launch after it would be taken for a call of it.
bool ends_expression(Tokens& tokens, int i) {
  const Token& last = tokens[i];
  if (last.is("]")) return !tokens[last.partner + 1].is("[");  // not an attribute
  if (last.is(")")) {
    const Token& before = tokens[last.partner - 1];
    return before.is(">") || is_name(before);
  }
  return is_name(last) || (!last.text.empty() && std::isdigit(last.text[0]) != 0);
}

// Whether a parameter's last word is its own name, and not a part of its type.
bool ends_in_name(Tokens& tokens, int first, int end) {
  const auto qualifies = [](const Token& token) {
    return token.is_any({"const", "volatile", "__restrict__", "__restrict", "struct",
                         "class", "union", "enum", "typename", "__grid_constant__"});
  };
  const Token& last = tokens[end - 1];
  if (!last.is_word() || qualifies(last) || tokens[end - 2].is_any({"::", "."}) ||
      last.is_any({"char", "short", "int", "long", "__int128", "double", "signed",
                   "unsigned"})) {
    return false;
  }
  for (int i = first; i < end - 1; ++i) {
    if (!qualifies(tokens[i])) return true;
  }
  return false;
}

struct Parameters {
  std::string types;
  std::string captures = "=";  // a reference stays one, as on a GPU

  void add(Tokens& tokens, int first, int end) {
    const std::string name(tokens[end - 1].text);
    // A copy of the type would repeat any error in it, and the name may hide it.
    const bool named = ends_in_name(tokens, first, end);
    types += types.empty() ? "" : ", ";
    types += named ? "decltype(" + name + ")" : text_of(tokens, first, end);
    for (int i = first; i < end; ++i) {
      const int next =
          i + (tokens[i + 1].is_any({"__restrict__", "__restrict"}) ? 2 : 1);
      if (tokens[i].is("&") && next < end && tokens[next].is_word())
        captures.append(", &").append(tokens[next].text);
    }
  }
};

Parameters parameters_of(Tokens& tokens, int open) {
  Parameters parameters;
  for (int i = open + 1; i < tokens[open].partner; ++i) {
    const int first = i;
    int value = 0;  // where a default begins
    while (i < tokens[open].partner && !tokens[i].is(",")) {
      if (tokens[i].is("=") && value == 0) value = i;
      const bool angle = tokens[i].is("<") && value == 0;
      i = angle ? after_template_arguments(tokens, i) : tokens.after(i);
    }
    parameters.add(tokens, first, value == 0 ? i : value);
  }
  return parameters;
}

}  // namespace

void rewrite_kernel(Tokens& tokens, int qualifier) {
  const int first = declaration_start(tokens, qualifier);
  const int open = function_body(tokens, qualifier);
  int list = parameters_start(tokens, qualifier);
  if (!tokens.any_is(first, open, "void") && !tokens.any_is(first, open, "auto") &&
      !tokens.any_is(first, list, "::")) {
    tokens.fail(qualifier,
                "a kernel must return void; pass it a pointer for its result");
  }
  if (!tokens[list].is("(")) return;
  std::string bounds;
  for (int i = first; i < open; ++i) {
    if (tokens[i].is("__launch_bounds__"))
      bounds = ", ::stepwise_cpu::most_threads" +
               text_of(tokens, i + 1, tokens.after(i + 1));
  }
  const Parameters parameters = parameters_of(tokens, list);
  for (int i = open; i < tokens[open].partner; ++i) {  // or they would name the lambda
    if (tokens[i].is_any({"__func__", "__FUNCTION__"}) && tokens[list - 1].is_word())
      tokens[i].output = '"' + std::string(tokens[list - 1].text) + '"';
  }
  // The table of kernels names it, even if nothing else does.
  tokens[qualifier].output = "__attribute__((used))";
  tokens[open].output +=
      " struct Stepwise {}; ::stepwise_cpu::launch(&::stepwise_cpu::kernel<Stepwise, "
      "void(" +
      parameters.types + ")" + bounds + ">, [" + parameters.captures +
      "]() mutable -> void {";
  tokens[tokens[open].partner].output += "); }";
}

bool starts_launch(Tokens& tokens, int i) {
  return three(tokens, i, "<") && !tokens[i - 1].is("operator");
}

// A template in the configuration may end in >>> too, so the last one is taken.
void rewrite_launch(Tokens& tokens, int open) {
  if (tokens[open].side == Side::device)
    unsupported(tokens, open, "a launch from device code");
  int close = 0;
  for (int i = open + 3; i < tokens.size() && !tokens[i].is(";") &&
                         !tokens[i].closes() && !starts_launch(tokens, i);
       i = tokens.after(i)) {
    if (three(tokens, i, ">") && tokens[i + 3].is("(")) close = i;
  }
  if (close == 0) tokens.fail(open, "expected '>>>(' after this '<<<'");
  const std::string configuration = tokens.cut(open + 3, close);
  tokens.cut(open, close + 3);
  const int first = callee_start(tokens, open), last = tokens[close + 3].partner;
  if (ends_expression(tokens, first - 1))
    tokens.fail(first - 1, "expected ';' before the launch");
  tokens[first].output.insert(
      0, "(::stepwise_cpu::Configuration(" + configuration + "), ");
  tokens[last].output += ")";
  for (int i = first; i <= last; ++i) tokens[i].in_launch = true;
}

}  // namespace stepwise_cpu
