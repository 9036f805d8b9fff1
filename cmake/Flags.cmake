# Flags for every target of this project. They follow a host project's own, and so override them.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)

if(MSVC)
  add_compile_options(/W3 /fp:precise "/FI${PROJECT_SOURCE_DIR}/cmake/exact_arithmetic.h"
    "$<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>" "$<$<BOOL:${AMBLE_WERROR}>:/WX>")
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  return()
endif()

add_compile_options(-Wall -Wextra -Wshadow "$<$<BOOL:${AMBLE_WERROR}>:-Werror>")

# A fused multiply-add rounds once, not twice, and gcc 12 still fuses where it vectorises.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno
  "$<$<C_COMPILER_ID:GNU>:-fno-tree-vectorize;-fno-tree-slp-vectorize>")

# The x87 unit keeps more bits than a double has.
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|x86_64|AMD64)$"
   AND NOT EMSCRIPTEN)
  add_compile_options(-msse2 -mfpmath=sse)
endif()

if(AMBLE_SANITIZE)
  list(JOIN AMBLE_SANITIZE , sanitizers)
  add_compile_options(-fsanitize=${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${sanitizers})
endif()
