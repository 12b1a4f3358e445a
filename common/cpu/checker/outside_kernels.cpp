#include "checker/outside_kernels.hpp"

#include <execinfo.h>

#include "checker/heap.hpp"
#include "reports/arrays.hpp"
#include "reports/source_lines.hpp"
#include "runtime/separation.hpp"

namespace stepwise_cpu {

void OutsideKernels::task_began(const Task& task, const Clock& settled) {
  rivals_.task_began(task, settled, ordering_.tick());
}

void OutsideKernels::task_ended() { diagnosis_.print(""); }

void OutsideKernels::call_refused(Address caller, const std::string& what) {
  const Lock lock = lock_device();
  diagnosis_.refused_call(caller, what);
  diagnosis_.print("");
}

void OutsideKernels::output_lost(Address code) {
  diagnosis_.lost_output(code);
  diagnosis_.print("");
}

// A volatile access is how the host waits for a flag, or sets one.
void OutsideKernels::access_by_host(Address address, std::size_t bytes, Use use,
                                    Address code) {
  Allocation* allocation = arena::near(address);
  // Thrust's algorithms are instrumented code that runs as the device's own task.
  if (const Task* task = tasks::running(); task != nullptr && !task->work.calls_host) {
    if (allocation != nullptr && allocation->holds(address, bytes))
      return touched(*allocation, address, bytes, is_store(use) ? Use::write : use);
    const bool freed = allocation != nullptr && allocation->freed;
    diagnosis_.refused_call(
        task->work.caller,
        task->work.what + (freed ? " uses freed memory: " : " goes out of bounds: ") +
            place_of(address));
    diagnosis_.print("");
    Findings::end_program();
  }
  const bool allowed = allocation != nullptr && allocation->space >= Space::managed &&
                       allocation->holds(address, bytes);
  if (allowed && use == Use::volatile_read && tasks::host_is_ahead())
    tasks::note_watching();
  if (allowed && (!tasks::host_is_ahead() || may_overlap(use, Use::atomic))) return;
  const Lock lock = lock_device();
  if (allowed) {
    if (tasks::running() == nullptr && !rivals_.host_is_running())
      rivals_.host_began(ordering_.tick());
    compare_and_keep(*allocation, address, bytes, use, code, true);
    return diagnosis_.print("");
  }
  if (allocation != nullptr && use < Use::atomic &&
      separation::copies_agree(*allocation, address, bytes)) {
    return;
  }
  // In a library's code, such as thrust::sort on raw pointers, blame the user's call.
  std::array<void*, 64> frames{};
  const auto end = frames.begin() + ::backtrace(frames.data(), frames.size());
  const auto here = std::find_if(
      frames.begin(), end, [&](void* frame) { return address_of(frame) == code; });
  const auto users = std::find_if(here, end, [](void* frame) {
    return lines_of({address_of(frame)}).front().number > 0;
  });
  diagnosis_.device_pointer_on_host(address, users == end ? code : address_of(*users));
  diagnosis_.print("");
  Findings::end_program();
}

// The host writes all but cudaMalloc's memory directly, where we may not see it.
void OutsideKernels::allocated(Allocation& allocation) {
  if (allocation.space != Space::global || allocation.name != nullptr)
    Shadow::of(allocation).note_host_write(0, allocation.bytes);
  if (allocation.name != nullptr) return;
  std::array<void*, 16> frames{};
  const int count = ::backtrace(frames.data(), frames.size());
  for (int i = 0; i < count; ++i) {
    const Address code = address_of(frames[i]);
    const bool ours = allocation.callers.empty() && code != allocation.allocated_at;
    if (!ours && image::is_code(code)) allocation.callers.push_back(code);
  }
}

void OutsideKernels::touched(Allocation& allocation, Address address, std::size_t bytes,
                             Use use) {
  const Task& task = *tasks::running();
  if (use == Use::write)
    Shadow::of(allocation).note_host_write(address - allocation.begin(), bytes);
  compare_and_keep(allocation, address, bytes, use, task.work.caller, !task.alone);
}

void OutsideKernels::host_buffer(Address address, std::size_t bytes, std::size_t room,
                                 Address caller) {
  room = std::min(room, room_in_heap(address));
  if (bytes <= room) return;
  diagnosis_.host_overrun(caller, bytes, room);
  diagnosis_.print("");
  Findings::end_program();
}

// By the host, a callback or a copy. It need be kept only if a rival may yet come.
void OutsideKernels::compare_and_keep(Allocation& allocation, Address address,
                                      std::size_t bytes, Use use, Address code,
                                      bool keep) {
  if (!keep && rivals_.unordered_from() == rivals_.present().began) return;
  const Access access{ordering_.now(), 0, static_cast<std::uint32_t>(code - base_),
                      Access::pack(0, use, 0)};
  Shadow& shadow = Shadow::of(allocation);
  const std::size_t offset = address - allocation.begin();
  const int shift = shadow.fit(offset, bytes);
  for (std::size_t i = offset >> shift; i < (offset + bytes) >> shift; ++i) {
    Cell& cell = shadow.cell(i);
    compare_with_rivals(cell, access, allocation.begin() + (i << shift));
    if (keep && use > Use::atomic) cell.write = access;
    if (!keep || use > Use::atomic) continue;
    if (cell.latest.time < rivals_.present().began) cell.other = cell.latest;
    cell.latest = access;
  }
}

}  // namespace stepwise_cpu
