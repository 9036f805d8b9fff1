# Gives amble::amble (static), and amble::shared and amble::pool if they were installed.
find_package(Threads QUIET) # for amble::pool alone
include("${CMAKE_CURRENT_LIST_DIR}/amble-targets.cmake")
