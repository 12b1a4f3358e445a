// Takes the place of stepwise::run, so that a step's own main runs its cases.
#include <fstream>
#include <iostream>
#include <numeric>

#include "support/session.hpp"
#include "support/step.hpp"

namespace stepwise {
namespace {

const Operation* step_under_test = nullptr;
std::string name_under_test;

}  // namespace

const Operation& test::step() { return *step_under_test; }
const std::string& test::step_name() { return name_under_test; }

bool test::declared_too_slow(const std::string& size) {
  const auto volume = [](const std::string& text) {
    const Size extents = parse_size(text);
    return std::accumulate(extents.begin(), extents.end(), 1.0, std::multiplies<>());
  };
  constexpr int largest = 5;  // the column of the manifest
  std::ifstream manifest(STEPWISE_MANIFEST);
  for (std::string line; std::getline(manifest, line);) {
    const std::vector<std::string> row = split(line, '\t');
    if (row[0] != name_under_test) continue;
    if (row[largest] == "-" || volume(size) <= volume(row[largest])) return false;
    note_skip(size + " is beyond the step's declared limit of " + row[largest] + "\n");
    return true;
  }
  throw std::logic_error(name_under_test + " is not in the build's manifest");
}

int run(int argc, char** argv, const Operation& operation) {
  step_under_test = &operation;
  const std::string program = std::filesystem::path(argv[0]).filename();
  name_under_test = program.substr(0, program.rfind("_test"));
  // A build for several cards holds steps that this one cannot run.
  const test::Outcome trial = test::run_once(operation, {"--size", "1"});
  if (trial.status == status::cannot_run) {
    std::cerr << trial.errors;
    return status::cannot_run;
  }
  return test::run_cases(argc, argv, true);
}

}  // namespace stepwise
