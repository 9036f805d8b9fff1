find_library(JANSSON_LIBRARY jansson)
find_path(JANSSON_INCLUDE_DIR jansson.h)
if(NOT JANSSON_LIBRARY OR NOT JANSSON_INCLUDE_DIR)
  message(WARNING "jansson was not found, so the amble command is left out")
  return()
endif()

# All of the command but main, for the tests, the fuzzers and the benchmark to link too.
file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(amble_cli STATIC ${sources})
target_include_directories(amble_cli PUBLIC . ${JANSSON_INCLUDE_DIR})
target_compile_definitions(amble_cli PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(amble_cli PUBLIC amble_pool amble ${JANSSON_LIBRARY})

add_executable(amble_command EXCLUDE_FROM_ALL main.c)
set_target_properties(amble_command PROPERTIES OUTPUT_NAME amble)
target_link_libraries(amble_command PRIVATE amble_cli)
target_link_options(amble_command PRIVATE -no-pie -Wl,--warn-unresolved-symbols)
