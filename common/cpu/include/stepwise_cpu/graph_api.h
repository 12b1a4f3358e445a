// Graphs: work that is described once, and launched many times.
#pragma once

#include "stepwise_cpu/memory_api.h"
#include "stepwise_cpu/vectors.h"

using cudaGraph_t = struct CUgraph_st*;
using cudaGraphNode_t = struct CUgraphNode_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;
struct cudaGraphEdgeData;

enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed,
};
enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone,
  cudaStreamCaptureStatusActive,
  cudaStreamCaptureStatusInvalidated,
};

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status);

struct cudaKernelNodeParams {
  void* func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
};
struct cudaMemsetParams {
  void* dst;
  std::size_t pitch;
  unsigned value, elementSize;
  std::size_t width, height;
};
struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void* userData;
};

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags);
cudaError_t cudaGraphClone(cudaGraph_t* copy, cudaGraph_t graph);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes,
                              std::size_t* count);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData*, std::size_t count);

// A new node, its graph, and the nodes that it comes after.
#define STEPWISE_NODE                                                     \
  cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, \
      std::size_t count
cudaError_t cudaGraphAddEmptyNode(STEPWISE_NODE);
cudaError_t cudaGraphAddKernelNode(STEPWISE_NODE, const cudaKernelNodeParams* kernel);
cudaError_t cudaGraphAddMemsetNode(STEPWISE_NODE, const cudaMemsetParams* fill);
cudaError_t cudaGraphAddMemcpyNode1D(STEPWISE_NODE, void* to, const void* from,
                                     std::size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaGraphAddHostNode(STEPWISE_NODE, const cudaHostNodeParams* call);
cudaError_t cudaGraphAddChildGraphNode(STEPWISE_NODE, cudaGraph_t child);

enum cudaGraphExecUpdateResult {
  cudaGraphExecUpdateSuccess,
  cudaGraphExecUpdateError,
  cudaGraphExecUpdateErrorTopologyChanged,
};
struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode, errorFromNode;
};

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph,
                                 unsigned long long flags = 0);
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph,
                                        cudaGraphNode_t*, char*, std::size_t) {
  return cudaGraphInstantiate(ready, graph);
}
#define cudaGraphInstantiateWithFlags cudaGraphInstantiate
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t ready,
                                             cudaGraphNode_t node,
                                             const cudaKernelNodeParams* kernel);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t ready, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome);
cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready);
