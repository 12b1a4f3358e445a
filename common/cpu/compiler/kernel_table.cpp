// Adds up the memory that each kernel declares, in all the functions that it calls.
#include "compiler/symbols.hpp"
#include "compiler/translation.hpp"

namespace stepwise_cpu {
namespace {

constexpr std::size_t most_shared = std::size_t{48} << 10;
constexpr std::size_t most_constant = std::size_t{64} << 10;

std::size_t shared_bytes(Translation& file, const CallGraph& graph,
                         const Function& kernel) {
  std::map<std::string_view, std::size_t> outside;  // declared outside any function
  for (const auto& [name, bytes] : graph.bytes) {
    const Variable& variable = file.outline.variables.at(name);
    if (variable.kind == Variable::shared && !variable.in_function)
      outside[file.tokens[name].text] = bytes;
  }
  std::size_t total = 0;
  std::set<const Function*> seen{&kernel};
  for (std::vector<const Function*> waiting{&kernel}; !waiting.empty();) {
    const Function& function = *waiting.back();
    waiting.pop_back();
    for (const Reference& reference : function.references) {
      const Declared declared(reference);
      if (declared.name >= 0 && file.outline.variables.at(declared.name).in_function)
        total += declared.bytes;
      if (!outside.empty() && reference.symbol.rfind("_ZZ", 0) != 0) {
        const Name name(reference.symbol);
        auto used = outside.extract(name.full.back() == ')' ? "" : name.last);
        if (used) total += used.mapped();
      }
      const Function* callee = graph.function(reference.symbol);
      if (callee != nullptr && seen.insert(callee).second) waiting.push_back(callee);
    }
  }
  return total;
}

void check_constant_memory(Translation& file, const CallGraph& graph) {
  std::size_t total = 0;
  for (const auto& [name, bytes] : graph.bytes) {
    if (file.outline.variables.at(name).kind != Variable::constant) continue;
    total += bytes;
    if (total <= most_constant) continue;
    return file.refuse(name, "this makes " + std::to_string(total) +
                                 " bytes of constant memory, and a file has 64 KiB. "
                                 "Declare a larger table __device__");
  }
}

}  // namespace

std::string kernel_of(const Function& function) {
  for (const Reference& reference : function.references) {
    if (reference.symbol.rfind("_ZN12stepwise_cpu6kernelI", 0) == 0 ||
        reference.symbol.rfind("_ZN12stepwise_cpuL6kernelI", 0) == 0) {
      return reference.symbol;
    }
  }
  return "";
}

// Only assembly code can name an overload, an instance and a static function alike. The
// linker joins all files' rows; runtime/kernels.cpp and runtime/card.cpp read them.
std::string kernel_table(Translation& file, const CallGraph& graph) {
  check_constant_memory(file, graph);
  std::string rows;
  for (const auto& [symbol, function] : graph.functions) {
    const std::string kernel = kernel_of(function);
    if (kernel.empty()) continue;
    const std::size_t bytes = shared_bytes(file, graph, function);
    if (bytes > most_shared) {
      file.refuse(function.token,
                  "the kernel '" + Name(symbol).qualified + "' declares " +
                      std::to_string(bytes) +
                      " bytes of shared memory, and the limit is 48 KiB. More must be "
                      "extern __shared__, granted by cudaFuncSetAttribute");
    }
    rows.append(".quad \"" + symbol).append("\", \"" + kernel);
    rows.append("\", " + std::to_string(bytes) + "\n");
  }
  return "\nasm(R\"(.pushsection stepwise_kernels, \"aw\"\n.balign 8\n" + rows +
         ".popsection\n.pushsection stepwise_builds, \"aw\"\n.balign 4\n.long " +
         std::to_string(file.line.architecture) +
         (file.line.stream_per_thread ? ", 1" : ", 0") + "\n.popsection)\");\n";
}

}  // namespace stepwise_cpu
