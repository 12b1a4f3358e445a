# The test harness, the tests of common/, and the functions that make a chapter's tests.
add_custom_target(tests)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

add_library(stepwise_test_support STATIC support/session.cpp support/scratch.cpp
  support/outcome.cpp)
target_include_directories(stepwise_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(stepwise_test_support PUBLIC stepwise::common Catch2::Catch2)
target_compile_definitions(stepwise_test_support PUBLIC
  STEPWISE_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
# Optimising the cases takes longer than running them. What they test stays optimised.
target_compile_options(stepwise_test_support PUBLIC -O0)

function(stepwise_compile_cases target)
  stepwise_compile_host(${target} ${ARGN})
  target_link_libraries(${target} PUBLIC stepwise_test_support)
endfunction()

function(stepwise_link_test program)
  stepwise_link(${program} ${ARGN})
  target_link_libraries(${program} PRIVATE stepwise_test_support)
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_dependencies(tests ${program})
endfunction()

# Status 77 is a skip, which CTest counts apart from the passes.
function(stepwise_add_test name label)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

# Large tests spend most of their time on the host, so several run at once where each can
# have as much memory as a small machine has, on the card and on the host.
cmake_host_system_information(RESULT host_mib QUERY TOTAL_PHYSICAL_MEMORY)
execute_process(COMMAND nvidia-smi --query-gpu=memory.total --format=csv,noheader
  OUTPUT_VARIABLE cards ERROR_QUIET)
string(REGEX MATCHALL "[0-9]+" sizes "${cards}")
list(APPEND sizes ${host_mib})
list(SORT sizes COMPARE NATURAL)
list(GET sizes 0 least_mib)
math(EXPR shares "1 + (${least_mib} - 15000) / 15000")
set_property(GLOBAL PROPERTY STEPWISE_MEMORY_SHARES ${shares})

# A test for each of the tags [.large] and [.huge] that these cases use. Huge ones may be
# skipped, so they stand apart, where that hides no pass.
function(stepwise_test_on_gpu name cases)
  get_target_property(sources ${cases} SOURCES)
  foreach(source IN LISTS sources)  # operations share cases through a header beside them
    get_filename_component(folder "${source}" DIRECTORY)
    file(STRINGS "${source}" headers REGEX "^#include \"[a-z_0-9]+[.]hpp\"")
    list(TRANSFORM headers REPLACE "^#include \"(.*)\".*" "${folder}/\\1")
    foreach(header IN LISTS headers)
      if(EXISTS "${header}")
        list(APPEND sources "${header}")
      endif()
    endforeach()
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  set(tags ${ARGN})
  foreach(source IN LISTS sources)
    file(READ "${source}" text)
    string(REGEX MATCHALL "\\[\\.(large|huge)\\]" found "${text}")
    string(REGEX MATCHALL "[a-z]+" found "${found}")
    list(APPEND tags ${found})
  endforeach()
  list(REMOVE_DUPLICATES tags)
  foreach(tag IN LISTS tags)
    stepwise_add_test(${name}.${tag} ${tag} ${name}_test [${tag}])
    if(tag STREQUAL "huge")  # it may leave no memory for any other test
      set_tests_properties(${name}.${tag} PROPERTIES RUN_SERIAL TRUE)
    else()
      get_property(shares GLOBAL PROPERTY STEPWISE_MEMORY_SHARES)
      string(SHA1 hash ${name})
      string(SUBSTRING ${hash} 0 4 hash)
      math(EXPR share "0x${hash} % ${shares}")
      set_tests_properties(${name}.${tag} PROPERTIES RESOURCE_LOCK memory_${share})
    endif()
  endforeach()
endfunction()

# The compiled step again, with its operation's cases in place of the driver's main.
function(stepwise_test_step name kernels operation cases)
  stepwise_link_test(${name}_test ${kernels} ${operation} ${cases} step_harness)
  stepwise_add_test(${name} kernels ${name}_test)
  stepwise_test_on_gpu(${name} ${cases} large)
endfunction()

# A whole program verifies its own result.
function(stepwise_test_program name)
  add_dependencies(tests ${name})
  stepwise_add_test(${name} kernels
    sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/support/whole_program.sh" $<TARGET_FILE:${name}>)
endfunction()

# A folder of cases with kernels of their own, such as a chapter's tests/, as one program.
function(stepwise_test_folder name folder)
  file(GLOB kernel_files CONFIGURE_DEPENDS "${folder}/*.cu")
  file(GLOB case_files CONFIGURE_DEPENDS "${folder}/*.cpp")
  file(GLOB signatures "${folder}/../*.hpp")  # their cases belong to the steps
  list(TRANSFORM signatures REPLACE "^.*/(.*)\\.hpp$" "${folder}/\\1_test.cpp")
  list(REMOVE_ITEM case_files ${signatures} "")
  if(NOT case_files)
    return()
  endif()
  set(parts "")
  foreach(source IN LISTS kernel_files)
    get_filename_component(stem "${source}" NAME_WE)
    stepwise_compile_kernels(${name}_${stem} "${source}")
    list(APPEND parts ${name}_${stem})
  endforeach()
  stepwise_compile_cases(${name}_cases ${case_files})
  stepwise_link_test(${name}_test ${parts} ${name}_cases ${ARGN} plain_harness)
  stepwise_add_test(${name} device ${name}_test [device])
  stepwise_test_on_gpu(${name} ${name}_cases)
endfunction()

function(stepwise_test_script name label script)
  if(Python3_FOUND)
    stepwise_add_test(${name} ${label} "${Python3_EXECUTABLE}" "${script}" ${ARGN})
  else()
    stepwise_add_test(${name} ${label} sh -c "echo needs Python 3.10 && exit 77")
  endif()
  set_property(TEST ${name} PROPERTY ENVIRONMENT "STEPWISE_BUILD=${PROJECT_BINARY_DIR}"
    "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/support:${PROJECT_SOURCE_DIR}/common/tools:${PROJECT_SOURCE_DIR}/common/lab")
endfunction()

# Each test_*.py in a folder is a test. Its label is the prefix, or a third argument.
function(stepwise_test_scripts prefix folder)
  set(label ${prefix} ${ARGN})
  list(GET label -1 label)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^.*/test_(.*).py$" "${prefix}.\\1" name "${script}")
    stepwise_test_script(${name} ${label} "${script}")
  endforeach()
endfunction()

# Each lab's typical answers take a minute to mark, so each lab is a test.
function(stepwise_test_labs script)
  file(GLOB labs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/lab/hidden.ini")
  list(TRANSFORM labs REPLACE "^.*/([0-9]+_)?([^/]+)/lab/hidden.ini$" "\\2")
  foreach(lab IN LISTS labs)
    stepwise_test_script(labs.lab_${lab} labs "${script}" EveryLab.test_${lab})
  endforeach()
endfunction()

stepwise_compile_cases(step_harness support/step_harness.cpp)
target_compile_definitions(step_harness PRIVATE
  STEPWISE_MANIFEST="${PROJECT_BINARY_DIR}/steps.tsv")
stepwise_compile_cases(plain_harness support/plain_harness.cpp)

# A test for each file, selected by the tag that is the file's name.
file(GLOB utility_files CONFIGURE_DEPENDS utilities/*_test.cpp)
stepwise_compile_cases(utility_cases ${utility_files})
# These cases do enough arithmetic to repay optimising.
set_source_files_properties(utilities/product_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
stepwise_link_test(utilities_test utility_cases plain_harness)
foreach(file IN LISTS utility_files)
  string(REGEX REPLACE "^.*/(.*)_test.cpp$" "\\1" topic "${file}")
  stepwise_add_test(utilities.${topic} utilities utilities_test [${topic}])
endforeach()

stepwise_test_folder(blocks "${CMAKE_CURRENT_SOURCE_DIR}/blocks")
stepwise_test_scripts(tools tools)
add_dependencies(tests examples)
if(STEPWISE_BACKEND STREQUAL "gpu")
  add_dependencies(tests harness)  # for the labs' tests, which run in build/cpu
elseif(STEPWISE_BACKEND STREQUAL "cpu")
  add_subdirectory(../cpu/tests backend)
  stepwise_test_scripts(package package)
  stepwise_test_scripts(exam exam)  # a student kit has none
  # The grader works in build/cpu. A student kit has none of these tests.
  if(PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build/cpu")
    stepwise_test_scripts(labs ../lab/tests)
    stepwise_test_labs("${PROJECT_SOURCE_DIR}/common/lab/tests/every_lab.py")
    if(TEST labs.bands)  # it times kernels, which any other program on the card disturbs
      set_tests_properties(labs.bands PROPERTIES RUN_SERIAL TRUE)
    endif()
    add_dependencies(tests labs)
  endif()
endif()
