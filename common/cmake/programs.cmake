# Links programs from compiled kernels and host code.

# Host code that several programs share is compiled once too.
function(stepwise_compile_host target)
  add_library(${target} OBJECT ${ARGN})
  target_link_libraries(${target} PUBLIC stepwise::common)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)  # -O3 only compiles longer
  set_target_properties(${target} PROPERTIES
    STEPWISE_OBJECT $<TARGET_OBJECTS:${target}> STEPWISE_LIBRARIES "")
endfunction()

# The parts are linked in the order given. Kernels go first: where two parts hold the
# same inline function the linker keeps the first, and only theirs is instrumented.
function(stepwise_link program)
  add_executable(${program})
  set_target_properties(${program} PROPERTIES LINKER_LANGUAGE CXX)
  foreach(part IN LISTS ARGN)
    get_target_property(object ${part} STEPWISE_OBJECT)
    get_target_property(libraries ${part} STEPWISE_LIBRARIES)
    target_sources(${program} PRIVATE "${object}")
    target_link_libraries(${program} PRIVATE ${libraries})
    add_dependencies(${program} ${part})
  endforeach()
  target_link_libraries(${program} PRIVATE stepwise::common)
endfunction()

# Stands in for a step that cannot be built here: it says why, and exits 77. It links
# the harness, if there is one, for the sake of --help.
function(stepwise_add_unavailable program obstacle operation)
  set(description "stepwise::Operation ${operation}_operation();")
  if(NOT ARGN)
    set(operation whole)
    set(description "static stepwise::Operation whole_operation() { return {}; }")
  endif()
  set(source "${PROJECT_BINARY_DIR}/unavailable/${program}.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unavailable.cpp.in" "${source}" @ONLY)
  stepwise_link(${program} ${ARGN})
  target_sources(${program} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -O0)
endfunction()
