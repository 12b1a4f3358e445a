// A question's operands in their places, and calls of the launcher on them.
#pragma once

#include <optional>

#include "stepwise/driver/command_line.hpp"
#include "stepwise/gpu/guarded_memory.hpp"
#include "stepwise/workspace.hpp"

namespace stepwise {

class Trial {
 public:
  Trial(const Posed& question, const Placement& placement);

  // Restores what the last call changed, and returns the milliseconds of another.
  double time_call(const std::vector<AnyLauncher>& launchers, Workspace& workspace);

  // Brings back what the last call did.
  Verdict judge();

 private:
  struct Operand {
    const Posed::Argument& argument;
    std::optional<GuardedMemory> memory;  // a number has none
    DeviceBuffer<std::byte> saved;        // what an update on the device starts from
  };

  const Posed& question_;
  std::vector<Operand> operands_;
  bool all_on_device_ = true;
};

}  // namespace stepwise
