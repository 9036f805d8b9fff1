## Nodes that move, change, come and go.
extends "suite.gd"


## Enough bodies that none is found by luck, and time for them all to fall asleep.
func clutter(hero):
	for i in 400:
		box(Vector3.ONE, Vector3(i * 2, 50, 0))
	await walk(hero, Vector3.ZERO, 40)


func test_walls_come_and_go():
	ground()
	var hero = hero_at(Vector3.ZERO)
	await clutter(hero)
	var wall = box(Vector3(1, 4, 4), Vector3(2.5, 2, 0))
	await walk(hero, Vector3.RIGHT, 40)
	near(hero.position.x, 2 - 0.3 - SKIN)
	wall.queue_free()
	await walk(hero, Vector3.RIGHT, 40)
	check(hero.position.x > 4)


func test_a_distant_body_or_shape_is_moved_close():
	ground()
	var hero = hero_at(Vector3.ZERO)
	var first = box(Vector3(1, 4, 4), Vector3(500, 2, 0))
	var second = box(Vector3(1, 4, 4), Vector3(-500, 2, 0))
	await clutter(hero)
	first.position.x = 1.5
	second.get_child(0).position.x = 498.5
	await walk(hero, Vector3.RIGHT, 30)
	near(hero.position.x, 1 - 0.3 - SKIN)
	await walk(hero, Vector3.LEFT, 40)
	near(hero.position.x, -1 + 0.3 + SKIN)
	equal(first.get_child(0).get_child_count(), 0)


func test_a_distant_shape_grows_or_is_replaced():
	ground()
	var hero = hero_at(Vector3.ZERO)
	var wall = box(Vector3(1, 4, 4), Vector3(21, 2, 0))
	await clutter(hero)
	wall.get_child(0).shape.size.x = 38
	await walk(hero, Vector3.RIGHT, 40)
	near(hero.position.x, 2 - 0.3 - SKIN)
	wall.get_child(0).shape = BoxShape3D.new()
	await walk(hero, Vector3.ZERO, 40)
	wall.get_child(0).shape = made(BoxShape3D.new(), {size = Vector3(36, 4, 4)})
	hero.refresh_collision(wall)
	await walk(hero, Vector3.RIGHT, 40)
	near(hero.position.x, 3 - 0.3 - SKIN)


func test_each_way_of_opening_a_door():
	ground()
	var hero = hero_at(Vector3.ZERO)
	var door = box(Vector3(0.2, 4, 4), Vector3(1.1, 2, 0))
	await clutter(hero)
	for toggle in [
		func(open): door.get_child(0).disabled = open,
		func(open): door.collision_layer = 2 if open else 1,
		func(open): door.process_mode = PROCESS_MODE_DISABLED if open else PROCESS_MODE_INHERIT,
		func(open): door.call("add_collision_exception_with" if open else "remove_collision_exception_with", hero),
		func(open): hero.call("add_collision_exception_with" if open else "remove_collision_exception_with", door),
		func(open): call("remove_child" if open else "add_child", door),
	]:
		for open in [true, false]:
			hero.teleport(Vector3.ZERO)
			toggle.call(open)
			await walk(hero, Vector3.RIGHT, 35)
			equal(hero.position.x > 1.5, open)


func test_masks():
	ground().collision_layer = 1 << 31
	var hero = hero_at(Vector3.ZERO)
	hero.set_collision_mask_value(32, true)
	await walk(hero, Vector3.ZERO, 5)
	check(hero.is_on_floor())
	hero.collision_mask = 1
	await walk(hero, Vector3.ZERO, 20)
	check(hero.position.y < -1)


func test_exception_for_a_body_that_is_freed():
	ground()
	var hero = hero_at(Vector3.ZERO)
	var bullet = box(Vector3.ONE, Vector3.UP)
	hero.add_collision_exception_with(bullet)
	bullet.free()
	await walk(hero, Vector3.ZERO, 3)
	equal(hero.get_collision_exceptions(), [])


func test_riding_a_platform():
	for synced in [true, false]:
		var lift = box(Vector3(4, 1, 4), Vector3(0, -0.5, 0), made(AnimatableBody3D.new(), {sync_to_physics = synced}))
		var hero = hero_at(Vector3(1, 0, 0))
		await walk(hero, Vector3.ZERO, 50)
		for tick in range(1, 61):
			await ticks(1)
			lift.transform = Transform3D(Basis(Vector3.UP, tick * 0.02), Vector3(tick * 0.05, tick * -0.1 - 0.5, 0))
			hero.walk(Vector3.ZERO)
			near(lift.to_local(hero.position), Vector3(1, 0.5 + SKIN, 0))
		near(hero.get_platform_velocity().y, -6.0)
		near(hero.get_platform_angular_velocity(), Vector3(0, 1.2, 0))
		equal(hero.get_floor_node(), lift)
		lift.free()
		hero.free()


func test_a_platform_that_wraps_round_hits_nobody():
	ground()
	var hero = hero_at(Vector3.ZERO)
	var car = box(Vector3(2, 2, 2), Vector3(20, 1, 0), AnimatableBody3D.new())
	await walk(hero, Vector3.ZERO, 5)
	car.position.x = -20
	await walk(hero, Vector3.ZERO, 5)
	near(hero.position.x, 0.0)


func test_a_press_pushes_and_crushes():
	ground()
	box(Vector3(1, 4, 4), Vector3(-1.5, 2, 0))
	var press = box(Vector3(1, 4, 4), Vector3(1.5, 2, 0), AnimatableBody3D.new())
	var hero = hero_at(Vector3.ZERO)
	var crushes = record(hero.crushed)
	for tick in 33:
		press.position.x -= 0.05
		await walk(hero, Vector3.ZERO, 1)
	equal(crushes.size(), 1)
	near(hero.position.x, -0.7, 0.02)


func test_conveyors():
	var belt = ground()
	belt.constant_linear_velocity = Vector3(2, 0, 0)
	var hero = hero_at(Vector3(0, SKIN, 0))
	await walk(hero, Vector3.ZERO, 5)
	near(hero.get_real_velocity(), Vector3(2, 0, 0))
	made(belt, {constant_linear_velocity = Vector3.ZERO, constant_angular_velocity = Vector3.UP})
	hero.position = Vector3(3, SKIN, 0)
	await walk(hero, Vector3.ZERO, 94)
	near(hero.position, Vector3(0, 0, -3), 0.15)


func test_water_and_ladders():
	ground()
	var pool = box(Vector3(4, 4, 4), Vector3(0, 2, 0), Area3D.new())
	var hero = hero_at(Vector3.ZERO)
	var splashes = record(hero.entered_water)
	await walk(hero, Vector3.ZERO, 10)
	check(hero.is_on_floor())
	pool.add_to_group("amble_water")
	await walk(hero, Vector3.ZERO, 400)
	check(hero.is_swimming())
	near(hero.get_submersion(), 24.0 / 32, 0.01)
	equal(splashes.size(), 1)
	pool.collision_mask = 2
	await walk(hero, Vector3.ZERO, 1)
	check(not hero.is_swimming())

	box(Vector3(4, 3, 4), Vector3(12, 1.5, 0))
	box(Vector3(0.2, 3, 1), Vector3(9.9, 1.5, 0), Area3D.new()).add_to_group("amble_ladder")
	hero.teleport(Vector3(9, 0, 0))
	await walk(hero, Vector3.RIGHT, 40)
	check(hero.is_climbing())
	await walk(hero, Vector3.RIGHT, 60)
	near(hero.position.y, 3 + SKIN)


func test_one_way_floor():
	ground()
	box(Vector3(4, 0.1, 4), Vector3(0, 0.95, 0)).add_to_group("amble_one_way")
	var hero = hero_at(Vector3.ZERO)
	hero.input_jump = true
	await walk(hero, Vector3.ZERO, 5)
	hero.input_jump = false
	await walk(hero, Vector3.ZERO, 60)
	near(hero.position.y, 1 + SKIN)


func test_each_viewport_has_its_own_world():
	ground()
	var view = add(SubViewport.new(), {own_world_3d = true})
	var here = hero_at(Vector3.ZERO)
	var there = hero_at(Vector3.ZERO)
	there.reparent(view)
	await ticks(20, func(): here.walk(Vector3.ZERO); there.walk(Vector3.ZERO))
	near(here.position, Vector3(0, SKIN, 0))
	check(there.position.y < -1)


func test_changing_scenes_leaks_nothing():
	var counts = []
	for visit in 3:
		get_tree().change_scene_to_file("res://level.tscn")
		await ticks(20)
		check(get_tree().current_scene.get_node("Player").is_on_floor())
		get_tree().unload_current_scene()
		await ticks(2)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	equal(counts[2], counts[1])
	equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), 0.0)
