cmake_minimum_required(VERSION 3.21)
project(amble VERSION 1.0.0 LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Fused multiply-adds round differently, and gcc 12 still fuses where it vectorises.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno
  "$<$<C_COMPILER_ID:GNU>:-fno-tree-loop-vectorize;-fno-tree-slp-vectorize>")

file(GLOB amble_sources CONFIGURE_DEPENDS src/*/*.c)
add_library(amble STATIC ${amble_sources})
target_include_directories(amble PUBLIC include PRIVATE src)
target_link_libraries(amble PUBLIC m)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  foreach(folder pool cli bench examples tests)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
