# What cmake --install and cpack take besides the examples. The CPU backend's headers have
# CUDA's names, so they stay out of include/.
include(CMakePackageConfigHelpers)

# Takes no header that is a saved copy of a lab's solution.
function(stepwise_install_headers folder destination)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${folder}"
    "${folder}/*.h" "${folder}/*.hpp" "${folder}/*.cuh" "${folder}/cuda/*")
  foreach(header IN LISTS headers)
    file(STRINGS "${folder}/${header}" signs REGEX "lab::run *\\(|// \\[/?answer\\]")
    get_filename_component(inner "${header}" DIRECTORY)
    if(signs)
      message(STATUS "${folder}/${header} is an answer to a lab, and is not installed")
    else()
      install(FILES "${folder}/${header}" DESTINATION "${destination}/${inner}")
    endif()
  endforeach()
endfunction()

set(exported stepwise_common stepwise_runtime)
if(TARGET stepwise-cc)
  set(backend_targets stepwise-cc stepwise_cpu stepwise_check stepwise_profile stepwise_view)
  if(STEPWISE_BACKEND STREQUAL "gpu")  # where make build leaves them unbuilt
    install(TARGETS ${backend_targets} stepwise_common_cpu RUNTIME DESTINATION bin OPTIONAL
      ARCHIVE DESTINATION lib/stepwise OPTIONAL)
  else()
    list(APPEND exported ${backend_targets} stepwise_cpu_headers)
  endif()
  stepwise_install_headers("${PROJECT_SOURCE_DIR}/common/cpu/include" lib/stepwise/include)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/common/cpu/include" DESTINATION lib/stepwise)
  if(STEPWISE_BOOST_CONTEXT MATCHES "\\.a$")
    file(REAL_PATH "${STEPWISE_BOOST_CONTEXT}" boost)
    install(FILES "${boost}" DESTINATION lib/stepwise RENAME libboost_context.a)
  endif()
endif()
install(TARGETS ${exported} EXPORT stepwise RUNTIME DESTINATION bin
  ARCHIVE DESTINATION lib/stepwise)
stepwise_install_headers("${PROJECT_SOURCE_DIR}/common/stepwise" include/stepwise)
install(FILES LICENSE DESTINATION share/doc/stepwise)

install(EXPORT stepwise NAMESPACE stepwise:: FILE stepwise-targets.cmake
  DESTINATION lib/cmake/stepwise)
configure_file(common/cmake/stepwise-config.cmake.in stepwise-config.cmake @ONLY)
write_basic_package_version_file(stepwise-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES common/cmake/architectures.cmake common/cmake/course.cmake
  "${PROJECT_BINARY_DIR}/stepwise-config.cmake"
  "${PROJECT_BINARY_DIR}/stepwise-config-version.cmake" DESTINATION lib/cmake/stepwise)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME stepwise-${PROJECT_VERSION}-${STEPWISE_BACKEND})
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
if(STEPWISE_BACKEND MATCHES "cpu|gpu")  # the others find source lines by debug data
  set(CPACK_STRIP_FILES ON)
endif()
include(CPack)
# CPack's archive of the sources would hold the solutions, the seed and .git. Without this
# file there is no such target; the archive to hand out is make student-kit's.
file(REMOVE "${CPACK_SOURCE_OUTPUT_CONFIG_FILE}")
