## Rigid bodies.
extends "suite.gd"


func crate(mass, at):
	return box(Vector3.ONE, at, made(RigidBody3D.new(), {mass = mass}))


func test_crates_give_way_by_their_mass():
	ground()
	var reached = []
	for mass in [1, 20, 400, 50000]:
		var load_body = crate(mass, Vector3(1.5, 0.5, 0))
		var hero = hero_at(Vector3.ZERO)
		var fastest = 0.0
		for tick in 60:
			await slide(hero, Vector3(3, 0, 0), 1)
			fastest = maxf(fastest, load_body.linear_velocity.length())
		check(fastest < 4, "%s kg flew off at %s" % [mass, fastest])
		reached.append(load_body.position.x - 1.5)
		load_body.free()
		hero.free()
	check(reached[0] > 1.5 and reached[1] > 1.5 and reached[2] < reached[1] and reached[3] < 0.02, str(reached))


func test_a_crate_against_a_wall_stops_it():
	ground()
	box(Vector3(0.2, 4, 8), Vector3(3.1, 2, 0))
	for mass in [1, 50]:
		var load_body = crate(mass, Vector3(1.5, 0.5, 0))
		var hero = hero_at(Vector3.ZERO)
		await walk(hero, Vector3.RIGHT, 60)
		for tick in 60:
			await walk(hero, Vector3.RIGHT, 1)
			near(hero.get_position_delta(), Vector3.ZERO, 0.005)
		near(load_body.position, Vector3(2.5, 0.5, 0), 0.05)
		near(hero.position.x, 2 - 0.3 - SKIN, 0.05)
		load_body.free()
		hero.free()


func test_a_frozen_body_is_a_wall():
	ground()
	crate(1, Vector3(1.5, 0.5, 0)).freeze = true
	var hero = hero_at(Vector3.ZERO)
	await walk(hero, Vector3.RIGHT, 40)
	near(hero.position.x, 1 - 0.3 - SKIN)


func test_standing_on_a_light_crate():
	ground()
	var load_body = crate(1, Vector3(0, 0.5, 0))
	var hero = hero_at(Vector3(0.2, 1.5, 0.1))
	await walk(hero, Vector3.ZERO, 180)
	near(load_body.position, Vector3(0, 0.5, 0), 0.03)
	near(hero.position, Vector3(0.2, 1, 0.1), 0.03)


func test_its_weight_tips_a_seesaw():
	ground()
	var plank = box(Vector3(6, 0.2, 2), Vector3(0, 0.6, 0), made(RigidBody3D.new(), {mass = 30}))
	add(HingeJoint3D.new(), {position = plank.position, node_a = plank.get_path()})
	var hero = hero_at(Vector3(2, 0.8, 0))
	await walk(hero, Vector3.ZERO, 120)
	near(plank.rotation.z, -asin(0.5 / 3), 0.03)
	equal(hero.get_floor_node(), plank)


func test_a_character_body_does_not_shove_it():
	ground()
	var hero = hero_at(Vector3(0, SKIN, 0))
	var other = hero_at(Vector3(-2, SKIN, 0), CharacterBody3D.new())
	for tick in 120:
		await slide(other, Vector3.RIGHT * 3, 1)
		hero.walk(Vector3.ZERO)
	near(hero.position, Vector3(0, SKIN, 0), 0.01)


func test_riding_a_rigid_body():
	var raft = box(Vector3(4, 1, 4), Vector3(0, -0.5, 0), RigidBody3D.new())
	made(raft, {gravity_scale = 0, linear_damp_mode = 1, lock_rotation = true, axis_lock_linear_y = true})
	var hero = hero_at(Vector3(0, SKIN, 0))
	await walk(hero, Vector3.ZERO, 60)
	raft.linear_velocity.x = 3
	await walk(hero, Vector3.ZERO, 60)
	near(hero.position.x, raft.position.x)
	near(hero.position.x, 3.0, 0.1)


func test_it_does_not_shove_a_character_body():
	ground()
	var other = hero_at(Vector3(0, SKIN, 0), CharacterBody3D.new())
	var hero = hero_at(Vector3(-2, SKIN, 0))
	for tick in 120:
		await slide(other, Vector3.ZERO, 1)
		hero.walk(Vector3.RIGHT)
	near(other.position, Vector3(0, SKIN, 0), 0.01)
