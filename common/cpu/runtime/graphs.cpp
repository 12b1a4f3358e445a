// Capturing a graph, and building one node by node.
#include "runtime/graphs.hpp"

#include <cstring>

using namespace stepwise_cpu;

namespace {

using Graphs = Handles<CUgraph_st>;
using Streams = Handles<CUstream_st>;

bool is_node_of(cudaGraph_t graph, cudaGraphNode_t node) {
  return node != nullptr && node->number < graph->nodes.size() &&
         &graph->nodes[node->number] == node;
}

cudaError_t add(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                std::size_t count, const Queuing& queue, Address caller) {
  const Lock lock = lock_device();
  STEPWISE_TRY(Graphs::validate(graph, caller));
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < count; ++i) {
    if (after == nullptr || !is_node_of(graph, after[i]))
      return misuse(cudaErrorInvalidValue, caller,
                    "a dependency is no node of this graph");
    numbers.push_back(after[i]->number);
  }
  Work work;
  STEPWISE_TRY(work_of(queue, caller, work));
  return answer(node, &graph->add(numbers, work));
}

// Whether every node leads to one of the last.
bool is_joined(const CUgraph_st& graph, const std::vector<std::size_t>& last) {
  std::set<std::size_t> followed(last.begin(), last.end());
  for (const CUgraphNode_st& node : graph.nodes)
    followed.insert(node.after.begin(), node.after.end());
  return followed.size() == graph.nodes.size();
}

}  // namespace

cudaError_t stepwise_cpu::work_of(const Queuing& queue, Address caller, Work& work) {
  CUstream_st* stream = Streams::adopt(false);
  const auto capture = stream->end.capture = std::make_shared<Capture>();
  const cudaError_t error = queue(stream);
  Streams::discard(stream);
  if (!capture->graph.nodes.empty()) work = capture->graph.nodes[0].work;
  work.caller = caller;
  return error;
}

Queuing stepwise_cpu::launching(const cudaKernelNodeParams* kernel) {
  return [=](cudaStream_t stream) {
    return cudaLaunchKernel(kernel->func, kernel->gridDim, kernel->blockDim,
                            kernel->kernelParams, kernel->sharedMemBytes, stream);
  };
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  const Lock lock = lock_device();
  STEPWISE_TRY(resolve(stream, CALLER));
  if (is_default(stream)) {
    return misuse(cudaErrorStreamCaptureUnsupported, CALLER,
                  "the default stream cannot be captured; create one");
  }
  if (stream->end.capture)
    return misuse(cudaErrorIllegalState, CALLER,
                  "this stream is being captured already");
  stream->end.capture = std::make_shared<Capture>(Capture{stream, mode, {}});
  return status();
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  const Lock lock = lock_device();
  STEPWISE_TRY(resolve(stream, CALLER));
  const Position end = stream->end;
  if (!end.capture || end.capture->origin != stream)
    return misuse(cudaErrorIllegalState, CALLER, "no capture began in this stream");
  end.capture->origin = nullptr;
  for (CUstream_st* one : Streams::live()) {
    if (one->end.capture == end.capture) one->end = {one->end.clock, {}, {}};
  }
  STEPWISE_TRY(answer(graph, nullptr));
  if (end.capture->spoiled) return fail(cudaErrorStreamCaptureInvalidated);
  if (!is_joined(end.capture->graph, end.nodes)) {
    return misuse(cudaErrorStreamCaptureUnjoined, CALLER,
                  "this stream must first wait for each that joined the capture");
  }
  return Graphs::create(graph, end.capture->graph);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  cudaStreamCaptureStatus* status) {
  const Lock lock = lock_device();
  STEPWISE_TRY(resolve(stream, CALLER));
  if (!stream->end.capture) return answer(status, cudaStreamCaptureStatusNone);
  return answer(status, stream->end.capture->spoiled
                            ? cudaStreamCaptureStatusInvalidated
                            : cudaStreamCaptureStatusActive);
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned) {
  return Graphs::create(graph);
}
cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return Graphs::destroy(graph, CALLER);
}

cudaError_t cudaGraphClone(cudaGraph_t* copy, cudaGraph_t graph) {
  STEPWISE_TRY(Graphs::validate(graph, CALLER));
  return Graphs::create(copy, *graph);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes,
                              std::size_t* count) {
  STEPWISE_TRY(Graphs::validate(graph, CALLER));
  const std::size_t size = graph->nodes.size();
  if (nodes == nullptr || count == nullptr) return answer(count, size);
  for (std::size_t i = 0; i < *count; ++i)
    nodes[i] = i < size ? &graph->nodes[i] : nullptr;
  return answer(count, std::min(*count, size));
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData*, std::size_t count) {
  STEPWISE_TRY(Graphs::validate(graph, CALLER));
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_node_of(graph, from[i]) || !is_node_of(graph, to[i]))
      return misuse(cudaErrorInvalidValue, CALLER,
                    "a dependency is no node of this graph");
    to[i]->after.push_back(from[i]->number);
  }
  return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(STEPWISE_NODE) {
  return add(
      node, graph, after, count, [](cudaStream_t) { return cudaSuccess; }, CALLER);
}

cudaError_t cudaGraphAddKernelNode(STEPWISE_NODE, const cudaKernelNodeParams* kernel) {
  return add(node, graph, after, count, launching(kernel), CALLER);
}

cudaError_t cudaGraphAddMemsetNode(STEPWISE_NODE, const cudaMemsetParams* fill) {
  const Address caller = CALLER;
  const auto queue = [fill = *fill, caller](cudaStream_t stream) {
    const std::size_t row_bytes = fill.width * fill.elementSize;
    if (fill.elementSize > sizeof fill.value) return fail(cudaErrorInvalidValue);
    STEPWISE_TRY(validate_device_range(
        fill.dst, (fill.height - 1) * fill.pitch + row_bytes, "the array", caller));
    const auto run = [=] {
      for (std::size_t row = 0; row < fill.height; ++row) {
        char* first = static_cast<char*>(fill.dst) + row * fill.pitch;
        touch(first, row_bytes, Use::write);
        for (std::size_t i = 0; i < row_bytes; i += fill.elementSize)
          std::memcpy(first + i, &fill.value, fill.elementSize);
      }
    };
    return submit(stream, {"a memset node", caller, run});
  };
  return add(node, graph, after, count, queue, caller);
}

cudaError_t cudaGraphAddMemcpyNode1D(STEPWISE_NODE, void* to, const void* from,
                                     std::size_t bytes, cudaMemcpyKind kind) {
  const auto queue = [=](cudaStream_t stream) {
    return cudaMemcpyAsync(to, from, bytes, kind, stream);
  };
  return add(node, graph, after, count, queue, CALLER);
}

cudaError_t cudaGraphAddHostNode(STEPWISE_NODE, const cudaHostNodeParams* call) {
  const auto queue = [=](cudaStream_t stream) {
    return cudaLaunchHostFunc(stream, call->fn, call->userData);
  };
  return add(node, graph, after, count, queue, CALLER);
}

cudaError_t cudaGraphAddChildGraphNode(STEPWISE_NODE, cudaGraph_t child) {
  STEPWISE_TRY(Graphs::validate(child, CALLER));
  const auto copy = std::make_shared<const CUgraph_st>(*child);
  STEPWISE_TRY(cudaGraphAddEmptyNode(node, graph, after, count));
  (*node)->child = copy;
  return cudaSuccess;
}
