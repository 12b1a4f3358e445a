#include "rewriter/variables.hpp"

#include "rewriter/syntax.hpp"

namespace stepwise_cpu {
namespace {

std::string reference(const std::string& storage, const std::string& name,
                      const std::string& type, const std::string& address) {
  return " [[maybe_unused]] " + storage + " auto& " + name + " = *static_cast<" + type +
         "*>(::stepwise_cpu::" + address + ");";
}

// Whether the code has a lambda, a class or a jump, which can tell local from static.
bool needs_static(Tokens& tokens, int first, int end) {
  for (int i = first; i < end; ++i) {
    const Token& before = tokens[i - 1];
    const bool subscript = (before.is_word() && !before.is("return")) || before.is("]");
    if (tokens[i].is("[") && !subscript) return true;
    if (tokens[i].is_any({"struct", "class", "union", "case", "default", "goto"}))
      return true;
  }
  return false;
}

// The variable becomes a reference, which decltype would otherwise give away.
void keep_declared_type(Tokens& tokens, std::string_view name, int first, int end) {
  for (int i = first; i < end; ++i) {
    if (!tokens[i].is("decltype") || !tokens[i + 2].is(name) || !tokens[i + 3].is(")"))
      continue;
    tokens[i].output = " ::std::remove_reference_t<decltype";
    tokens[i + 3].output = ")>";
  }
}

}  // namespace

// "__shared__ float a[8];" becomes "typedef float type[8];" and a reference named a.
// The reference is static, so that a lambda can no more copy the array than on a GPU.
// Where nothing could tell, it is local, which is faster under the checker.
void VariableRewriter::shared(int qualifier, int scope_end, bool in_function) {
  const Variables variables = variables_of(tokens_, qualifier);
  const bool dynamic = tokens_.any_is(variables.first, variables.semicolon, "extern");
  if (tokens_.any_is(variables.first, variables.semicolon, "=")) {
    const bool runs_on = tokens_[variables.semicolon].line > tokens_[qualifier].line;
    tokens_.fail(qualifier,
                 std::string("a __shared__ variable cannot have an initial value") +
                     (runs_on ? "; or does this line lack its ';'?" : ""));
  }
  const std::string_view first_name = tokens_[variables.names[0]].text;
  if (dynamic && !dynamic_.emplace(scope_end, first_name).second) {
    tokens_.cut(variables.first, variables.semicolon);  // only declared again
    return;
  }
  for (int i = variables.first; i < variables.semicolon; i = tokens_.after(i)) {
    if (tokens_[i].is_any({"static", "extern", "__device__"}))
      tokens_[i].output.clear();
    // Every shared array starts on a page.
    if (tokens_[i].is_any({"alignas", "__attribute__"}))
      tokens_.cut(i, tokens_.after(i + 1));
  }
  tokens_[qualifier].output = "typedef";

  std::string& after = tokens_[variables.semicolon].output;
  const bool local =
      in_function && !needs_static(tokens_, variables.semicolon, scope_end);
  for (const int position : variables.names) {
    const std::string name(tokens_[position].text);
    const std::string type = "stepwise_type_" + std::to_string(position) + "_" + name;
    const std::string size = "sizeof(" + type + ")";
    // In a template, GCC overlooks the uses of a name for an unnamed class.
    tokens_[position].output = type + " [[maybe_unused]]";
    std::string address = "shared_variable(\"" + name;
    address += "\", " + size + ")";
    if (dynamic) address = "dynamic_shared_memory()";
    const std::string lasting = local ? "stepwise_shared_" + name : name;
    after += reference("static thread_local", lasting, type, address);
    if (local)
      after.append(" [[maybe_unused]] auto& ")
          .append(name)
          .append(" = " + lasting + ";");
    keep_declared_type(tokens_, name, variables.semicolon, scope_end);
    seen_[position] = {dynamic ? Variable::dynamic_shared : Variable::shared,
                       in_function, variables.semicolon, type};
  }
}

// "__device__ int x = 5;" keeps its value under another name, and x refers to a copy.
void VariableRewriter::device(int qualifier) {
  const Variables variables = variables_of(tokens_, qualifier);
  const auto has = [&](const char* text) {
    return tokens_.any_is(variables.first, variables.semicolon, text);
  };
  for (const char* word : {"extern", "template"}) {
    if (has(word)) {
      tokens_.fail(qualifier, std::string("the CPU backend does not support '") + word +
                                  "' on a " + std::string(tokens_[qualifier].text) +
                                  " variable");
    }
  }
  for (const int position : variables.names) {
    const std::string name(tokens_[position].text);
    seen_[position] = {has("__constant__") ? Variable::constant : Variable::device,
                       false, variables.semicolon, name};
  }
  // These must stay usable as constants, and a kernel may read them where they are.
  if (has("constexpr") || (has("const") && has("=") && !has("[") && !has("*"))) return;

  std::string space = has("__constant__") ? "constant" : "device";
  if (has("__managed__")) space = "managed";
  if (!has("static")) tokens_[qualifier].output = "static";
  for (const int position : variables.names) {
    const std::string name(tokens_[position].text);
    const std::string initial = "stepwise_initial_" + name;
    tokens_[position].output = initial;
    std::string address = "move_to_device(\"" + name;
    address.append("\", &").append(initial).append(", sizeof ").append(initial);
    address += ", ::stepwise_cpu::Qualifier::" + space;
    address += has("const") ? ", true)" : ", false)";
    tokens_[variables.semicolon].output +=
        reference("static", name, "decltype(" + initial + ")", address);
  }
}

}  // namespace stepwise_cpu
