/* Each function of release 1.0: its result, its name and its parameters. */
FUNCTION(const char *, amble_version, void)
FUNCTION(uint32_t, amble_behaviour_version, void)
FUNCTION(amble_status, amble_self_check, void)
FUNCTION(double, amble_sin, double)
FUNCTION(double, amble_cos, double)
FUNCTION(double, amble_atan2, double, double)
FUNCTION(double, amble_exp, double)
FUNCTION(amble_quat, amble_quat_from_axis_angle, amble_vec3, double)
FUNCTION(amble_quat, amble_quat_between, amble_vec3, amble_vec3)
FUNCTION(amble_quat, amble_quat_multiply, amble_quat, amble_quat)
FUNCTION(amble_quat, amble_quat_inverse, amble_quat)
FUNCTION(amble_quat, amble_quat_integrate, amble_quat, amble_vec3, double)
FUNCTION(amble_vec3, amble_rotate, amble_quat, amble_vec3)
FUNCTION(amble_pose, amble_pose_at, amble_vec3)
FUNCTION(amble_vec3, amble_pose_to_world, amble_pose, amble_vec3)
FUNCTION(amble_vec3, amble_pose_to_local, amble_pose, amble_vec3)
FUNCTION(amble_mesh_def, amble_mesh_defaults, void)
FUNCTION(amble_heightfield_def, amble_heightfield_defaults, void)
FUNCTION(amble_sdf_def, amble_sdf_defaults, void)
FUNCTION(amble_status, amble_shape_plane, amble_world *, amble_vec3, double, amble_shape_id *)
FUNCTION(amble_status, amble_shape_box, amble_world *, amble_vec3, amble_shape_id *)
FUNCTION(amble_status, amble_shape_sphere, amble_world *, double, amble_shape_id *)
FUNCTION(amble_status, amble_shape_capsule, amble_world *, double, double, amble_shape_id *)
FUNCTION(amble_status, amble_shape_cylinder, amble_world *, double, double, amble_shape_id *)
FUNCTION(amble_status, amble_shape_cone, amble_world *, double, double, amble_shape_id *)
FUNCTION(amble_status, amble_shape_ellipsoid, amble_world *, amble_vec3, amble_shape_id *)
FUNCTION(amble_status, amble_shape_torus, amble_world *, double, double, amble_shape_id *)
FUNCTION(amble_status, amble_shape_hull, amble_world *, const amble_points *, amble_shape_id *)
FUNCTION(amble_status, amble_shape_wedge, amble_world *, amble_vec3, amble_shape_id *)
FUNCTION(amble_status, amble_shape_mesh, amble_world *, const amble_mesh_def *, amble_shape_id *)
FUNCTION(amble_status, amble_shape_heightfield, amble_world *, const amble_heightfield_def *,
         amble_shape_id *)
FUNCTION(amble_status, amble_shape_sdf, amble_world *, const amble_sdf_def *, amble_shape_id *)
FUNCTION(amble_status, amble_shape_compound, amble_world *, const amble_child *, size_t,
         amble_shape_id *)
FUNCTION(amble_status, amble_shape_changed, amble_world *, amble_shape_id, amble_aabb)
FUNCTION(amble_status, amble_shape_release, amble_world *, amble_shape_id)
FUNCTION(amble_voxels_def, amble_voxels_defaults, void)
FUNCTION(amble_material_def, amble_material_defaults, void)
FUNCTION(amble_status, amble_shape_voxels, amble_world *, const amble_voxels_def *,
         amble_shape_id *)
FUNCTION(amble_status, amble_voxels_define, amble_world *, amble_shape_id, uint16_t,
         const amble_material_def *)
FUNCTION(amble_status, amble_voxels_set, amble_world *, amble_shape_id, amble_cell, uint16_t)
FUNCTION(amble_status, amble_voxels_fill, amble_world *, amble_shape_id, amble_cell, amble_cell,
         uint16_t)
FUNCTION(amble_status, amble_voxels_write, amble_world *, amble_shape_id, amble_cell, amble_cell,
         const uint16_t *)
FUNCTION(amble_status, amble_voxels_get, const amble_world *, amble_shape_id, amble_cell,
         uint16_t *)
FUNCTION(amble_status, amble_voxels_changed, amble_world *, amble_shape_id, amble_cell, amble_cell)
FUNCTION(amble_world_def, amble_world_defaults, void)
FUNCTION(amble_collider_def, amble_collider_defaults, void)
FUNCTION(amble_filter, amble_filter_defaults, void)
FUNCTION(amble_status, amble_world_create, const amble_world_def *, amble_world **)
FUNCTION(void, amble_world_destroy, amble_world *)
FUNCTION(amble_status, amble_world_advance, amble_world *, double)
FUNCTION(uint64_t, amble_world_tick, const amble_world *)
FUNCTION(amble_status, amble_collider_create, amble_world *, const amble_collider_def *,
         amble_collider_id *)
FUNCTION(amble_status, amble_collider_destroy, amble_world *, amble_collider_id)
FUNCTION(amble_status, amble_collider_move, amble_world *, amble_collider_id, amble_pose)
FUNCTION(amble_status, amble_collider_teleport, amble_world *, amble_collider_id, amble_pose)
FUNCTION(amble_status, amble_collider_get, const amble_world *, amble_collider_id,
         amble_collider_def *)
FUNCTION(amble_status, amble_collider_set, amble_world *, amble_collider_id,
         const amble_collider_def *)
FUNCTION(amble_collider_id, amble_collider_find, const amble_world *, uint64_t)
FUNCTION(amble_settings, amble_settings_defaults, void)
FUNCTION(amble_settings, amble_settings_blocky, void)
FUNCTION(amble_settings, amble_settings_scaled, amble_settings, double)
FUNCTION(amble_character_def, amble_character_defaults, void)
FUNCTION(amble_status, amble_character_create, amble_world *, const amble_character_def *,
         amble_character_id *)
FUNCTION(amble_status, amble_character_destroy, amble_world *, amble_character_id)
FUNCTION(amble_status, amble_character_get, const amble_world *, amble_character_id,
         amble_character_def *)
FUNCTION(amble_character_id, amble_character_find, const amble_world *, uint64_t)
FUNCTION(amble_status, amble_character_set_settings, amble_world *, amble_character_id,
         const amble_settings *)
FUNCTION(amble_status, amble_character_set_filter, amble_world *, amble_character_id,
         const amble_filter *)
FUNCTION(amble_status, amble_character_set_user, amble_world *, amble_character_id, void *)
FUNCTION(amble_status, amble_character_set_up, amble_world *, amble_character_id, amble_vec3)
FUNCTION(amble_status, amble_character_set_side, amble_world *, amble_character_id, amble_vec3)
FUNCTION(amble_status, amble_character_set_position, amble_world *, amble_character_id, amble_vec3)
FUNCTION(amble_status, amble_character_teleport, amble_world *, amble_character_id, amble_vec3)
FUNCTION(amble_status, amble_move, amble_world *, amble_character_id, amble_vec3, double,
         amble_move_result *)
FUNCTION(amble_status, amble_walk, amble_world *, amble_character_id, const amble_input *, double,
         amble_walk_result *)
FUNCTION(amble_status, amble_character_set_velocity, amble_world *, amble_character_id, amble_vec3)
FUNCTION(amble_status, amble_character_inspect, const amble_world *, amble_character_id,
         amble_walk_result *)
FUNCTION(amble_status, amble_water_depth, const amble_world *, amble_vec3, amble_vec3,
         const amble_filter *, double *)
FUNCTION(amble_volume, amble_volume_point, amble_vec3)
FUNCTION(amble_volume, amble_volume_sphere, amble_vec3, double)
FUNCTION(amble_volume, amble_volume_capsule, amble_vec3, amble_vec3, double, double)
FUNCTION(amble_volume, amble_volume_box, amble_pose, amble_vec3)
FUNCTION(amble_status, amble_character_volume, const amble_world *, amble_character_id,
         amble_volume *)
FUNCTION(amble_status, amble_raycast, const amble_world *, amble_vec3, amble_vec3,
         const amble_filter *, amble_hit *)
FUNCTION(amble_status, amble_cast, const amble_world *, const amble_volume *, amble_vec3,
         const amble_filter *, amble_hit *)
FUNCTION(amble_status, amble_cast_all, const amble_world *, const amble_volume *, amble_vec3,
         const amble_filter *, amble_hits *)
FUNCTION(amble_status, amble_overlaps, const amble_world *, const amble_volume *,
         const amble_filter *, bool *)
FUNCTION(amble_status, amble_penetrations, const amble_world *, const amble_volume *,
         const amble_filter *, amble_hits *)
FUNCTION(amble_status, amble_closest_point, const amble_world *, amble_vec3, double,
         const amble_filter *, amble_hit *)
FUNCTION(amble_status, amble_colliders_in_box, const amble_world *, amble_aabb,
         const amble_filter *, amble_hits *)
FUNCTION(amble_status, amble_character_floor, const amble_world *, amble_character_id, double,
         amble_hit *)
FUNCTION(amble_status, amble_character_get_state, const amble_world *, amble_character_id,
         amble_state *)
FUNCTION(amble_status, amble_character_set_state, amble_world *, amble_character_id,
         const amble_state *)
FUNCTION(amble_status, amble_character_save, const amble_world *, amble_character_id, void *,
         size_t, size_t *)
FUNCTION(amble_status, amble_character_restore, amble_world *, amble_character_id, const void *,
         size_t)
FUNCTION(amble_status, amble_world_save, const amble_world *, void *, size_t, size_t *)
FUNCTION(amble_status, amble_world_restore, amble_world *, const void *, size_t)
FUNCTION(amble_status, amble_character_hash, const amble_world *, amble_character_id, uint64_t *)
FUNCTION(amble_status, amble_world_hash, const amble_world *, uint64_t *)
FUNCTION(amble_status, amble_crowd_step, amble_world *, const amble_command *, size_t, double,
         const amble_jobs *, amble_walk_result *)
FUNCTION(amble_source_def, amble_source_defaults, void)
FUNCTION(amble_source_body, amble_source_body_defaults, void)
FUNCTION(amble_source_convex, amble_source_convex_defaults, void)
FUNCTION(amble_status, amble_source_create, amble_world *, const amble_source_def *,
         amble_collider_id *)
FUNCTION(amble_status, amble_source_changed, amble_world *, amble_collider_id, amble_aabb)
FUNCTION(bool, amble_sink_body, amble_sink *, const amble_source_body *)
FUNCTION(bool, amble_sink_triangle, amble_sink *, uint32_t, const amble_vec3 *, uint16_t)
FUNCTION(bool, amble_sink_convex, amble_sink *, const amble_source_convex *)
FUNCTION(double, amble_capsule_half_segment, amble_capsule)
FUNCTION(void, amble_capsule_segment, amble_capsule, amble_vec3, amble_vec3 *, amble_vec3 *)
FUNCTION(amble_vec3, amble_capsule_half_extents, amble_capsule)
FUNCTION(double, amble_capsule_extent, amble_capsule, amble_vec3)
FUNCTION(double, amble_capsule_step, amble_capsule, double)
FUNCTION(amble_capsule, amble_capsule_walk_shape, amble_capsule, double, amble_vec3 *)
FUNCTION(amble_vec3, amble_capsule_centre, amble_capsule, amble_vec3)
FUNCTION(amble_vec3, amble_capsule_feet, amble_capsule, amble_vec3)
FUNCTION(amble_draw, amble_draw_defaults, void)
FUNCTION(amble_status, amble_draw_world, const amble_world *, amble_aabb, const amble_draw *)
FUNCTION(amble_status, amble_draw_character, const amble_world *, amble_character_id,
         const amble_draw *)
FUNCTION(amble_status, amble2_interval_sweep, amble2_interval, double, amble2_interval,
         amble2_interval_hit *)
FUNCTION(amble_status, amble2_rect_sweep, amble2_rect, amble2_vec, amble2_rect, amble2_rect_hit *)
FUNCTION(amble_status, amble2_rect_penetration, amble2_rect, amble2_rect, amble2_vec *)
FUNCTION(amble_status, amble2_rect_slide, amble2_rect, amble2_vec, const amble2_rect *, size_t,
         amble2_slide_result *)
FUNCTION(amble_status, amble2_rect_slide_safe, amble2_rect, amble2_vec, const amble2_rect *, size_t,
         amble2_slide_result *)
FUNCTION(amble2_chain_def, amble2_chain_defaults, void)
FUNCTION(amble2_tiles_def, amble2_tiles_defaults, void)
FUNCTION(amble2_material_def, amble2_material_defaults, void)
FUNCTION(amble2_collider_def, amble2_collider_defaults, void)
FUNCTION(amble_status, amble2_world_create, const amble_world_def *, amble_world **)
FUNCTION(amble_status, amble2_shape_line, amble_world *, amble2_vec, double, amble_shape_id *)
FUNCTION(amble_status, amble2_shape_box, amble_world *, amble2_vec, amble_shape_id *)
FUNCTION(amble_status, amble2_shape_circle, amble_world *, double, amble_shape_id *)
FUNCTION(amble_status, amble2_shape_capsule, amble_world *, double, double, amble_shape_id *)
FUNCTION(amble_status, amble2_shape_ellipse, amble_world *, amble2_vec, amble_shape_id *)
FUNCTION(amble_status, amble2_shape_polygon, amble_world *, const amble2_vec *, size_t,
         amble_shape_id *)
FUNCTION(amble_status, amble2_shape_chain, amble_world *, const amble2_chain_def *,
         amble_shape_id *)
FUNCTION(amble_status, amble2_shape_compound, amble_world *, const amble2_child *, size_t,
         amble_shape_id *)
FUNCTION(amble_status, amble2_shape_tiles, amble_world *, const amble2_tiles_def *,
         amble_shape_id *)
FUNCTION(amble_status, amble2_tiles_define, amble_world *, amble_shape_id, uint16_t,
         const amble2_material_def *)
FUNCTION(amble_status, amble2_tiles_set, amble_world *, amble_shape_id, amble2_tile, uint16_t)
FUNCTION(amble_status, amble2_tiles_fill, amble_world *, amble_shape_id, amble2_tile, amble2_tile,
         uint16_t)
FUNCTION(amble_status, amble2_tiles_write, amble_world *, amble_shape_id, amble2_tile, amble2_tile,
         const uint16_t *)
FUNCTION(amble_status, amble2_tiles_get, const amble_world *, amble_shape_id, amble2_tile,
         uint16_t *)
FUNCTION(amble_status, amble2_collider_create, amble_world *, const amble2_collider_def *,
         amble_collider_id *)
FUNCTION(amble_status, amble2_collider_move, amble_world *, amble_collider_id, amble2_pose)
FUNCTION(amble_status, amble2_collider_teleport, amble_world *, amble_collider_id, amble2_pose)
FUNCTION(amble_status, amble2_collider_get, const amble_world *, amble_collider_id,
         amble2_collider_def *)
FUNCTION(amble_status, amble2_collider_set, amble_world *, amble_collider_id,
         const amble2_collider_def *)
FUNCTION(amble_settings, amble2_settings_top_down, void)
FUNCTION(amble2_character_def, amble2_character_defaults, void)
FUNCTION(amble_status, amble2_character_create, amble_world *, const amble2_character_def *,
         amble_character_id *)
FUNCTION(amble_status, amble2_character_get, const amble_world *, amble_character_id,
         amble2_character_def *)
FUNCTION(amble_status, amble2_character_set_up, amble_world *, amble_character_id, amble2_vec)
FUNCTION(amble_status, amble2_character_set_position, amble_world *, amble_character_id, amble2_vec)
FUNCTION(amble_status, amble2_character_teleport, amble_world *, amble_character_id, amble2_vec)
FUNCTION(amble_status, amble2_character_set_velocity, amble_world *, amble_character_id, amble2_vec)
FUNCTION(amble_status, amble2_character_inspect, const amble_world *, amble_character_id,
         amble2_walk_result *)
FUNCTION(amble_status, amble2_character_get_state, const amble_world *, amble_character_id,
         amble2_state *)
FUNCTION(amble_status, amble2_character_set_state, amble_world *, amble_character_id,
         const amble2_state *)
FUNCTION(amble_status, amble2_move, amble_world *, amble_character_id, amble2_vec, double,
         amble2_move_result *)
FUNCTION(amble_status, amble2_walk, amble_world *, amble_character_id, const amble2_input *, double,
         amble2_walk_result *)
FUNCTION(amble_status, amble2_crowd_step, amble_world *, const amble2_command *, size_t, double,
         const amble_jobs *, amble2_walk_result *)
FUNCTION(amble2_contact, amble2_result_contact, const amble2_move_result *, uint32_t)
FUNCTION(amble2_push, amble2_result_push, const amble2_move_result *, uint32_t)
FUNCTION(amble2_area, amble2_area_point, amble2_vec)
FUNCTION(amble2_area, amble2_area_circle, amble2_vec, double)
FUNCTION(amble2_area, amble2_area_capsule, amble2_pose, double, double)
FUNCTION(amble2_area, amble2_area_box, amble2_pose, amble2_vec)
FUNCTION(amble_status, amble2_character_area, const amble_world *, amble_character_id,
         amble2_area *)
FUNCTION(amble_status, amble2_raycast, const amble_world *, amble2_vec, amble2_vec,
         const amble_filter *, amble2_hit *)
FUNCTION(amble_status, amble2_cast, const amble_world *, const amble2_area *, amble2_vec,
         const amble_filter *, amble2_hit *)
FUNCTION(amble_status, amble2_cast_all, const amble_world *, const amble2_area *, amble2_vec,
         const amble_filter *, amble2_hits *)
FUNCTION(amble_status, amble2_overlaps, const amble_world *, const amble2_area *,
         const amble_filter *, bool *)
FUNCTION(amble_status, amble2_penetrations, const amble_world *, const amble2_area *,
         const amble_filter *, amble2_hits *)
FUNCTION(amble_status, amble2_closest_point, const amble_world *, amble2_vec, double,
         const amble_filter *, amble2_hit *)
FUNCTION(amble_status, amble2_colliders_in_rect, const amble_world *, amble2_rect,
         const amble_filter *, amble2_hits *)
FUNCTION(amble_status, amble2_character_floor, const amble_world *, amble_character_id, double,
         amble2_hit *)
FUNCTION(amble_status, amble2_water_depth, const amble_world *, amble2_vec, amble2_vec,
         const amble_filter *, double *)
FUNCTION(amble2_draw, amble2_draw_defaults, void)
FUNCTION(amble_status, amble2_draw_world, const amble_world *, amble2_rect, const amble2_draw *)
FUNCTION(amble_status, amble2_draw_character, const amble_world *, amble_character_id,
         const amble2_draw *)
FUNCTION(amble_pool_def, amble_pool_defaults, void)
FUNCTION(amble_status, amble_pool_create, const amble_pool_def *, amble_pool **)
FUNCTION(void, amble_pool_destroy, amble_pool *)
FUNCTION(const amble_jobs *, amble_pool_jobs, const amble_pool *)
FUNCTION(uint32_t, amble_pool_threads, const amble_pool *)
