# cmake --install, with files for find_package and pkg-config. The result can be moved.
include(CMakePackageConfigHelpers)

foreach(target amble amble_shared amble_pool)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT amble)
  endif()
endforeach()
if(TARGET amble_command)
  install(TARGETS amble_command)
endif()
install(DIRECTORY include/amble TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amble)
install(EXPORT amble NAMESPACE amble:: FILE amble-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(amble-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/amble-config.cmake ${PROJECT_BINARY_DIR}/amble-config-version.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
function(amble_install_pc name description libraries)
  configure_file(cmake/amble.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

amble_install_pc(amble "${PROJECT_DESCRIPTION}" "-lamble -lm")
if(TARGET amble_pool)
  amble_install_pc(amble-pool "A thread pool for Amble's crowds" "-lamble_pool -lamble -lm -pthread")
endif()
