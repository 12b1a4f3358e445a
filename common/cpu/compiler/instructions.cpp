#include "compiler/instructions.hpp"

#include <cstdlib>

namespace stepwise_cpu {
namespace {

// A GPU has no instruction that divides, and few for functions. These are the rough
// lengths of what nvcc writes instead, in instructions of the same type.
constexpr unsigned short_routine = 10, division_of_integers = 20, long_routine = 30;

bool among(std::string_view word, std::string_view words) {
  return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

// What an instruction does, in the same words for both processors.
struct Meaning {
  std::string verb;
  bool floating = false, wide = false;  // wide is 64 bits
};

#ifdef __aarch64__
constexpr bool is_arm = true;

Meaning meaning_of(const Instruction& one) {
  const bool floating = one.mnemonic[0] == 'f';
  if (one.mnemonic.find("cvt") != std::string::npos)
    return {"cvt", true, one.operands.find('d') != std::string::npos};
  if (floating) return {one.mnemonic.substr(1), true, one.operands[0] == 'd'};
  return {one.mnemonic, false, one.operands[0] == 'x' || one.operands[0] == 's'};
}
#else
constexpr bool is_arm = false;

Meaning meaning_of(const Instruction& one) {
  const std::string name = one.mnemonic.substr(one.mnemonic[0] == 'v' ? 1 : 0);
  if (name.rfind("cvt", 0) == 0)
    return {"cvt", true, name.find("sd") != std::string::npos};
  if (name.size() < 3) return {};
  const std::string ending = name.substr(name.size() - 2);
  if (ending == "ss" || ending == "sd")
    return {name.substr(0, name.size() - 2), true, ending == "sd"};
  return {name.substr(0, name.size() - 1), false, name.back() == 'q'};
}
#endif

Cost cost_of_floating(const Meaning& meaning) {
  const Operation kind = meaning.wide ? Operation::fp64 : Operation::fp32;
  if (among(meaning.verb, " add sub ")) return {kind, 1, Half::sum};
  if (meaning.verb == "mul") return {kind, 1, Half::product};
  if (among(meaning.verb, " div sqrt ")) return {kind, short_routine};
  if (meaning.verb == "cvt") return {kind, 2};
  return {kind, among(meaning.verb, " comi ucomi cmp cmpe min max ") ? 1U : 0U};
}

}  // namespace

bool Instruction::is_call() const { return among(mnemonic, " call callq bl "); }

bool Instruction::always_jumps() const { return among(mnemonic, " jmp b "); }

bool Instruction::jumps_if_greater() const {
  return among(mnemonic, " jg jge ja jae bgt bge bhi bcs b.gt b.ge b.hi b.hs ");
}

bool Instruction::jumps_if_less() const {
  return among(mnemonic, " jl jle jb jbe blt ble bls bcc b.lt b.le b.ls b.lo ");
}

bool Instruction::is_jump() const {
  return (mnemonic[0] == 'j' || mnemonic[0] == 'b') && operands.rfind(".L", 0) == 0;
}

// It comes first on x86, as $16, and last on Arm, as 16 or #16.
std::optional<long> Instruction::constant() const {
  std::size_t at = 1;
  if (operands[0] != '$') {
    at = operands.rfind(", ");
    if (!is_arm || at == std::string::npos || operands.find('[') != std::string::npos)
      return {};
    at += operands[at + 2] == '#' ? 3 : 2;
  }
  char* end = nullptr;
  const long value = std::strtol(&operands[at], &end, 0);
  return end != &operands[at] ? std::optional(value) : std::nullopt;
}

// Counting and ending a loop are free, since nvcc unrolls it, and so is the host's way
// of reaching an array's element.
Cost cost_of(const Instruction& instruction, bool after_constant) {
  const auto [verb, floating, wide] = meaning_of(instruction);
  if (floating) return cost_of_floating({verb, floating, wide});
  if (among(verb, " div idiv sdiv udiv ")) {
    return after_constant ? Cost{Operation::index, 2}
                          : Cost{Operation::integer, division_of_integers};
  }
  if (among(verb, " xor eor rol ror ")) return {Operation::integer, 1};
  if (among(verb, " mul imul ")) return {Operation::integer, 1, Half::product};
  if (among(verb, " and or orr shr sar lsr asr ")) return {Operation::index, 1};
  if (wide && among(verb, " sal shl lsl lea ")) return {};
  if (among(verb, " sal shl lsl ")) return {Operation::index, 1, Half::product};
  if (among(verb, " add sub subs lea ") && !instruction.constant())
    return {Operation::index, 1, Half::sum};
  return {};
}

std::string_view function_name(std::string_view symbol) {
  for (const std::string_view prefix : {"_ZN12stepwise_cpu", "_Z"}) {
    if (symbol.rfind(prefix, 0) != 0) continue;
    char* name = nullptr;
    const std::size_t length = std::strtoul(&symbol[prefix.size()], &name, 10);
    return symbol.substr(name - symbol.data(), length);
  }
  return symbol.substr(0, symbol.find('@'));
}

Cost cost_of_call(std::string_view symbol) {
  const std::string_view name = function_name(symbol);
  if (name.empty()) return {};
  if (name == "multiply_fragments") return {Operation::wmma, 1};
  if (name.rfind("__fast_", 0) == 0) return {Operation::fp32, short_routine};
  if (name.size() > 5 && name.substr(name.size() - 5) == "_sync")
    return {Operation::shuffle, 1};
  if (among(name, " min max __popc __ffs __clz __brev __byte_perm __umulhi __dp4a "))
    return {Operation::integer, 1};
  if (among(name, " narrow __fmaf_rn __fadd_rn __fmul_rn __fdividef "))
    return {Operation::fp32, 1};
  const bool single = name.back() == 'f' && name != "erf";
  const std::string_view stem = name.substr(0, name.size() - (single ? 1 : 0));
  const Operation kind = single ? Operation::fp32 : Operation::fp64;
  if (among(stem, " fma fmin fmax floor ceil trunc rint round ")) return {kind, 1};
  if (among(stem, " sqrt rsqrt exp exp2 "))
    return {kind, single ? short_routine : 2 * short_routine};
  if (among(stem,
            " log log2 log10 log1p expm1 sin cos tan sinh cosh tanh asin acos "
            "atan atan2 erf erfc cbrt hypot fmod sinpi cospi normcdf exp10 sincos "
            "asinh acosh atanh lgamma tgamma erfinv rcbrt remainder j0 j1 y0 y1 ")) {
    return {kind, long_routine};
  }
  return {kind, stem == "pow" ? 2 * long_routine : 0};
}

}  // namespace stepwise_cpu
