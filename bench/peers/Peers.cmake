# amble_bench_peers: those of Jolt and Bullet that are installed, and stand-ins for the rest.
add_library(amble_bench_peers STATIC EXCLUDE_FROM_ALL peers/absent.c)
target_link_libraries(amble_bench_peers PUBLIC amble_bench_common)

include(CheckLanguage)
if(AMBLE_BENCH_PEERS)
  check_language(CXX)
endif()
if(NOT AMBLE_BENCH_PEERS OR NOT CMAKE_CXX_COMPILER)
  return()
endif()
enable_language(CXX)
set_target_properties(amble_bench_peers PROPERTIES CXX_STANDARD 17)

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # Jolt aborts unless it sees the definitions that it was built with. The package's conditional
  # ones describe configurations that it does not ship.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(GENEX_STRIP "${definitions}" definitions)
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")

  # A library of its own, so that Jolt's instruction sets reach no other code.
  add_library(amble_bench_jolt STATIC EXCLUDE_FROM_ALL peers/jolt.cpp)
  set_target_properties(amble_bench_jolt PROPERTIES CXX_STANDARD 17)
  target_compile_options(amble_bench_jolt PRIVATE -fno-rtti -fno-exceptions)
  target_link_libraries(amble_bench_jolt PRIVATE amble_bench_common Jolt::Jolt)
  target_link_libraries(amble_bench_peers PUBLIC amble_bench_jolt)
  target_compile_definitions(amble_bench_peers PRIVATE BENCH_HAS_JOLT)
endif()

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND)
  target_sources(amble_bench_peers PRIVATE peers/bullet.cpp)
  target_include_directories(amble_bench_peers SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(amble_bench_peers PRIVATE ${BULLET_LIBRARIES})
  target_compile_definitions(amble_bench_peers PRIVATE BENCH_HAS_BULLET)
endif()
