# Sets check_flags, profile_flags and view_flags: what makes this compiler call our hooks.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(is_clang false)
  # Without the last flag, a struct that is passed or returned by value moves unseen.
  set(watch_flags -fsanitize=thread --param=tsan-distinguish-volatile=1
    -fno-elide-constructors)
  set(branch_flag -fsanitize-coverage=trace-pc)
else()
  set(is_clang true)
  set(watch_flags -fsanitize=thread -mllvm -tsan-distinguish-volatile
    -mllvm -tsan-instrument-read-before-write)
  set(branch_flag -fsanitize-coverage=bb,trace-pc,no-prune)
endif()

# Some compilers take these flags and yet copy a float4 unseen, so we look at the code.
set(probe "${CMAKE_CURRENT_BINARY_DIR}/probe.cpp")
file(WRITE "${probe}" [[
  struct alignas(16) Four { float x, y, z, w; };
  void copy(Four* to, const Four* from, volatile int* flag) { if (*flag) *to = *from; }
]])
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -O0 ${watch_flags} ${branch_flag} -S -o - "${probe}"
  OUTPUT_VARIABLE assembly ERROR_QUIET)

if(assembly MATCHES "__tsan_(write16|memcpy)" AND assembly MATCHES "__tsan_volatile_read4"
    AND assembly MATCHES "__sanitizer_cov_trace_pc")
  string(JOIN " " check_flags ${watch_flags} -fsanitize=alignment)
  string(JOIN " " profile_flags ${watch_flags} ${branch_flag})
  string(JOIN " " view_flags ${check_flags} ${branch_flag})
elseif(STEPWISE_BACKEND MATCHES "check|profile|view")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} cannot show a kernel's accesses to the "
    "checker or the profiler. Use GCC 11 or Clang 16, or later.")
endif()
