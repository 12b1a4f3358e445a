// nvcc compiles a file twice, and defines __CUDA_ARCH__ only for the device. We
// preprocess it twice, and join the two texts into one: each function gets the body of
// the side that it runs on, and a function for both sides gets both.
#pragma once

#include <string>
#include <string_view>

namespace stepwise_cpu {

// These words stand before the two bodies of a function for both sides.
constexpr std::string_view device_branch = "__stepwise_device";
constexpr std::string_view host_branch = "__stepwise_host";

std::string join_passes(std::string_view for_host, std::string_view for_device);

}  // namespace stepwise_cpu
