# The harness that answers link, each lab's examiner, and toolchain.tsv, which tells the
# grader how to compile an answer. None of it is built unless asked for.
add_library(stepwise_lab STATIC EXCLUDE_FROM_ALL harness.cpp)
target_link_libraries(stepwise_lab PUBLIC stepwise::common)
add_custom_target(harness DEPENDS stepwise_lab)
add_custom_target(labs DEPENDS harness)

# As lab_folders() names it: chapters/03_matmul/lab is matmul, and a milestone such as
# chapters/project/1_layers/lab is project_layers.
function(stepwise_lab_of file result)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/chapters" "${file}")
  string(REGEX REPLACE "/lab/[^/]+$" "" name "/${path}")
  string(REGEX REPLACE "/([0-9]+_)?" "_" name "${name}")
  string(SUBSTRING "${name}" 1 -1 name)
  set(${result} ${name} PARENT_SCOPE)
endfunction()
set(folders "${PROJECT_SOURCE_DIR}/chapters/*/lab" "${PROJECT_SOURCE_DIR}/chapters/*/*/lab")

set(facts "harness\t$<TARGET_FILE:stepwise_lab>\n"
  "common\t$<TARGET_FILE:stepwise_common>\n" "host_compiler\t${CMAKE_CXX_COMPILER}\n")

if(STEPWISE_BACKEND STREQUAL "gpu")
  list(JOIN stepwise_architectures " " architectures)
  list(APPEND facts "compiler\t${CMAKE_CUDA_COMPILER}\n" "architectures\t${architectures}\n"
    "toolkit\t${CUDAToolkit_BIN_DIR}/..\n")
  list(TRANSFORM folders APPEND "/*.cu")
  file(GLOB answers CONFIGURE_DEPENDS ${folders})
  foreach(answer IN LISTS answers)
    stepwise_lab_of("${answer}" lab)
    get_filename_component(task "${answer}" NAME_WE)
    set(name lab_${lab}_${task})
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
  list(TRANSFORM folders APPEND "/cases.cpp")
  file(GLOB questions CONFIGURE_DEPENDS ${folders})
  foreach(source IN LISTS questions)
    stepwise_lab_of("${source}" lab)
    add_executable(examiner_${lab} EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(examiner_${lab} PRIVATE stepwise_examiner)
    set_target_properties(examiner_${lab} PROPERTIES
      OUTPUT_NAME ${lab} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examiners")
    add_dependencies(labs examiner_${lab})
  endforeach()
endif()

string(JOIN "" facts ${facts})
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/toolchain.tsv" CONTENT "${facts}")
