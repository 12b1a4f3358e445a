# Kernels are compiled by stepwise-cc, and the runtime is the one in common/cpu. The two
# functions are as in gpu_backend.cmake.
include("${CMAKE_CURRENT_LIST_DIR}/system.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/boost.cmake")
if(NOT STEPWISE_BOOST_HEADERS OR NOT STEPWISE_BOOST_CONTEXT)
  message(FATAL_ERROR "The CPU backend needs Boost.Context (libboost-context-dev)")
endif()
add_subdirectory(common/cpu)
add_library(stepwise_runtime INTERFACE)
target_link_libraries(stepwise_runtime INTERFACE stepwise_${STEPWISE_BACKEND})
# The checker's reports name the line that made an allocation. All three variants get
# these flags, so that a compiler cache can share their host code.
target_compile_options(stepwise_runtime INTERFACE -gdwarf-4 -g1)
# Host code agrees with what stepwise-cc makes of the kernels, on Arm too.
target_compile_options(stepwise_runtime INTERFACE -fsigned-char -ffp-contract=off)

set(STEPWISE_CC_LAUNCHER "" CACHE STRING "A command that is put before stepwise-cc")

# There is no toolkit here, so its version is no obstacle.
function(stepwise_obstacle result architecture toolkit libraries gpu_only)
  string(REGEX MATCH "^[0-9]+" number "${architecture}")
  if(libraries)
    list(JOIN libraries " and " names)
    set(${result} "it needs ${names}, and so a GPU" PARENT_SCOPE)
  elseif(number GREATER_EQUAL 90 OR (gpu_only AND number))
    set(${result} "it needs a GPU with sm_${architecture}" PARENT_SCOPE)
  elseif(gpu_only)
    set(${result} "it needs instructions that only a GPU has" PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

function(stepwise_compile_kernels target source)
  cmake_parse_arguments(needs "" ARCHITECTURE LIBRARIES ${ARGN})
  set(object "${PROJECT_BINARY_DIR}/kernels/${target}.o")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/kernels")
  set(flags "")
  if(NOT STEPWISE_BACKEND STREQUAL "cpu")
    set(flags --${STEPWISE_BACKEND})
  endif()
  if(needs_ARCHITECTURE)
    list(APPEND flags -arch=sm_${needs_ARCHITECTURE})
  endif()
  if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    list(APPEND flags -O0)
  endif()
  set(compiler stepwise_step_cc)
  if(STEPWISE_CC_LAUNCHER)
    set(compiler ${STEPWISE_CC_LAUNCHER} $<TARGET_FILE:stepwise_step_cc>)
  endif()
  list(JOIN stepwise_warnings "," warnings)
  file(RELATIVE_PATH shown "${PROJECT_SOURCE_DIR}" "${source}")
  add_custom_command(OUTPUT "${object}"
    COMMAND ${compiler} ${flags} -Xcompiler ${warnings} -I "${PROJECT_SOURCE_DIR}/common"
      -MD -MF "${object}.d" -MQ "${object}" -c "${source}" -o "${object}"
    DEPENDS "${source}" stepwise_step_cc
    DEPFILE "${object}.d"
    COMMENT "Compiling ${shown} for the CPU"
    VERBATIM)
  add_custom_target(${target} DEPENDS "${object}")
  set_target_properties(${target} PROPERTIES STEPWISE_OBJECT "${object}" STEPWISE_LIBRARIES "")
endfunction()
