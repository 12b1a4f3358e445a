// What a lab's answer includes. The harness behind lab::run reads the inputs, calls the
// launcher and writes the outputs. It holds no reference: another program judges them.
#pragma once

#include "stepwise/judge/launcher.hpp"
#include "stepwise/step.hpp"

namespace lab {

int run(int argc, char** argv, const stepwise::AnyLauncher& launcher);

}  // namespace lab
