## What a script expects of a CharacterBody3D, and what Amble adds.
extends "suite.gd"


func test_it_covers_every_query_of_a_character_body():
	for suffix in ["2D", "3D"]:
		var own = ClassDB.class_get_method_list("AmbleCharacter" + suffix, true).map(func(m): return m.name)
		for property in ClassDB.class_get_property_list("CharacterBody" + suffix, true):
			for accessor in [ClassDB.class_get_property_getter, ClassDB.class_get_property_setter]:
				own.append(String(accessor.call("CharacterBody" + suffix, property.name)))
		for method in ClassDB.class_get_method_list("CharacterBody" + suffix, true):
			check(method.name in own, method.name + " is still Godot's")


func test_stairs_up_and_down():
	ground()
	for i in 8:
		box(Vector3(8, 0.25, 4), Vector3(5 + i * 0.3, 0.125 + i * 0.25, 0))
	for drive in [walk, func(hero, wish, count): await slide(hero, wish * 5, count)]:
		var hero = hero_at(Vector3.ZERO)
		var steps = record(hero.stepped)
		await drive.call(hero, Vector3.RIGHT, 60)
		near(hero.position.y, 2 + SKIN)
		check(hero.position.x > 4.5 and steps.size() >= 8)
		for tick in 80:
			await drive.call(hero, Vector3.LEFT, 1)
			check(hero.is_on_floor())
		near(hero.position.y, SKIN)
		hero.free()


func test_seams_between_bodies_take_no_speed():
	for i in 20:
		box(Vector3.ONE, Vector3(i, -0.5, 0))
		box(Vector3(1, 3, 1), Vector3(i, 1.5, -1))
	var hero = box(Vector3(0.6, 1.8, 0.6), Vector3(0, 0.9 + SKIN, 0), AmbleCharacter3D.new())
	await slide(hero, Vector3(6, 0, -2), 120)
	near(hero.position, Vector3(12, 0.9 + SKIN, -0.2 + SKIN))
	near(hero.velocity, Vector3(6, 0, 0))


func test_walls_and_slide_collisions():
	var floor_body = ground()
	var wall = box(Vector3(1, 4, 40), Vector3(1.5, 2, 0))
	var hero = hero_at(Vector3.ZERO)
	await slide(hero, Vector3(3, 0, 4), 30)
	check(hero.is_on_floor() and hero.is_on_wall() and not hero.is_on_ceiling())
	check(not hero.is_on_floor_only() and not hero.is_on_wall_only())
	near(hero.velocity, Vector3(0, 0, 4))
	near(hero.get_real_velocity(), Vector3(0, 0, 4))
	near(hero.get_position_delta(), Vector3(0, 0, 4.0 / 60))
	near(hero.get_wall_normal(), Vector3.LEFT)
	equal(hero.get_slide_collision_count(), 2)
	equal(hero.get_slide_collision(0).get_collider(), floor_body)
	var hit: AmbleCollision3D = (hero as AmbleCharacter3D).get_last_slide_collision()
	equal(hit.get_collider(), wall)
	equal(hit.get_collider_rid(), wall.get_rid())
	equal(hit.get_collider_shape(), wall.get_child(0))
	equal(hit.get_local_shape(), hero.get_child(0))
	near(hit.get_position().x, 1.0)
	near(hit.get_angle(), PI / 2)
	near(hit.get_remainder(), Vector3(0.05, 0, 0))
	wall.free()
	equal(hit.get_collider(), null)
	refuses("the last move had 2", hero.get_slide_collision.bind(2))


func test_ceiling_and_landing():
	ground()
	box(Vector3(4, 1, 4), Vector3(0, 3, 0))
	var hero = hero_at(Vector3.ZERO)
	await slide(hero, Vector3.ZERO, 3)
	var bumps = record(hero.bumped_head)
	var landings = record(hero.landed)
	hero.velocity.y = 10
	while not hero.is_on_ceiling_only():
		await slide(hero, Vector3.ZERO, 1)
	near(hero.velocity.y, 0.0)
	await slide(hero, Vector3.ZERO, 30)
	equal([bumps.size(), landings.size()], [1, 1])
	near(landings[0][0], sqrt(2 * 20 * 0.68), 0.4)
	near(hero.velocity, Vector3.ZERO)


func test_floor_max_angle():
	solid(WorldBoundaryShape3D.new(), Transform3D(Basis(Vector3.BACK, deg_to_rad(50))))
	var hero = hero_at(Vector3.UP)
	await slide(hero, Vector3.ZERO, 60)
	check(hero.is_on_wall_only() and hero.position.y < -0.2, str(hero.position))
	hero.floor_max_angle = deg_to_rad(55)
	await slide(hero, Vector3.ZERO, 5)
	var rest = hero.position
	await slide(hero, Vector3.ZERO, 30)
	near(hero.position, rest)
	near(hero.get_floor_angle(), deg_to_rad(50))


func test_leaving_a_platform():
	ground().constant_linear_velocity = Vector3(2, 0, 0)
	for rule in [CharacterBody3D.PLATFORM_ON_LEAVE_ADD_VELOCITY, CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING]:
		var hero = made(hero_at(Vector3.ZERO), {platform_on_leave = rule})
		await slide(hero, Vector3.ZERO, 3)
		hero.velocity.y = 5
		await ticks(1, hero.move_and_slide)
		near(hero.velocity, Vector3(2 if rule == 0 else 0, 5, 0))
		hero.free()


func test_apply_floor_snap():
	ground()
	var hero = hero_at(Vector3(0, 0.5, 0))
	hero.apply_floor_snap()
	near(hero.position.y, 0.5)
	hero.position.y = 0.2
	hero.apply_floor_snap()
	near(hero.position.y, SKIN)
	check(hero.is_on_floor())


func test_setting_position_and_velocity():
	ground()
	var hero = hero_at(Vector3.ZERO)
	hero.reparent(add(Node3D.new(), {position = Vector3(3, 1, 2), rotation = Vector3(0, 1, 0)}))
	await walk(hero, Vector3.RIGHT, 30)
	hero.global_position = Vector3(-20, SKIN, 5)
	await walk(hero, Vector3.RIGHT, 1)
	near(hero.global_position, Vector3(-19.9, SKIN, 5))
	hero.teleport(Vector3(7, SKIN, 7))
	equal(hero.velocity, Vector3.ZERO)
	near(hero.global_position, Vector3(7, SKIN, 7))
	hero.velocity.y = 12
	await walk(hero, Vector3.ZERO, 30)
	near(hero.global_position.y, 12.0 * 12 / 48 + SKIN)


func test_any_up():
	box(Vector3(1, 20, 20), Vector3(-0.5, 0, 0))
	var hero = made(hero_at(Vector3(2, 0, 0)), {up_direction = Vector3.RIGHT, rotation = Vector3(0, 0, -PI / 2)})
	await walk(hero, Vector3.ZERO, 40)
	near(hero.position, Vector3(SKIN, 0, 0))
	near(hero.get_floor_normal(), Vector3.RIGHT)


func test_floating():
	ground()
	var hero = made(hero_at(Vector3.UP), {motion_mode = CharacterBody3D.MOTION_MODE_FLOATING})
	await walk(hero, Vector3.ZERO, 10)
	near(hero.position.y, 1.0)
	hero.velocity = Vector3(2, -6, 0)
	while not hero.move_and_slide():
		await ticks(1)
	check(hero.is_on_wall_only())
	near(hero.velocity, Vector3(2, 0, 0))


func test_its_shape_may_change():
	ground()
	var hero = solid(CapsuleShape3D.new(), Vector3(0, 2, 0), AmbleCharacter3D.new())
	var shape = hero.get_child(0)
	await walk(hero, Vector3.ZERO, 40)
	near(hero.position.y, 1 + SKIN)
	shape.shape.height = 1.2
	await walk(hero, Vector3.ZERO, 40)
	near(hero.position.y, 0.6 + SKIN)
	add(CollisionShape3D.new(), {shape = BoxShape3D.new()}, hero)
	shape.disabled = true
	await walk(hero, Vector3.ZERO, 40)
	near(hero.position.y, 0.5 + SKIN)
	hero.get_child(1).free()
	await walk(hero, Vector3.ZERO, 40)
	check(hero.position.y < -2)


func test_godot_sees_it():
	ground()
	var area = box(Vector3.ONE, Vector3(3, 1, 0), made(Area3D.new(), {collision_mask = 2}))
	var entries = record(area.body_entered)
	var hero = made(hero_at(Vector3.ZERO), {collision_layer = 3})
	await walk(hero, Vector3.RIGHT, 50)
	await walk(hero, Vector3.ZERO, 20)
	equal(entries, [[hero]])
	for crouching in [true, false]:
		hero.input_crouch = crouching
		await walk(hero, Vector3.ZERO, 3)
		near(ray(hero.position + Vector3.UP * 5, hero.position).y, (1.0 if crouching else 1.8) + SKIN)
	var other = hero_at(Vector3(0, SKIN, 0), CharacterBody3D.new())
	await slide(other, Vector3.RIGHT * 5, 90)
	near(other.position.x, hero.position.x - 0.6, 0.02)


func test_characters_block_each_other():
	ground()
	var idle = hero_at(Vector3(9, SKIN, 0))
	var hero = hero_at(Vector3.ZERO)
	await walk(hero, Vector3.ZERO, 2)
	idle.position.x = 2
	await walk(hero, Vector3.RIGHT, 40)
	near(hero.position.x, 2 - 0.6 - SKIN, 0.005)
	equal(hero.get_last_slide_collision().get_collider(), idle)
	idle.add_collision_exception_with(hero)
	await walk(hero, Vector3.RIGHT, 40)
	check(hero.position.x > 3)


func test_a_handler_may_free_anything():
	var floor_body = ground()
	var hero = hero_at(Vector3.UP)
	var landings = record(hero.landed)
	hero.contact_began.connect(func(node): node.free(); remove_child(hero); hero.queue_free())
	while is_instance_valid(hero):
		hero.walk(Vector3.ZERO)
		await ticks(1)
	check(not is_instance_valid(floor_body))
	equal(landings.size(), 1)


func test_contacts_begin_and_end():
	var floor_body = ground()
	var hero = hero_at(Vector3.ZERO)
	var began = record(hero.contact_began)
	var ended = record(hero.contact_ended)
	var jumps = record(hero.jumped)
	await walk(hero, Vector3.RIGHT, 10)
	hero.input_jump = true
	await walk(hero, Vector3.RIGHT, 10)
	equal([began, ended, jumps], [[[floor_body]], [[floor_body]], [[]]])


func test_rollback_within_a_frame_and_into_a_new_node():
	ground().name = "Ground"
	box(Vector3(2, 0.25, 9), Vector3(4, 0.125, 0))
	var hero = made(hero_at(Vector3.ZERO), {name = "Hero"})
	await walk(hero, Vector3.RIGHT, 20)
	var saved = hero.save_state()
	var start = hero.position
	var ends = []
	for run in 3:
		if run == 2:
			hero.free()
			hero = hero_at(Vector3.ONE)
		check(hero.restore_state(saved))
		equal(hero.position, start)
		check(hero.is_on_floor())
		for tick in 50:
			hero.input_jump = tick == 30
			hero.walk(Vector3(1, 0, 0.3))
		ends.append([hero.position, hero.velocity, hero.get_state_hash()])
	equal(ends[1], ends[0])
	equal(ends[2], ends[0])


func test_bad_input_is_refused_and_changes_nothing():
	ground()
	var hero = hero_at(Vector3.ZERO)
	await walk(hero, Vector3.ZERO, 3)
	var before = hero.get_state_hash()
	refuses("wish", hero.walk.bind(Vector3(NAN, 0, 0)))
	refuses("dt", hero.walk.bind(Vector3.RIGHT, -1))
	refuses("position", hero.teleport.bind(Vector3.INF))
	refuses("data", hero.restore_state.bind(hero.save_state().slice(0, 40)))
	refuses("data", hero.restore_state.bind(PackedByteArray()))
	refuses("units_per_metre", hero.set_units_per_metre.bind(-1))
	equal(hero.get_state_hash(), before)
	remove_child(hero)
	refuses("inside the tree", hero.move_and_slide)
	hero.free()


func test_stopped_time_and_moves_outside_the_physics_frame():
	ground()
	var hero = hero_at(Vector3.ZERO)
	Engine.time_scale = 0
	await walk(hero, Vector3.RIGHT, 3)
	var start = hero.position
	await slide(hero, Vector3.RIGHT, 3)
	near(hero.position.x, start.x)
	Engine.time_scale = 1
	await ticks(2)
	await get_tree().process_frame
	hero.velocity = Vector3.RIGHT * 6
	hero.move_and_slide()
	near(hero.position.x - start.x, 0.1)
