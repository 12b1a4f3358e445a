file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # so that a shared library can use them

# stb is optional, and compiled once: whole programs link this object too. Its folder is
# searched last, because /usr/include must not hide the headers of conda's compiler.
find_path(STEPWISE_STB stb/stb_image.h DOC "The folder that holds stb/, or OFF")
list(FILTER sources EXCLUDE REGEX "/io/stb[.]cpp$")
list(APPEND sources $<TARGET_OBJECTS:stepwise_stb>)
add_library(stepwise_stb OBJECT io/stb.cpp)
target_include_directories(stepwise_stb PRIVATE ..)
target_compile_options(stepwise_stb PRIVATE $<$<CONFIG:Release>:-O2>)
if(STEPWISE_STB)
  target_compile_options(stepwise_stb PRIVATE "-idirafter${STEPWISE_STB}")
else()
  message(STATUS "Without stb (libstb-dev), so PNG and JPEG files are refused")
  target_compile_definitions(stepwise_stb PRIVATE STEPWISE_NO_STB)
endif()

add_library(stepwise_common STATIC ${sources})
add_library(stepwise::common ALIAS stepwise_common)
target_include_directories(stepwise_common PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/common>" $<INSTALL_INTERFACE:include>)
set_target_properties(stepwise_common PROPERTIES EXPORT_NAME common
  STEPWISE_BACKEND ${STEPWISE_BACKEND} EXPORT_PROPERTIES STEPWISE_BACKEND)
target_compile_features(stepwise_common PUBLIC cxx_std_17)
target_compile_options(stepwise_common PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(stepwise_common PUBLIC stepwise_runtime Threads::Threads)
# The weak reference in io/stb.hpp would take nothing out of an archive.
target_link_options(stepwise_common INTERFACE $<HOST_LINK:LINKER:--undefined=stepwise_stb>)

if(STEPWISE_BACKEND STREQUAL "gpu" AND TARGET stepwise-cc)
  add_library(stepwise_common_cpu STATIC ${sources})
  target_include_directories(stepwise_common_cpu PRIVATE ..)
  target_link_libraries(stepwise_common_cpu PRIVATE stepwise_cpu_headers)
endif()
