# Stops on a system that no backend can serve, before the compiler's errors would.
if(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
  message(FATAL_ERROR "macOS has no CUDA, and the CPU backend needs Linux. Work in the "
    "container of .devcontainer, or on Colab: see 'On a Mac' in book/docs/building.md.")
endif()
