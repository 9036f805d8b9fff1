file(GLOB scene_sources CONFIGURE_DEPENDS scenes/*.c)
add_library(amble_golden_scenes STATIC ${scene_sources} ../support/random.c)
target_include_directories(amble_golden_scenes PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(amble_golden_scenes PUBLIC amble)

foreach(program golden self_check_hash)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE amble_golden_scenes)
endforeach()
add_test(NAME determinism_golden COMMAND sh -c
  "\"$0\" >hashes.txt && diff \"$1\" hashes.txt || { echo 'If results were meant to change, run: make golden'; exit 1; }"
  $<TARGET_FILE:golden> ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
add_test(NAME determinism_version COMMAND ${PROJECT_SOURCE_DIR}/tools/golden-version.sh check)

foreach(name allocation scenes self_check threads)
  add_executable(test_determinism_${name} test_${name}.c)
  target_link_libraries(test_determinism_${name} PRIVATE amble_golden_scenes amble_test_support)
  add_test(NAME determinism_${name} COMMAND test_determinism_${name})
endforeach()
