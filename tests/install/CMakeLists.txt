# A game that uses Amble from outside. tools/check-install.sh builds it.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(AMBLE_URL)
  include(FetchContent)
  FetchContent_Declare(amble GIT_REPOSITORY ${AMBLE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(amble)
else()
  find_package(amble 1.0 REQUIRED)

  add_executable(game_shared game.c)
  target_compile_definitions(game_shared PRIVATE WITH_POOL)
  target_link_libraries(game_shared PRIVATE amble::shared amble::pool)

  enable_language(CXX)
  configure_file(game.c game.cpp COPYONLY)
  add_executable(game_cpp ${PROJECT_BINARY_DIR}/game.cpp)
  target_link_libraries(game_cpp PRIVATE amble::amble)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE amble::amble)
