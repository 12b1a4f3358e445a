# Chooses the GPU architectures to compile for.

# The user's list wins; then the cards present; then a list for a machine without one.
# Each is real machine code, which runs under a driver older than the toolkit too.
function(stepwise_choose_architectures result)
  if(STEPWISE_ARCH)  # the Makefile's ARCH, which it sets or clears on every run
    set(chosen "${STEPWISE_ARCH}")
  elseif(CMAKE_CUDA_ARCHITECTURES)
    set(chosen "${CMAKE_CUDA_ARCHITECTURES}")
  elseif(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    set(chosen "$ENV{CUDAARCHS}")
  else()
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
      RESULT_VARIABLE failed OUTPUT_VARIABLE cards ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${cards}")
    string(REPLACE "." "" chosen "${cards}")
    list(REMOVE_DUPLICATES chosen)
    if(failed OR NOT chosen)
      set(chosen 75-real 80-real 90)
    endif()
  endif()
  set(${result} "${chosen}" PARENT_SCOPE)
endfunction()

# Those of `chosen` that meet a step's need: 80 means 80 or later, 90a exactly 90.
function(stepwise_architectures_meeting need chosen result)
  string(REGEX MATCH "^[0-9]+" least "${need}")
  set(kept "")
  foreach(architecture IN LISTS chosen)
    string(REGEX MATCH "^[0-9]+" number "${architecture}")
    if(need MATCHES "a$")
      if(number EQUAL least)
        set(kept ${need}-real)
      endif()
    elseif(NOT number LESS least)
      list(APPEND kept ${architecture})
    endif()
  endforeach()
  set(${result} "${kept}" PARENT_SCOPE)
endfunction()
