if(NOT TARGET amble_cli)
  return()
endif()

add_library(amble_test_cli_harness STATIC harness.c)
target_link_libraries(amble_test_cli_harness PUBLIC amble_cli amble_test_support)
target_compile_definitions(amble_test_cli_harness PUBLIC
  COMMAND_PATH="$<TARGET_FILE:amble_command>" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS tests)
  string(REGEX REPLACE ".*/test_(.*)\\.c" "cli_\\1" name ${source})
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE amble_test_cli_harness)
  add_dependencies(test_${name} amble_command)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()
