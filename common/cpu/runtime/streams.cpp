// Making streams, and the events and callbacks that they hold.
#include "runtime/streams.hpp"

using namespace stepwise_cpu;

struct CUevent_st {
  static constexpr const char* noun = "event";
  bool timed = true;
  Position place = {};
  std::shared_ptr<double> seconds = {};  // null until it is recorded
};

namespace {

using Streams = Handles<CUstream_st>;
using Events = Handles<CUevent_st>;

bool is_timed(cudaEvent_t event) {
  return Events::live().count(event) > 0 && event->timed && event->seconds;
}

// The stream joins the capture, if the event was recorded in one.
cudaError_t follow_in_capture(Position& end, const Position& place, Address caller) {
  if (!end.capture) end.capture = place.capture;
  if (end.capture != place.capture) {
    return spoil(*end.capture, cudaErrorStreamCaptureIsolation, caller,
                 "a captured stream can wait only for an event of the same capture");
  }
  end.nodes.insert(end.nodes.end(), place.nodes.begin(), place.nodes.end());
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return Streams::create(stream, true);
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return Streams::create(stream, (flags & cudaStreamNonBlocking) == 0);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = 0;
  if (greatest != nullptr) *greatest = 0;
  return cudaSuccess;
}
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  STEPWISE_TRY(resolve(stream, CALLER));
  return answer(flags, stream->blocking ? cudaStreamDefault : cudaStreamNonBlocking);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return Streams::destroy(stream, CALLER);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  const Lock lock = lock_device();
  STEPWISE_TRY(resolve(stream, CALLER));
  STEPWISE_TRY(Events::validate(event, CALLER));
  const bool in_capture =
      event->place.capture && event->place.capture->origin != nullptr;
  if (in_capture || (stream->end.capture && event->seconds))
    return follow_in_capture(stream->end, event->place, CALLER);
  if (stream->end.capture) return cudaSuccess;
  stream->end.clock.learn(event->place.clock);
  return submit(stream, {"cudaStreamWaitEvent", CALLER, [] {}});
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return submit(stream, {"a callback", CALLER, [=] { function(data); }, true});
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function,
                                  void* data, unsigned) {
  return submit(stream, {"a callback", CALLER,
                         [=] { function(stream, cudaSuccess, data); }, true});
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return Events::create(event, (flags & cudaEventDisableTiming) == 0);
}
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreate(event, flags);
}
cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return Events::destroy(event, CALLER);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const Lock lock = lock_device();
  STEPWISE_TRY(resolve(stream, CALLER));
  STEPWISE_TRY(Events::validate(event, CALLER));
  std::shared_ptr<double> seconds;
  if (!stream->end.capture) {
    seconds = std::make_shared<double>();
    const auto read_clock = [seconds] { *seconds = tasks::running()->start; };
    STEPWISE_TRY(
        submit(stream, Work{"cudaEventRecord", CALLER, read_clock}.without_results()));
  }
  *event = {event->timed, stream->end, seconds};
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const Lock lock = lock_device();
  STEPWISE_TRY(Events::validate(event, CALLER));
  tasks::wait_for(event->place.clock);
  return status();
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  const Lock lock = lock_device();
  STEPWISE_TRY(Events::validate(event, CALLER));
  return tasks::poll(event->place.clock) ? status() : cudaErrorNotReady;
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t stop) {
  const Lock lock = lock_device();
  STEPWISE_TRY(status());
  if (!is_timed(start) || !is_timed(stop)) {
    return misuse(cudaErrorInvalidResourceHandle, CALLER,
                  "both events must have been created with timing, and recorded");
  }
  Clock both = start->place.clock;
  both.learn(stop->place.clock);
  if (!tasks::host_knows().covers(both) && !tasks::poll(both)) {
    observer().call_refused(
        CALLER,
        "the events have not happened yet; call cudaEventSynchronize "
        "on the second (cudaErrorNotReady)");
    return cudaErrorNotReady;
  }
  return answer(ms, 1000 * (*stop->seconds - *start->seconds));
}
