# Kernels are compiled by nvcc, and the runtime is NVIDIA's.
include("${CMAKE_CURRENT_LIST_DIR}/system.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/architectures.cmake")

stepwise_choose_architectures(CMAKE_CUDA_ARCHITECTURES)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)
message(STATUS "CUDA ${CUDAToolkit_VERSION}, architectures ${CMAKE_CUDA_ARCHITECTURES}")

# "native" and "all" name no numbers, so ask nvcc which they stand for.
set(stepwise_architectures ${CMAKE_CUDA_ARCHITECTURES})
if(CMAKE_CUDA_ARCHITECTURES MATCHES "^(native|all|all-major)$")
  string(MAKE_C_IDENTIFIER "CMAKE_CUDA_ARCHITECTURES_${CMAKE_MATCH_1}" list_name)
  string(TOUPPER "${list_name}" list_name)
  set(stepwise_architectures ${${list_name}})
endif()

add_library(stepwise_runtime INTERFACE)
target_link_libraries(stepwise_runtime INTERFACE CUDA::cudart_static)

# A package for a GPU brings stepwise-cc too, if it can.
include("${CMAKE_CURRENT_LIST_DIR}/boost.cmake")
if(STEPWISE_EXAMPLES AND STEPWISE_BOOST_HEADERS AND STEPWISE_BOOST_CONTEXT)
  add_subdirectory(common/cpu)
endif()

# Sets `result` to why this backend cannot build a step with these needs, if it cannot.
# The architecture comes last and so wins: no other toolkit would mend that.
function(stepwise_obstacle result architecture toolkit libraries gpu_only)
  set(${result} "" PARENT_SCOPE)
  if(toolkit AND CMAKE_CUDA_COMPILER_VERSION VERSION_LESS toolkit)
    string(REGEX MATCH "^[0-9]+[.][0-9]+" release "${CMAKE_CUDA_COMPILER_VERSION}")
    set(${result} "it needs CUDA ${toolkit} or later, and was built with ${release}"
      PARENT_SCOPE)
  endif()
  foreach(library IN LISTS libraries)
    if(NOT TARGET CUDA::${library} AND NOT library MATCHES "^(thrust|cub)$")
      set(${result} "it needs ${library}, which this CUDA Toolkit lacks" PARENT_SCOPE)
    endif()
  endforeach()
  if(architecture)
    stepwise_architectures_meeting(${architecture} "${stepwise_architectures}" usable)
    if(NOT usable)
      list(JOIN stepwise_architectures ", " chosen)
      set(${result} "it needs sm_${architecture}, and this build is for ${chosen}"
        PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Compiles a .cu file once. The target's STEPWISE_OBJECT and STEPWISE_LIBRARIES
# properties say what a program must link to use it.
function(stepwise_compile_kernels target source)
  cmake_parse_arguments(needs "" ARCHITECTURE LIBRARIES ${ARGN})
  list(TRANSFORM needs_LIBRARIES PREPEND CUDA::)
  list(FILTER needs_LIBRARIES EXCLUDE REGEX "::(thrust|cub)$")
  add_library(${target} OBJECT "${source}")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/common")
  target_compile_options(${target} PRIVATE -lineinfo
    $<$<BOOL:${STEPWISE_WERROR}>:-Werror=all-warnings>)
  set_target_properties(${target} PROPERTIES
    STEPWISE_OBJECT $<TARGET_OBJECTS:${target}>
    STEPWISE_LIBRARIES "${needs_LIBRARIES}")
  if(needs_ARCHITECTURE)
    stepwise_architectures_meeting(${needs_ARCHITECTURE} "${stepwise_architectures}" usable)
    set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES "${usable}")
  endif()
endfunction()
