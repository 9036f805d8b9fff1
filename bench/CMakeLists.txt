# amble-bench is part of every build. amble-compare and amble-scenarios are built by bench/run.
if(NOT UNIX)
  return()
endif()
option(AMBLE_BENCH_PEERS "Look for Jolt and Bullet to compare with; takes a C++ compiler" OFF)

# The command's OBJ reader, without the libraries that the rest of the command needs.
set(cli ${PROJECT_SOURCE_DIR}/cli)
add_library(amble_bench_obj OBJECT level/read.c ${cli}/level/obj.c ${cli}/level/mesh.c
  ${cli}/base/file.c ${cli}/base/input_limits.c ${cli}/base/list.c
  ${cli}/base/problem.c ${cli}/base/words.c)
target_include_directories(amble_bench_obj PRIVATE . ${cli})
target_compile_definitions(amble_bench_obj PRIVATE _XOPEN_SOURCE=700)
find_package(Iconv REQUIRED)
target_link_libraries(amble_bench_obj PRIVATE amble Iconv::Iconv)

add_library(amble_bench_common STATIC support.c workload.c level/level.c level/generate.c peers/amble.c
  oracle/grid.c oracle/judge.c oracle/spawns.c oracle/triangle.c $<TARGET_OBJECTS:amble_bench_obj>)
target_include_directories(amble_bench_common PUBLIC .)
target_link_libraries(amble_bench_common PUBLIC amble Iconv::Iconv)

add_executable(amble-bench bench.c)
target_link_libraries(amble-bench PRIVATE amble_bench_common)

include(peers/Peers.cmake)

add_executable(amble-compare EXCLUDE_FROM_ALL compare.c)
target_link_libraries(amble-compare PRIVATE amble_bench_peers)

file(GLOB scenario_sources CONFIGURE_DEPENDS scenarios/*.c)
add_executable(amble-scenarios EXCLUDE_FROM_ALL ${scenario_sources})
target_link_libraries(amble-scenarios PRIVATE amble_bench_peers amble_pool ${CMAKE_DL_LIBS})
target_compile_definitions(amble-scenarios PRIVATE BENCH_HISTORY="${PROJECT_BINARY_DIR}/history")
