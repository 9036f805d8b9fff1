# The soak: random worlds, judged by a reference that shares no kernel with the library.
add_library(amble_soak_parts STATIC
  forms.c judge.c parts.c play.c reference.c scene_file.c sensors.c shrink.c trials.c worlds.c)
target_link_libraries(amble_soak_parts PUBLIC amble_test_support)

add_executable(amble-soak main.c)
target_link_libraries(amble-soak PRIVATE amble_soak_parts)
set_target_properties(amble-soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(test_soak_judge test_judge.c)
target_link_libraries(test_soak_judge PRIVATE amble_soak_parts)
add_test(NAME soak_judge COMMAND test_soak_judge)

foreach(family IN ITEMS still moving crowds limits roles)
  add_test(NAME soak_${family} COMMAND amble-soak --family ${family} --ticks 150000)
endforeach()

# Worlds that have shown a fault, as FAULT-FAMILY-SEED. A budget of one tick plays one whole world.
foreach(world IN ITEMS
    cache-roles-35 penetration-roles-36 penetration-roles-120 unreported-roles-93
    unreported-roles-5024 gain-roles-6169 shaking-roles-2148 shaking-roles-3573 shaking-roles-3947
    crowd-crowds-56134 shaking-still-52264 shaking-still-54388 shaking-moving-55301 shaking-roles-13832
    penetration-roles-1443 cache-roles-1190 cache-roles-1392
    cache-still-8572 crowd-crowds-1366 gain-still-1250 limit-limits-8847 limit-limits-10727
    shaking-moving-101 shaking-moving-189 shaking-moving-1129 shaking-moving-8109
    shaking-still-1212 shaking-still-1220 shaking-still-2712 shaking-still-4656
    shaking-still-5024 shaking-still-5528 shaking-still-6048
    shaking-still-6240 shaking-still-7700 shaking-still-8636
    shaking-still-11608 shaking-still-21848 shaking-still-23160 shaking-still-23468
    shaking-still-41756 shaking-still-41812 shaking-moving-42101 tunnel-moving-21017
    tunnel-still-9432 tunnel-still-10898 unreported-still-706)
  string(REPLACE "-" ";" words ${world})
  list(GET words 1 family)
  list(GET words 2 seed)
  add_test(NAME soak_${world} COMMAND amble-soak --family ${family} --seed ${seed} --ticks 1)
endforeach()
