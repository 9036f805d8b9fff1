cmake_minimum_required(VERSION 3.21)

file(STRINGS include/amble/base.h version_lines REGEX "^#define AMBLE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(amble VERSION ${version} DESCRIPTION "A kinematic character controller" LANGUAGES C)

# Inside another project, the defaults build the static library alone.
option(AMBLE_BUILD_SHARED "Build the shared library too" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_BUILD_POOL "Build the thread pool" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_BUILD_PROGRAMS "Build the command, benchmark, examples and tests" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_INSTALL "Add rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_WERROR "Treat warnings as errors" OFF)
option(AMBLE_FUZZ "Build the libFuzzer targets" OFF)
set(AMBLE_SANITIZE "" CACHE STRING "A list of sanitizers")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

# One file runs faster; many rebuild faster.
set(optimised OFF)
if(CMAKE_BUILD_TYPE MATCHES "Rel" OR CMAKE_CONFIGURATION_TYPES)
  set(optimised ON)
endif()
option(AMBLE_SINGLE_FILE "Compile the library as one file, so that calls inline across it" ${optimised})

include(GNUInstallDirs)
include(cmake/Flags.cmake)
include(cmake/Library.cmake)

if(AMBLE_BUILD_POOL OR AMBLE_BUILD_PROGRAMS)
  add_subdirectory(pool)
endif()

if(AMBLE_BUILD_PROGRAMS)
  # Draco, which the command can use, has only a C++ interface. The fuzzers do without it.
  include(CheckLanguage)
  check_language(CXX)
  if(CMAKE_CXX_COMPILER AND NOT AMBLE_FUZZ AND NOT CMAKE_CROSSCOMPILING)
    enable_language(CXX)
  endif()

  enable_testing()
  foreach(folder cli bench examples tests fuzz)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()

  # What `make` builds: all that is installed, and the benchmark.
  add_custom_target(programs)
  foreach(target amble amble_shared amble_pool amble_command amble-bench)
    if(TARGET ${target})
      add_dependencies(programs ${target})
    endif()
  endforeach()
endif()

if(AMBLE_INSTALL)
  include(cmake/Install.cmake)
endif()
