# stepwise-cc, and the four runtimes that it can link: plain, checking, profiling, viewing.
include(instrumentation.cmake)
set(utilities stepwise_common)
if(STEPWISE_BACKEND STREQUAL "gpu")  # where that one calls NVIDIA's runtime
  set(utilities stepwise_common_cpu)
endif()
configure_file(compiler/toolchain.hpp.in toolchain.hpp @ONLY)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS model/h100.txt)
file(READ model/h100.txt speeds)
file(CONFIGURE OUTPUT h100_speeds.inc CONTENT "R\"(@speeds@)\"\n" @ONLY)

# CUDA's other headers either add nothing to ours, or are refused by name.
foreach(header cuda.h cuda_runtime_api.h device_launch_parameters.h vector_types.h
    driver_types.h cuda_profiler_api.h)
  file(CONFIGURE OUTPUT include/${header} CONTENT "#include <cuda_runtime.h>\n")
endforeach()
file(CONFIGURE OUTPUT include/cuda_pipeline_primitives.h
  CONTENT "#include <cuda_pipeline.h>\n")
# Thrust has a header for each algorithm, and programs count on one to bring in another.
foreach(header copy count device_ptr device_vector execution_policy extrema fill
    for_each functional generate host_vector inner_product iterator/constant_iterator
    iterator/counting_iterator memory random reduce remove reverse scan sequence sort
    system_error transform transform_reduce unique)
  file(CONFIGURE OUTPUT include/libraries/thrust/${header}.h
    CONTENT "#include <thrust/stepwise/all.h>\n")
endforeach()
# Not SYSTEM, so that they come before a real toolkit's that CXXFLAGS may name.
add_library(stepwise_cpu_headers INTERFACE)
target_include_directories(stepwise_cpu_headers INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>"
  $<INSTALL_INTERFACE:lib/stepwise/include>)

# A static Boost goes into the package, so that its users need none.
set(boost "${STEPWISE_BOOST_CONTEXT}")
if(boost MATCHES "\\.a$")
  set(boost "$<BUILD_INTERFACE:${boost}>"
    "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/stepwise/libboost_context.a>")
endif()

function(stepwise_add_part name type)
  set(sources "")
  if(ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  endif()
  list(FILTER sources EXCLUDE REGEX "/((plain|check|profile)_observer|main).cpp$")
  add_library(${name} ${type} ${sources})
  target_include_directories(${name} PRIVATE . include)
  target_include_directories(${name} SYSTEM PRIVATE "${STEPWISE_BOOST_HEADERS}")
  target_compile_options(${name} PRIVATE -O2 -ffp-contract=off)
endfunction()

stepwise_add_part(stepwise_core OBJECT runtime/*.cpp scheduler/*.cpp libraries/*.cpp
  reports/addr2line.cpp reports/quoting.cpp)
stepwise_add_part(stepwise_hooks OBJECT hooks/*.cpp reports/source_lines.cpp)
stepwise_add_part(stepwise_checker OBJECT checker/*.cpp reports/arrays.cpp
  reports/findings.cpp)
stepwise_add_part(stepwise_counters OBJECT counters/*.cpp model/*.cpp
  reports/profile_table.cpp reports/prediction_table.cpp)
target_include_directories(stepwise_counters PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
stepwise_add_part(stepwise_cpu STATIC)
stepwise_add_part(stepwise_check STATIC)
stepwise_add_part(stepwise_profile STATIC)
stepwise_add_part(stepwise_view STATIC view/*.cpp)
include(view/page.cmake)
target_sources(stepwise_cpu PRIVATE runtime/plain_observer.cpp)
target_sources(stepwise_check PRIVATE checker/check_observer.cpp
  $<TARGET_OBJECTS:stepwise_checker>)
target_sources(stepwise_profile PRIVATE counters/profile_observer.cpp
  $<TARGET_OBJECTS:stepwise_counters>)
target_sources(stepwise_view PRIVATE $<TARGET_OBJECTS:stepwise_checker>
  $<TARGET_OBJECTS:stepwise_counters>)
foreach(backend cpu check profile view)
  target_sources(stepwise_${backend} PRIVATE $<TARGET_OBJECTS:stepwise_core>)
  if(NOT backend STREQUAL "cpu")
    target_sources(stepwise_${backend} PRIVATE $<TARGET_OBJECTS:stepwise_hooks>)
  endif()
  target_link_libraries(stepwise_${backend} INTERFACE
    stepwise_cpu_headers ${boost} Threads::Threads)
endforeach()

# For stepwise-cc -shared. In a program, the linker takes the cost of that out again.
foreach(part stepwise_core stepwise_cpu)
  target_compile_options(${part} PRIVATE -fPIC -fno-semantic-interposition)
endforeach()

stepwise_add_part(stepwise_rewriter STATIC rewriter/*.cpp compiler/*.cpp
  reports/quoting.cpp)
target_include_directories(stepwise_rewriter PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# Half of these parts' time goes into the standard headers. A compiler cache saves more,
# and would refuse to keep what a precompiled header went into.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(standard <algorithm> <array> <functional> <map> <memory> <optional> <set> <sstream>
    <string> <unordered_map> <vector>)
  target_precompile_headers(stepwise_core PRIVATE ${standard}
    <atomic> <chrono> <cmath> <condition_variable> <mutex> <thread>)
  target_precompile_headers(stepwise_rewriter PRIVATE ${standard} <filesystem> <regex>)
endif()

add_library(stepwise_cc_main OBJECT compiler/main.cpp)
target_include_directories(stepwise_cc_main PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
# CMake links the steps itself, so their copy of the compiler waits for no runtime.
add_executable(stepwise_step_cc EXCLUDE_FROM_ALL $<TARGET_OBJECTS:stepwise_cc_main>)
target_link_libraries(stepwise_step_cc PRIVATE stepwise_rewriter)
set_target_properties(stepwise_step_cc PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(stepwise-cc $<TARGET_OBJECTS:stepwise_cc_main>)
target_link_libraries(stepwise-cc PRIVATE stepwise_rewriter)
add_executable(stepwise::cc ALIAS stepwise-cc)
set_target_properties(stepwise-cc PROPERTIES EXPORT_NAME cc)
add_dependencies(stepwise-cc stepwise_cpu stepwise_check stepwise_profile stepwise_view
  ${utilities})
