## The walker's further moves reach the node.
extends "suite.gd"


func standing(settings = {}):
	var hero = made(hero_at(Vector3(0, SKIN, 0)), {settings = made(AmbleSettings.new(), settings)})
	hero.walk(Vector3.ZERO)
	return hero


func test_sprint_dash_and_facing():
	ground()
	var hero = standing({dash_speed = 20})
	near(hero.get_facing(), Vector3.FORWARD)
	hero.input_sprint = true
	await walk(hero, Vector3.RIGHT, 30)
	near(hero.velocity, Vector3(9, 0, 0))
	near(hero.get_facing(), Vector3.RIGHT)
	hero.set_facing(Vector3.BACK)
	hero.input_dash = true
	await walk(hero, Vector3.ZERO, 2)
	check(hero.is_dashing())
	near(hero.velocity, Vector3(0, 0, 20))


func test_launch():
	ground()
	var hero = standing()
	hero.launch(Vector3(4, 12, 0))
	near(hero.velocity, Vector3(4, 12, 0))
	await walk(hero, Vector3.ZERO, 30)
	near(hero.position, Vector3(2, 3 + SKIN, 0))


func test_root_motion():
	ground()
	var hero = standing()
	hero.input_root_motion = Vector3(0, 0, 0.05)
	await walk(hero, Vector3.RIGHT, 20)
	near(hero.position, Vector3(0, SKIN, 1))


func test_wall_slide_and_mantle():
	ground()
	box(Vector3(4, 6, 4), Vector3(2.32, 3, 0))
	var hero = standing({wall_slide_speed = 2, mantle_height = 1})
	hero.teleport(Vector3(0, 4, 0))
	await walk(hero, Vector3.RIGHT, 30)
	check(hero.is_wall_sliding())
	near(hero.velocity.y, -2.0)
	hero.teleport(Vector3(0, 5.4, 0))
	await walk(hero, Vector3.RIGHT, 8)
	check(hero.is_mantling())
	await walk(hero, Vector3.RIGHT, 25)
	near(hero.position.y, 6 + SKIN)


func test_surfaces():
	var floor_body = ground()
	floor_body.set_meta("amble_friction", 0.1)
	var hero = standing()
	await walk(hero, Vector3.RIGHT, 30)
	near(hero.velocity.x, 2.0)
	floor_body.remove_meta("amble_friction")
	floor_body.set_meta("amble_speed", 0.5)
	await walk(hero, Vector3.RIGHT, 30)
	near(hero.velocity.x, 3.0)


func test_a_model_is_smoothed_over_a_step():
	ground()
	box(Vector3(9, 0.25, 4), Vector3(5, 0.125, 0))
	var hero = standing({eye_smoothing = 0.3})
	while hero.position.y < 0.25:
		await walk(hero, Vector3.RIGHT, 1)
	check(hero.get_smooth_position().y < hero.position.y - 0.05)
	await walk(hero, Vector3.ZERO, 60)
	near(hero.get_smooth_position(), hero.position)


func test_presets():
	check(AmbleSettings.action().air_jumps > 0 and AmbleSettings.platformer().wall_jump_speed > 0)


func test_riding_another_character():
	ground()
	var carrier = standing()
	var rider = hero_at(Vector3(0, 2, 0))
	await ticks(30, func(): rider.walk(Vector3.ZERO); carrier.walk(Vector3.ZERO))
	equal(rider.get_floor_node(), carrier)
	for order in [[rider, carrier], [carrier, rider]]:
		for tick in 20:
			await ticks(1)
			for each in order:
				each.walk(Vector3.RIGHT if each == carrier else Vector3.ZERO)
			near(rider.position - carrier.position, Vector3(0, 1.8 + SKIN, 0), 0.002)
	check(carrier.position.x > 3)
	carrier.free()
	await walk(rider, Vector3.ZERO, 1)
	check(not rider.is_on_floor())


func test_shoving_a_character_that_does_not_move_itself():
	ground()
	var idle = standing({pushable = true})
	var hero = hero_at(Vector3(-1, SKIN, 0))
	await walk(hero, Vector3.RIGHT, 60)
	check(idle.position.x > 1)
	near(idle.position.x - hero.position.x, 0.6 + SKIN, 0.002)
