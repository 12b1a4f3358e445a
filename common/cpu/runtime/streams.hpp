// What the handles of streams and graphs point to.
#pragma once

#include <deque>
#include <memory>

#include "runtime/handles.hpp"
#include "runtime/queue.hpp"

struct CUgraphNode_st {
  std::size_t number = 0;  // in its graph
  std::vector<std::size_t> after;
  stepwise_cpu::Work work;  // none for an empty node, or a child
  std::shared_ptr<const CUgraph_st> child;
};

struct CUgraph_st {
  static constexpr const char* noun = "graph";
  std::deque<CUgraphNode_st> nodes;

  CUgraphNode_st& add(std::vector<std::size_t> after, stepwise_cpu::Work work) {
    return nodes.emplace_back(
        CUgraphNode_st{nodes.size(), std::move(after), std::move(work), {}});
  }
};

namespace stepwise_cpu {

struct Capture {
  cudaStream_t origin = nullptr;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  CUgraph_st graph;
  bool spoiled = false;
};

// A place in a stream: what the next work there comes after.
struct Position {
  Clock clock;
  std::shared_ptr<Capture> capture;
  std::vector<std::size_t> nodes;  // of the capture's graph
};

}  // namespace stepwise_cpu

struct CUstream_st {
  static constexpr const char* noun = "stream";
  explicit CUstream_st(bool blocking) : blocking(blocking) {}
  CUstream_st(const CUstream_st&) = delete;
  CUstream_st& operator=(const CUstream_st&) = delete;
  ~CUstream_st() { stepwise_cpu::tasks::return_stream(number); }

  const bool blocking;  // it takes turns with the default stream
  const std::size_t number = stepwise_cpu::tasks::take_stream();
  stepwise_cpu::Position end;
};

namespace stepwise_cpu {

// Replaces the names of default streams by real ones. A misuse if it is not live.
cudaError_t resolve(cudaStream_t& stream, Address caller);
bool is_default(cudaStream_t stream);
bool is_capturing(cudaStream_t stream);

// Runs a stream's work without the host's learning of it.
void hurry(cudaStream_t stream);

// Ends a capture in failure, which is what any forbidden call does.
cudaError_t spoil(Capture& capture, cudaError_t error, Address caller,
                  const std::string& why);

// For calls that no capture allows, unless it is relaxed.
cudaError_t refuse_during_capture(Address caller);

}  // namespace stepwise_cpu
