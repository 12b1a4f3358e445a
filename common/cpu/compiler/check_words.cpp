// The compiler works out a constexpr call and forgets it, but nvcc still refuses it.
#include <regex>

#include "compiler/translation.hpp"
#include "rewriter/pattern.hpp"
#include "rewriter/syntax.hpp"

namespace stepwise_cpu {
namespace {

// The names that only constexpr functions of the host have.
std::set<std::string_view> constexpr_names(Translation& file) {
  Tokens& tokens = file.tokens;
  std::set<std::string_view> names;
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is("constexpr") && tokens[i].side == Side::host && file.is_users(i) &&
        !tokens[i - 1].is("if") && declares_function(tokens, i)) {
      const Token& name = tokens[parameters_start(tokens, i) - 1];
      if (name.is_word()) names.insert(name.text);
    }
  }
  for (const int name : file.outline.functions) names.erase(tokens[name].text);
  return names;
}

void check_body(Translation& file, int open, const std::set<std::string_view>& names) {
  Tokens& tokens = file.tokens;
  for (int i = open; i < tokens[open].partner; ++i) {
    const Token &token = tokens[i], &before = tokens[i - 1];
    if (token.is_any({"sizeof", "decltype"})) i = tokens.after(i + 1) - 1;
    if (token.side != Side::device) continue;
    if (names.count(token.text) > 0 && tokens[i + 1].is("(") &&
        (!before.is_word() || before.is_any({"return", "else"}))) {
      file.refuse(
          i, "device code calls the host function '" + std::string(token.text) +
                 "'. Being constexpr is not enough: declare it __host__ __device__");
    }
    if (token.is("numeric_limits") && tokens[i + 1].is("<") &&
        !tokens[i - 4].is("cuda") &&
        tokens[after_template_arguments(tokens, i + 1) + 2].is("(")) {
      file.refuse(
          i, "device code calls the host function 'std::numeric_limits<>::" +
                 std::string(tokens[after_template_arguments(tokens, i + 1) + 1].text) +
                 "'. Use FLT_MAX, INT_MAX or INFINITY, or a constexpr variable that "
                 "is declared outside the function");
    }
  }
}

}  // namespace

void refuse_first_value(Translation& file, int variable, const std::string& function) {
  file.refuse(
      variable,
      "a variable in device memory cannot get its first value from '" + function +
          "'. Use constants in braces, or an empty constructor and cudaMemcpyToSymbol");
}

void check_words(Translation& file) {
  for (const int lambda : file.outline.lambdas) {
    if (!file.line.extended_lambda && file.is_users(lambda))
      file.refuse(lambda, "a __device__ lambda in host code needs --extended-lambda");
  }
  for (const auto& [name, variable] : file.outline.variables) {
    const bool shared = variable.kind == Variable::shared;
    if (shared && variable.in_function && file.tokens[name].side == Side::host)
      file.refuse(name, "a host function cannot have a __shared__ variable");
    static const Pattern maker(
        "make_u?(char|short|int|long|longlong|float|double)[1-4]");
    for (int i = name + 1; i < variable.semicolon; ++i) {  // only ours are constexpr
      const std::string word(file.tokens[i].text);
      if (file.tokens[i + 1].is("(") && std::regex_match(word, maker))
        refuse_first_value(file, name, word);
    }
  }
  if (file.line.relaxed_constexpr) return;
  const std::set<std::string_view> names = constexpr_names(file);
  for (const int open : file.outline.bodies) {
    if (file.is_users(open)) check_body(file, open, names);
  }
}

void check_array_lengths(Translation& file, const SpreadSource& source,
                         const std::string& warnings) {
  const Pattern warning(R"(tokens:(\d+):.*\[-Wvla)");
  for (std::sregex_iterator found(warnings.begin(), warnings.end(), warning), end;
       found != end; ++found) {
    const int token = source.token_at(std::stoul(found->str(1)));
    if (file.tokens[token].side == Side::device)
      file.refuse(token, "device code cannot have an array of variable length");
  }
}

}  // namespace stepwise_cpu
