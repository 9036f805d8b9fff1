# Each NAME.c is the target example_NAME, built as examples/NAME, and runs as a test.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB example_sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS example_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE amble_pool amble)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

file(GLOB example_projects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(project IN LISTS example_projects)
  get_filename_component(folder ${project} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
