# A game written to the manual of 1.0. It sees the public headers alone, and uses the shared
# library where it is built.
set(library amble::amble)
if(TARGET amble::shared)
  set(library amble::shared)
endif()

file(GLOB game_sources CONFIGURE_DEPENDS game/*.c)
add_executable(test_compat_game ${game_sources})
target_link_libraries(test_compat_game PRIVATE ${library})
add_test(NAME compat_game COMMAND test_compat_game)
