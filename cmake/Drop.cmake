# Joins the core library into amble.c and amble.h.
#
#   cmake -DOUTPUT=FOLDER [-DLINE_MARKS=ON] -P cmake/Drop.cmake
#
# LINE_MARKS points diagnostics, debuggers and profilers at the original files, from the root.
cmake_minimum_required(VERSION 3.21)
if(NOT OUTPUT)
  message(FATAL_ERROR "Name the folder to write to: cmake -DOUTPUT=FOLDER -P Drop.cmake")
endif()
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)

# Sets `joined` to the text of a file, with the project's headers in place of their includes.
# A header with a guard appears once.
function(join path)
  set(joined "" PARENT_SCOPE)
  get_property(seen GLOBAL PROPERTY "seen ${path}")
  if(seen)
    return()
  endif()
  file(READ "${path}" rest)
  if(rest MATCHES "#ifndef [A-Z0-9_]+_H\n#define [A-Z0-9_]+_H\n")
    set_property(GLOBAL PROPERTY "seen ${path}" TRUE)
  endif()

  get_filename_component(folder "${path}" DIRECTORY)
  file(RELATIVE_PATH name "${root}" "${path}")
  set(text "\n/* ---- ${name} ---- */\n")
  set(line 1)
  while(TRUE)
    if(LINE_MARKS)
      string(APPEND text "#line ${line} \"${name}\"\n")
    endif()
    if(NOT rest MATCHES "#include (\"([^\"\n]+)\"|<amble/[^>\n]+>)[^\n]*\n")
      break()
    endif()
    set(directive "${CMAKE_MATCH_0}")
    set(header "${CMAKE_MATCH_2}")
    string(FIND "${rest}" "${directive}" start)
    string(LENGTH "${directive}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(REGEX REPLACE "[^\n]+" "" breaks "${before}")
    string(LENGTH "${breaks}" break_count)
    math(EXPR line "${line} + ${break_count} + 1")

    if(NOT header) # a public header, which amble.h holds
      set(joined "")
    elseif(EXISTS "${folder}/${header}")
      join("${folder}/${header}")
    else()
      join("${root}/src/${header}")
    endif()
    string(APPEND text "${before}${joined}")
  endwhile()
  set(joined "${text}${rest}" PARENT_SCOPE)
endfunction()

file(READ "${root}/LICENSE" licence)
set(notice "/* Amble, a kinematic character controller. This file is generated: do not edit it.

${licence}*/
")

join("${root}/include/amble/amble.h")
file(WRITE "${OUTPUT}/amble.h" "${notice}${joined}")

file(READ "${root}/cmake/exact_arithmetic.h" pragmas)
set(library "${notice}\n${pragmas}
#ifndef AMBLE_BUILDING
#define AMBLE_BUILDING
#endif
#include \"amble.h\"
")
file(GLOB sources "${root}/src/*/*.c")
foreach(source IN LISTS sources)
  join("${source}")
  string(APPEND library "${joined}")
endforeach()
file(WRITE "${OUTPUT}/amble.c" "${library}")
