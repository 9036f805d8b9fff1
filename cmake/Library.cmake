# The core library: amble::amble is static, and amble::shared is shared.
file(GLOB library_sources CONFIGURE_DEPENDS src/*/*.c)
file(GLOB library_headers CONFIGURE_DEPENDS src/*/*.h src/*/*.inc include/amble/*.h)

if(AMBLE_SINGLE_FILE)
  set(joined ${PROJECT_BINARY_DIR}/joined)
  add_custom_command(OUTPUT ${joined}/amble.c ${joined}/amble.h
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${joined} -DLINE_MARKS=ON -P ${CMAKE_CURRENT_LIST_DIR}/Drop.cmake
    DEPENDS ${library_sources} ${library_headers} cmake/Drop.cmake cmake/exact_arithmetic.h
    COMMENT "Joining the library into one file" VERBATIM)
  # Both libraries wait for this target, so that a parallel build writes the file once.
  add_custom_target(amble_joined DEPENDS ${joined}/amble.c)
  set(library_sources ${joined}/amble.c)
endif()

function(amble_add_library target kind alias)
  add_library(${target} ${kind} ${library_sources})
  add_library(amble::${alias} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME amble EXPORT_NAME ${alias}
    C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE src PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_definitions(${target} PRIVATE AMBLE_BUILDING AMBLE_FLAGS_ARE_SET)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wpedantic -Wstrict-prototypes -Wvla)
    target_link_libraries(${target} PUBLIC m)
  endif()
  # Pairing up doubles is worth a twentieth, and is safe where there is nothing to fuse with.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    target_compile_options(${target} PRIVATE -mno-fma -mno-fma4 -mno-avx512f -ftree-slp-vectorize)
    # Its `rep movs` takes longer to start than a small struct takes to copy.
    target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
  endif()
  if(AMBLE_SINGLE_FILE)
    add_dependencies(${target} amble_joined)
  endif()
endfunction()

amble_add_library(amble STATIC amble)

if(AMBLE_BUILD_SHARED)
  amble_add_library(amble_shared SHARED shared)
  target_compile_definitions(amble_shared PUBLIC AMBLE_SHARED)
  set_target_properties(amble_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(MSVC) # the import library would take the static library's name
    set_target_properties(amble_shared PROPERTIES ARCHIVE_OUTPUT_NAME amble_shared)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_options(amble_shared PRIVATE -fno-semantic-interposition)
  endif()
endif()
