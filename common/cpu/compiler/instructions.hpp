// What a host's instruction, or a call, would cost a GPU.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hooks/operations.hpp"

namespace stepwise_cpu {

struct Instruction {
  std::string mnemonic, operands;

  bool is_call() const;
  bool jumps_if_greater() const;
  bool jumps_if_less() const;
  bool is_jump() const;
  bool always_jumps() const;
  std::optional<long> constant() const;  // among its operands
};

// A GPU does a multiplication and an addition in one instruction.
enum class Half : char { neither, product, sum };

struct Cost {
  Operation kind = Operation::integer;
  unsigned count = 0;
  Half half = Half::neither;
};

// `after_constant` says that a constant has just been put in a register.
Cost cost_of(const Instruction& instruction, bool after_constant);
Cost cost_of_call(std::string_view symbol);

// "__shfl_sync" for "_Z11__shfl_syncjfii", and "expf" for "expf@PLT".
std::string_view function_name(std::string_view symbol);

}  // namespace stepwise_cpu
