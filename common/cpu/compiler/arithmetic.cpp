#include "compiler/arithmetic.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <vector>

#include "compiler/instructions.hpp"
#include "compiler/translation.hpp"

namespace stepwise_cpu {
namespace {

constexpr long longest_unrolled = 64;

// Just after a call that returns nothing, the argument's register is free.
std::string report(Operations operations) {
  const std::uint64_t packed = operations.packed();
  if (packed == 0) return "";
#ifdef __aarch64__
  std::string code;
  for (int shift = 0; shift < 64; shift += 16) {
    code += (shift == 0 ? "\tmovz x0, " : "\tmovk x0, ") +
            std::to_string(packed >> shift & 0xffff) + ", lsl " +
            std::to_string(shift) + "\n";
  }
  return code + "\tbl stepwise_operations\n";
#else
  return "\tmovabsq $" + std::to_string(packed) +
         ", %rdi\n\tcall stepwise_operations@PLT\n";
#endif
}

bool is_access(std::string_view function) {
  return function.rfind("__tsan_", 0) == 0 && function.rfind("__tsan_func", 0) != 0;
}

struct BasicBlock {
  std::string text;  // from after its call of the hook, to the end of the next's
  std::vector<Cost> costs;
  std::size_t on_earlier_lines = 0;  // of those costs
  std::size_t last_mask = -1;
  bool tests_small_bound = false;
  bool calls = false;  // a function, whose code is then in this loop too
  Loop loop = Loop::none;

  // The line reaches memory. Most of its index arithmetic would leave the loop.
  void forget_indices() {
    const auto first = costs.begin() + static_cast<long>(on_earlier_lines);
    const auto is_index = [](const Cost& cost) {
      return cost.kind == Operation::index;
    };
    costs.erase(std::remove_if(first, costs.end(), is_index), costs.end());
  }

  // Under --view, an address is masked before each use, to see whether it is aligned.
  void forget_alignment_test() {
    if (last_mask < costs.size()) costs[last_mask].count = 0;
    last_mask = -1;
  }

  Operations operations() const {
    std::map<Operation, std::map<Half, unsigned>> counts;
    for (const Cost& cost : costs) counts[cost.kind][cost.half] += cost.count;
    Operations all(loop);
    for (auto& [kind, halves] : counts) {
      all.add(kind, halves[Half::neither] +
                        std::max(halves[Half::product], halves[Half::sum]));
    }
    return calls || all.packed() != Operations(loop).packed() ? all : Operations();
  }
};

class Reader {
 public:
  void read(const std::string& line) {
    Instruction one;
    std::istringstream words(line);
    words >> one.mnemonic >> std::ws;
    std::getline(words, one.operands);
    blocks_.back().text += line + '\n';
    if (one.is_call() && function_name(one.operands) == "__sanitizer_cov_trace_pc") {
      blocks_.emplace_back();
      counting_ = !in_fast_function_;
    } else if (one.mnemonic == ".cfi_endproc") {
      counting_ = false;
    } else if (one.mnemonic == ".file" && one.operands[0] != '"' &&
               is_backends_file(one.operands)) {
      backends_files_.insert(std::stol(one.operands));
    } else if (one.mnemonic == ".loc") {
      move_to(one);
    } else if (line[0] == '_') {
      in_fast_function_ = function_name(line).rfind("__fast_", 0) == 0;
    } else if (counting_ && line[0] == '.') {
      labels_[line.substr(0, line.find(':'))] = blocks_.size();
    } else if (counting_ && line[0] == '\t' && one.mnemonic[0] != '.') {
      count(one);
    }
  }

  std::string finish() const {
    std::string all;
    for (const BasicBlock& block : blocks_)
      all += report(block.operations()) + block.text;
    return all;
  }

 private:
  // Such as ".loc 2 41 9": a file, a line and a column.
  void move_to(const Instruction& directive) {
    std::pair<long, long> place;
    std::istringstream(directive.operands) >> place.first >> place.second;
    in_backend_ = backends_files_.count(place.first) > 0;
    if (place != line_) blocks_.back().on_earlier_lines = blocks_.back().costs.size();
    line_ = place;
  }

  // How our headers imitate a GPU's instruction is no work of the kernel's.
  void count(const Instruction& one) {
    BasicBlock& block = blocks_.back();
    if (one.is_jump()) {
      close_loop(one);
    } else if (one.is_call() && is_access(function_name(one.operands))) {
      block.forget_indices();
    } else if (one.is_call() && function_name(one.operands) == "loop_trip") {
      return;  // the checker's, like the next
    } else if (one.is_call() && one.operands.rfind("__ubsan_handle_type", 0) == 0) {
      block.forget_alignment_test();
    } else if (one.is_call()) {
      block.costs.push_back(cost_of_call(one.operands));
      block.calls = block.calls || one.operands.rfind("_Z", 0) == 0;
    } else if (!in_backend_) {
      if (one.mnemonic.rfind("and", 0) == 0) block.last_mask = block.costs.size();
      block.costs.push_back(cost_of(one, since_constant_ < 2));
    }
    const std::optional<long> constant = one.constant();
    const bool compares = one.mnemonic.rfind("cmp", 0) == 0 || one.mnemonic == "subs";
    if (compares)
      block.tests_small_bound = constant > 1 && constant <= longest_unrolled;
    since_constant_ =
        constant > 0 && one.mnemonic.rfind("mov", 0) == 0 ? 0 : since_constant_ + 1;
  }

  // A jump backwards ends a loop. GCC tests the bound there, and Clang at the top.
  void close_loop(const Instruction& jump) {
    const auto top =
        labels_.find(jump.operands.substr(0, jump.operands.find_first_of(" \t")));
    if (top == labels_.end() && jump.jumps_if_less())  // Clang's way out, counting down
      blocks_.back().tests_small_bound = false;
    if (top == labels_.end() || top->second >= blocks_.size()) return;
    const BasicBlock& test =
        jump.always_jumps() ? blocks_[top->second] : blocks_.back();
    // One that counts down to a small number may have begun anywhere.
    const bool is_short = test.tests_small_bound && !jump.jumps_if_greater();
    for (std::size_t i = top->second; i < blocks_.size(); ++i) {
      if (blocks_[i].loop == Loop::none)
        blocks_[i].loop = is_short ? Loop::unrolled : Loop::kept;
    }
  }

  std::vector<BasicBlock> blocks_{1};
  std::map<std::string, std::size_t> labels_;  // each with the block that follows it
  std::set<long> backends_files_;
  std::pair<long, long> line_;
  bool counting_ = false, in_backend_ = false, in_fast_function_ = false;
  int since_constant_ = 2;
};

}  // namespace

std::string with_operations(const std::string& assembly) {
  Reader reader;
  std::istringstream lines(assembly);
  for (std::string line; std::getline(lines, line);) reader.read(line);
  return reader.finish();
}

}  // namespace stepwise_cpu
