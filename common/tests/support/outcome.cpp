#include "support/outcome.hpp"

#include <sstream>

#include "stepwise/driver/driver.hpp"

namespace stepwise::test {

Outcome run_once(const Operation& operation, Arguments arguments) {
  arguments.insert(arguments.begin(), {"example", "--repeat", "1"});
  std::string command;
  for (const std::string& argument : arguments) command += argument + ' ';
  std::ostringstream out;
  std::ostringstream errors;
  int status = 0;
  bool too_large = false;
  try {
    status = drive(arguments, operation, out, errors);
  } catch (const std::exception& error) {
    too_large = dynamic_cast<const TooLarge*>(&error) != nullptr;
    const Failure failure = current_failure();
    status = failure.status;
    errors << failure.line << '\n';
  }
  return {command, status, out.str(), errors.str(), too_large};
}

}  // namespace stepwise::test
