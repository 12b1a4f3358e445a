file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(stepwise_common STATIC ${sources})
add_library(stepwise::common ALIAS stepwise_common)
target_include_directories(stepwise_common PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/common>" $<INSTALL_INTERFACE:include>)
set_target_properties(stepwise_common PROPERTIES EXPORT_NAME common
  STEPWISE_BACKEND ${STEPWISE_BACKEND} EXPORT_PROPERTIES STEPWISE_BACKEND)
target_compile_features(stepwise_common PUBLIC cxx_std_17)
target_link_libraries(stepwise_common PUBLIC stepwise_runtime Threads::Threads)

if(STEPWISE_BACKEND STREQUAL "gpu" AND TARGET stepwise-cc)
  add_library(stepwise_common_cpu STATIC ${sources})
  target_include_directories(stepwise_common_cpu PRIVATE ..)
  target_link_libraries(stepwise_common_cpu PRIVATE stepwise_cpu_headers)
endif()
