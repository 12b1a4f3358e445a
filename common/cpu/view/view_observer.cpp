// The observer of a program that was built with --view. It checks and counts in one
// run, and writes the page however that run ends.
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "checker/checker.hpp"
#include "runtime/errors.hpp"
#include "view/both.hpp"
#include "view/page_file.hpp"
#include "view/writer.hpp"

namespace stepwise_cpu {
namespace {

class Viewer final : public Both {
 public:
  explicit Viewer(Recorder& recorder)
      : Both(make_checker(/*lockstep=*/true), make_profiler(recorder)),
        recorder_(recorder) {}

  void launch_began(const Launch& launch) override {
    running_ = &launch;
    recorder_.launch_began(launch);
    Both::launch_began(launch);
  }

  void launch_ended(const Launch& launch) override {
    running_ = nullptr;
    Both::launch_ended(launch);
  }

  void program_ended() override {
    has_ended_ = true;
    Both::program_ended();  // with findings this does not return, but calls write_page
    if (!write_page()) end_with(2);
  }

  bool write_page() {
    if (std::exchange(is_written_, true)) return true;
    current_thread = nullptr;  // if a kernel has brought us here, we are no part of it
    if (running_ != nullptr) profiler_.launch_ended(*running_);
    if (!has_ended_) profiler_.program_ended();
    return file_.write(
        page_of(recorder_.recording(), program_invocation_short_name, !has_ended_));
  }

 private:
  Recorder& recorder_;
  PageFile file_;
  const Launch* running_ = nullptr;
  bool has_ended_ = false, is_written_ = false;
};

void write_last_words() { static_cast<Viewer&>(observer()).write_page(); }

// A failed assert is a common way to report a wrong result. The program may have died
// with a lock held, so the alarm ends an attempt that hangs.
void on_crash(int signal) {
  alarm(10);
  write_last_words();
  std::raise(signal);
}

Viewer& make_viewer() {
  auto* viewer = new Viewer(*new Recorder);
  std::at_quick_exit(write_last_words);
  for (const int signal : {SIGABRT, SIGSEGV}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    action.sa_handler = on_crash;
    action.sa_flags = SA_RESETHAND;
    sigaction(signal, &action, nullptr);
  }
  return *viewer;
}

}  // namespace

Observer& observer() {
  static Observer& instance = make_viewer();
  return instance;
}

}  // namespace stepwise_cpu
