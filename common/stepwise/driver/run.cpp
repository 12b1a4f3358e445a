// Alone in its file, so that a test harness can replace it at link time.
#include <iostream>

#include "stepwise/driver/driver.hpp"

namespace stepwise {

int run(int argc, char** argv, const Operation& operation) try {
  return drive({argv, argv + argc}, operation, std::cout, std::cerr);
} catch (...) {
  return report_error();
}

}  // namespace stepwise
