# The soak: random scenes, judged by a reference that shares no kernel with the library.
if(NOT TARGET amble_cli)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|test_[a-z]+)\\.c$")
add_library(amble_soak_parts STATIC ${sources})
target_link_libraries(amble_soak_parts PUBLIC amble_cli amble_test_support)

add_executable(amble-soak main.c)
target_link_libraries(amble-soak PRIVATE amble_soak_parts)
set_target_properties(amble-soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(part IN ITEMS judge reference replay)
  add_executable(test_soak_${part} test_${part}.c)
  target_link_libraries(test_soak_${part} PRIVATE amble_soak_parts)
  add_test(NAME soak_${part} COMMAND test_soak_${part})
endforeach()

foreach(family IN ITEMS still moving crowds limits roles)
  add_test(NAME soak_${family} COMMAND amble-soak --family ${family} --ticks 150000)
endforeach()

# Scenes that have shown a fault. To keep another, copy its file there.
file(GLOB scenes CONFIGURE_DEPENDS scenes/*.json)
add_test(NAME soak_scenes COMMAND amble-soak --scenes 0 ${scenes})
