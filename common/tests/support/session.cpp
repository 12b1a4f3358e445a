#include "support/session.hpp"

#if STEPWISE_CATCH_MAJOR >= 3
#include <catch2/catch_session.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
using ListenerBase = Catch::EventListenerBase;
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
using ListenerBase = Catch::TestEventListenerBase;
#endif

#include <algorithm>
#include <iostream>
#include <string_view>

#include "stepwise/device.hpp"
#include "stepwise/errors.hpp"

namespace {

bool all_passed = false;
bool some_ran = false;
bool some_skipped = false;

struct Tally : ListenerBase {
  using ListenerBase::ListenerBase;

  void testRunEnded(const Catch::TestRunStats& stats) override {
    all_passed = stats.totals.testCases.allPassed();
    some_ran = stats.totals.assertions.passed > 0;
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(Tally)

namespace stepwise::test {

void note_skip(const std::string& reason) {
  some_skipped = true;
  std::cout << "skipped a case: " << reason;
}

int run_cases(int argc, char** argv, bool need_device) {
  const auto chosen = [&](std::string_view tag) {
    return std::find(argv, argv + argc, tag) != argv + argc;
  };
  try {
    const bool large = chosen("[large]") || chosen("[huge]");
    if (need_device || chosen("[device]") || large) device();
    if (large && !on_gpu()) throw CannotRun("large cases need a GPU");
  } catch (...) {
    return report_error() == status::cannot_run ? status::cannot_run : 1;
  }
  Catch::Session().run(argc, argv);
  if (!all_passed || !(some_ran || some_skipped)) return 1;
  return some_skipped ? status::cannot_run : 0;
}

}  // namespace stepwise::test
