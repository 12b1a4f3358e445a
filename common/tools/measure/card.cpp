// Prints the facts about the card that recorded results carry, as one line of JSON.
#include <iostream>

#include "stepwise/check.hpp"
#include "stepwise/device.hpp"
#include "stepwise/errors.hpp"
#include "stepwise/host/text.hpp"

using namespace stepwise;

namespace {

int attribute(cudaDeviceAttr which) {
  int number = 0;
  check(cudaGetDevice(&number));
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, number));
  return value;
}

}  // namespace

int main() try {
  const Device& card = device();
  int driver = 0;
  check(cudaDriverGetVersion(&driver));
  std::cout << "{\"name\": " << json_string(card.name)
            << ", \"architecture\": " << card.architecture
            << ", \"multiprocessors\": " << card.multiprocessors
            << ", \"clock_mhz\": " << attribute(cudaDevAttrClockRate) / 1000
            << ", \"l2_bytes\": " << card.l2_bytes
            << ", \"toolkit\": " << json_string(version_text(CUDART_VERSION))
            << ", \"driver\": " << json_string(version_text(driver)) << "}\n";
  return 0;
} catch (...) {
  return report_error();
}
