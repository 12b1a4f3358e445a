// The error codes, with CUDA's numbers and words so that programs print the same.
#pragma once

#define STEPWISE_ERRORS(X)                                                            \
  X(cudaSuccess, 0, "no error")                                                       \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                     \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                    \
  X(cudaErrorInitializationError, 3, "initialization error")                          \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")               \
  X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                         \
  X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                              \
  X(cudaErrorInvalidChannelDescriptor, 20, "invalid channel descriptor")              \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")         \
  X(cudaErrorInvalidFilterSetting, 26,                                                \
    "linear filtering not supported for non-float type")                              \
  X(cudaErrorInvalidNormSetting, 27,                                                  \
    "read as normalized float not supported for data type")                           \
  X(cudaErrorStubLibrary, 34, "CUDA driver is a stub library")                        \
  X(cudaErrorInsufficientDriver, 35,                                                  \
    "CUDA driver version is insufficient for CUDA runtime version")                   \
  X(cudaErrorDevicesUnavailable, 46,                                                  \
    "CUDA-capable device(s) is/are busy or unavailable")                              \
  X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                    \
  X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                     \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                            \
  X(cudaErrorNoKernelImageForDevice, 209,                                             \
    "no kernel image is available for execution on the device")                       \
  X(cudaErrorUnsupportedPtxVersion, 222,                                              \
    "the provided PTX was compiled with an unsupported toolchain.")                   \
  X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                   \
  X(cudaErrorIllegalState, 401,                                                       \
    "the operation cannot be performed in the present state")                         \
  X(cudaErrorNotReady, 600, "device not ready")                                       \
  X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")         \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")    \
  X(cudaErrorAssert, 710, "device-side assert triggered")                             \
  X(cudaErrorHostMemoryAlreadyRegistered, 712,                                        \
    "part or all of the requested memory range is already mapped")                    \
  X(cudaErrorHostMemoryNotRegistered, 713,                                            \
    "pointer does not correspond to a registered memory region")                      \
  X(cudaErrorMisalignedAddress, 716, "misaligned address")                            \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                        \
  X(cudaErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch") \
  X(cudaErrorNotSupported, 801, "operation not supported")                            \
  X(cudaErrorSystemDriverMismatch, 803,                                               \
    "system has unsupported display driver / cuda driver combination")                \
  X(cudaErrorStreamCaptureUnsupported, 900,                                           \
    "operation not permitted when stream is capturing")                               \
  X(cudaErrorStreamCaptureInvalidated, 901,                                           \
    "operation failed due to a previous error during capture")                        \
  X(cudaErrorStreamCaptureUnjoined, 904, "capturing stream has unjoined work")        \
  X(cudaErrorStreamCaptureIsolation, 905,                                             \
    "dependency created on uncaptured work in another stream")                        \
  X(cudaErrorStreamCaptureImplicit, 906,                                              \
    "operation would make the legacy stream depend on a capturing blocking stream")   \
  X(cudaErrorGraphExecUpdateFailure, 910,                                             \
    "the graph update was not performed because it included changes which violated "  \
    "constraints specific to instantiated graph update")                              \
  X(cudaErrorUnknown, 999, "unknown error")

#define STEPWISE_ENUMERATOR(name, number, text) name = (number),
enum cudaError { STEPWISE_ERRORS(STEPWISE_ENUMERATOR) };
#undef STEPWISE_ENUMERATOR
using cudaError_t = cudaError;

cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
const char* cudaGetErrorName(cudaError_t error);
const char* cudaGetErrorString(cudaError_t error);
