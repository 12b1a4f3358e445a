#include "rewriter/device_code.hpp"

#include <regex>

#include "rewriter/pattern.hpp"
#include "rewriter/syntax.hpp"

namespace stepwise_cpu {
namespace {

// A static local is device memory on a GPU, but would be the host's here.
void static_local(Tokens& tokens, int i, int function_end) {
  int end = i;
  while (end < function_end && !tokens[end].is_any({";", "=", "{"}))
    end = tokens.after(end);
  for (const char* harmless : {"const", "constexpr", "__shared__", "__device__"}) {
    if (tokens.any_is(declaration_start(tokens, i), end, harmless)) return;
  }
  unsupported(tokens, i, "a 'static' variable in device code");
}

// Of PTX we know only the reading of a lane's own registers, such as
// asm("mov.u32 %0, %%laneid;" : "=r"(lane)).
void inline_ptx(Tokens& tokens, int i) {
  static const Pattern reading(
      R"ptx("\s*mov\.[ub]32\s+%0,\s*%%?(laneid|warpid|lanemask_(eq|lt|le|gt|ge));\s*")ptx");
  const int open = i + (tokens[i + 1].is("(") ? 1 : 2);
  const std::string text(tokens[open + 1].text);
  std::smatch found;
  if (!std::regex_match(text, found, reading) || !tokens[open + 4].is("("))
    unsupported(tokens, i, "inline PTX ('asm')");
  tokens.cut(i, open + 4);
  tokens[tokens[open].partner].output = " = ::stepwise_cpu::" + found.str(1) + "()";
}

// Whether the word calls the C library, and not a member of the same name.
bool calls_library(Tokens& tokens, int i) {
  if (!is_free_call(tokens, i)) return false;
  if (tokens[i - 1].is("::")) return true;
  for (int open = i; open >= 0; --open) {
    if (tokens[open].closes()) {
      open = tokens[open].partner;
    } else if (tokens[open].is("{") && enclosing_class(tokens, open + 1) >= 0 &&
               tokens.any_is(open + 1, tokens[open].partner, tokens[i].text)) {
      return false;
    }
  }
  return true;
}

void replace_call(Tokens& tokens, int i) {
  if (tokens[i - 1].is("::")) tokens.cut(tokens[i - 2].is("std") ? i - 2 : i - 1, i);
  std::string& name = tokens[i].output;
  if (tokens[i].is_any({"sincosf", "modff", "frexpf"})) name.pop_back();
  if (tokens[i].is("__assert_fail")) name = "fail_assertion";
  name.insert(0, " ::stepwise_cpu::");
}

}  // namespace

void rewrite_device_code(Tokens& tokens, int i, int function_end) {
  const Token& token = tokens[i];
  if (!token.is_word()) return;
  if (token.is_any({"memcpy", "memset", "sincos", "sincosf", "modf", "modff", "frexp",
                    "frexpf", "clock", "printf", "__assert_fail"}) &&
      calls_library(tokens, i)) {
    replace_call(tokens, i);
  }
  if (token.side != Side::device) return;
  if (token.is_any({"asm", "__asm__", "__asm"})) inline_ptx(tokens, i);
  if ((token.is_any({"malloc", "free"}) && calls_library(tokens, i)) ||
      (token.is("new") && !tokens[i + 1].is("("))) {
    unsupported(tokens, i, "'" + std::string(token.text) + "' in device code");
  }
  if (token.is("static")) static_local(tokens, i, function_end);
  if (token.is_any({"throw", "try"})) tokens.fail(i, "device code has no exceptions");
}

void mark_loop(Tokens& tokens, int i) {
  static const std::string trip = " ::stepwise_cpu::loop_trip()";
  if (tokens[i].is("goto")) tokens[i].output = "if (" + trip + ", false) {} else goto";
  if (!tokens[i].is_any({"for", "while"}) || !tokens[i + 1].is("(")) return;
  const int close = tokens[i + 1].partner;
  if (tokens[i].is("for")) {
    int semicolons = 0;
    for (int j = i + 2; j < close; j = tokens.after(j)) {
      if (tokens[j].is(";") && ++semicolons == 2)
        tokens[j].output += trip + (j + 1 < close ? "," : "");
    }
  } else if (tokens[close + 1].is(";")) {  // perhaps the end of a do loop
    tokens[i + 1].output += trip + ",";
  } else {  // the condition may be a declaration, which no comma can precede
    tokens[i].output = "for";
    tokens[i + 1].output += ";";
    tokens[close].output.insert(0, ";" + trip);
  }
}

void unsupported(Tokens& tokens, int i, const std::string& what) {
  tokens.fail(i, "the CPU backend does not support " + what);
}

}  // namespace stepwise_cpu
