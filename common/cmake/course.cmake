# For a course's own project, whether it finds this one installed or fetches it.
include("${CMAKE_CURRENT_LIST_DIR}/architectures.cmake")

# stepwise_add_program(name sources...): a program of .cu and .cpp files that links
# stepwise::common, on whichever backend that was built for. A macro, because a function
# cannot enable a language.
macro(stepwise_add_program name)
  get_target_property(stepwise_its_backend stepwise::common STEPWISE_BACKEND)
  if(stepwise_its_backend STREQUAL "gpu")
    stepwise_choose_architectures(CMAKE_CUDA_ARCHITECTURES)
    enable_language(CUDA)
    add_executable(${name} ${ARGN})
    target_compile_features(${name} PRIVATE cuda_std_17)
    target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
  else()
    stepwise_add_cpu_program(${name} ${stepwise_its_backend} ${ARGN})
  endif()
  target_link_libraries(${name} PRIVATE stepwise::common)
endmacro()

# The target's include folders, definitions and CUDA_ARCHITECTURES reach stepwise-cc too.
function(stepwise_add_cpu_program name backend)
  set(flags "-I$<JOIN:$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
  set(definitions "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  list(APPEND flags "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>")
  list(APPEND flags --extended-lambda)
  if(NOT backend STREQUAL "cpu")
    list(APPEND flags --${backend})
  endif()
  set(cards "$<TARGET_PROPERTY:${name},CUDA_ARCHITECTURES>")
  list(APPEND flags "$<$<BOOL:${cards}>:-arch=$<JOIN:${cards},$<SEMICOLON>-arch=>>")
  set(parts "")
  foreach(source IN LISTS ARGN)
    if(NOT source MATCHES "\\.cu$")
      list(APPEND parts "${source}")
      continue()
    endif()
    string(MAKE_C_IDENTIFIER "${name}_${source}" stem)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${stem}.o")
    get_filename_component(source "${source}" ABSOLUTE)
    add_custom_command(OUTPUT "${object}"
      COMMAND stepwise::cc "${flags}" -MD -MF "${object}.d" -MQ "${object}" -c "${source}"
        -o "${object}"
      DEPENDS "${source}" stepwise::cc
      DEPFILE "${object}.d"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(PREPEND parts "${object}")
  endforeach()
  add_executable(${name} ${parts})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
