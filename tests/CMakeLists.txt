# One program for each tests/FOLDER/test_NAME.c, built as the target test_FOLDER_NAME.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(amble_test_support STATIC ${support_sources})
target_include_directories(amble_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(amble_test_support PUBLIC amble cmocka)

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
  add_executable(test_${name} ${source})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${name} PRIVATE amble_test_support)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()
