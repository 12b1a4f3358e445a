# The harness that answers link, each lab's examiner, and toolchain.tsv, which tells the
# grader how to compile an answer. None of it is built unless asked for.
add_library(stepwise_lab STATIC EXCLUDE_FROM_ALL harness.cpp)
target_link_libraries(stepwise_lab PUBLIC stepwise::common)
add_custom_target(harness DEPENDS stepwise_lab)
add_custom_target(labs DEPENDS harness)

set(facts "harness\t$<TARGET_FILE:stepwise_lab>\n"
  "common\t$<TARGET_FILE:stepwise_common>\n" "host_compiler\t${CMAKE_CXX_COMPILER}\n")

if(STEPWISE_BACKEND STREQUAL "gpu")
  list(JOIN stepwise_architectures " " architectures)
  list(APPEND facts "compiler\t${CMAKE_CUDA_COMPILER}\n" "architectures\t${architectures}\n"
    "toolkit\t${CUDAToolkit_BIN_DIR}/..\n")
  file(GLOB answers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/lab/*.cu")
  foreach(answer IN LISTS answers)
    string(REGEX REPLACE "^.*/([^/]+)/lab/(.*).cu$" "lab_\\1_\\2" name "${answer}")
    stepwise_compile_kernels(${name} "${answer}")
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL TRUE)
    add_dependencies(labs ${name})
  endforeach()
elseif(STEPWISE_BACKEND STREQUAL "cpu")
  add_dependencies(harness stepwise-cc)
  list(APPEND facts "compiler\t$<TARGET_FILE:stepwise-cc>\n"
    "boost\t${STEPWISE_BOOST_CONTEXT}\n"
    "runtime\t$<TARGET_FILE_DIR:stepwise_cpu>\n"
    "headers\t${PROJECT_SOURCE_DIR}/common/cpu/include\n")

  add_library(stepwise_examiner OBJECT EXCLUDE_FROM_ALL examiner.cpp)
  target_link_libraries(stepwise_examiner PUBLIC stepwise::common)
  file(GLOB questions CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/lab/cases.cpp")
  foreach(source IN LISTS questions)
    string(REGEX REPLACE "^.*/([0-9]+_)?([^/]+)/lab/cases.cpp$" "\\2" lab "${source}")
    add_executable(examiner_${lab} EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(examiner_${lab} PRIVATE stepwise_examiner)
    set_target_properties(examiner_${lab} PROPERTIES
      OUTPUT_NAME ${lab} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examiners")
    add_dependencies(labs examiner_${lab})
  endforeach()
endif()

string(JOIN "" facts ${facts})
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/toolchain.tsv" CONTENT "${facts}")
