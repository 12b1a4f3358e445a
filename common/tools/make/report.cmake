# Reads a step's --json for run.sh, which may count on no other tool than CMake. Prints
# the type, key and value of each member of the last line of $REPORT, with tabs between.
cmake_minimum_required(VERSION 3.22)

string(REGEX MATCH "{\"[^\n]*$" report "$ENV{REPORT}")
string(JSON count ERROR_VARIABLE fault LENGTH "${report}")
if(NOT count)
  return()
endif()

# CMake sorts the keys, and a row shows the figures in the step's own order.
set(keys "")
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON key MEMBER "${report}" ${index})
  string(FIND "${report}" "\"${key}\":" place)
  list(APPEND keys "${place} ${key}")
endforeach()
list(SORT keys COMPARE NATURAL)
list(TRANSFORM keys REPLACE "^[0-9]+ " "")

foreach(key IN LISTS keys)
  string(JSON type TYPE "${report}" "${key}")
  string(JSON value GET "${report}" "${key}")
  message("${type}\t${key}\t${value}")
endforeach()
