# Always static. It needs only the core's headers, so it goes with either core library.
find_package(Threads REQUIRED)

add_library(amble_pool STATIC pool.c)
add_library(amble::pool ALIAS amble_pool)
set_target_properties(amble_pool PROPERTIES EXPORT_NAME pool
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(amble_pool PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(amble_pool PRIVATE Threads::Threads)
target_compile_definitions(amble_pool PRIVATE _GNU_SOURCE) # for sched_getaffinity
