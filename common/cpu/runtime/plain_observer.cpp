// A plain run sees little. Where that little looks wrong, it points to the checker.
#include <atomic>
#include <cstdio>

#include "reports/names.hpp"
#include "runtime/errors.hpp"
#include "runtime/observer.hpp"
#include "runtime/tasks.hpp"

namespace stepwise_cpu {
namespace {

class Doubter final : public Observer {
 public:
  Doubter() : Observer(Mode::plain) {}

  void allocated(Allocation& allocation) override {
    host_sees_results_ |= allocation.space >= Space::managed;
  }

  // The rest of an allocation's last page starts as all ones, and should stay so.
  void touched(Allocation& allocation, Address, std::size_t, Use use) override {
    if (use != Use::read || &allocation == last_seen_) return;
    last_seen_ = &allocation;
    if (!allocation.is_unwritten(allocation.bytes, allocation.mapped_bytes))
      doubt("a kernel has written past the end of an array");
  }
  void task_ended() override { last_seen_ = nullptr; }

  void host_buffer(Address, std::size_t bytes, std::size_t room, Address) override {
    if (bytes > room) doubt("a copy goes past the end of an array of the host");
  }

  void shuffle_from_absent_lane(const Thread&, Address) override {
    if (!doubted_)
      doubt("a shuffle reads a lane that takes no part, so a result may be wrong");
  }

  void bad_operands(Thread&, Address, const std::string& what) override { doubt(what); }

  void call_refused(Address, const std::string& what) override {
    if (refusal_.empty()) refusal_ = what;
  }

  void ended_ahead() override {
    if (host_sees_results_ && sticky_error() == cudaSuccess) {
      doubt(
          "the host did not wait for the device's last work, so what it read of the "
          "results may be stale");
    }
  }

  void output_lost(Address) override {
    doubt(
        "what a kernel printed is lost, because no cudaDeviceSynchronize followed it");
  }

  void program_ended() override {
    if (!refusal_.empty() && !error_was_read())
      doubt("a call failed unnoticed: " + refusal_);
  }

 private:
  // One is reason enough.
  void doubt(const std::string& why) {
    if (doubted_.exchange(true)) return;
    std::fprintf(stderr, "note: %s.\n%s\n", why.c_str(), where_to_look);
  }

  std::atomic<bool> doubted_ = false;
  bool host_sees_results_ = false;
  const Allocation* last_seen_ = nullptr;
  std::string refusal_;
};

}  // namespace

Observer& observer() {
  static auto* const instance = new Doubter;
  return *instance;
}

}  // namespace stepwise_cpu
