# Joins the files of page/ into the two strings that writer.hpp declares. Each file that
# page.html links to is put in the place of its link, so that a page needs nothing else.
set(folder "${CMAKE_CURRENT_LIST_DIR}/page")
file(GLOB parts CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
file(READ "${folder}/page.html" page)
foreach(part IN LISTS parts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${part}")
  file(READ "${folder}/${part}" text)
  string(REPLACE "<script src=\"${part}\">" "<script>\n${text}" page "${page}")
  string(REPLACE "<link rel=\"stylesheet\" href=\"${part}\">" "<style>\n${text}</style>"
    page "${page}")
endforeach()
string(REPLACE "THE_DATA" ")page\";\nextern const char* const page_closing = R\"page("
  page "${page}")
file(CONFIGURE OUTPUT page_text.cpp @ONLY CONTENT [[
namespace stepwise_cpu {
extern const char* const page_opening = R"page(@page@)page";
}
]])
target_sources(stepwise_view PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_text.cpp")
