## Moves that are written in GDScript.
extends "suite.gd"

const WallRun = preload("res://wall_run.gd")


class Scripted:
	extends AmbleMove
	var before
	var behind

	func _init(plan = Callable(), after = Callable()):
		before = plan
		behind = after

	func _plan(tick: AmbleTick) -> bool:
		return before and before.call(tick) == true

	func _after(tick: AmbleTick) -> void:
		if behind:
			behind.call(tick)


func test_a_wall_run_rolls_back():
	ground()
	box(Vector3(80, 9, 2), Vector3(0, 4, 1.4))
	var hero = hero_at(Vector3.ZERO)
	hero.moves.append(WallRun.new())
	await walk(hero, Vector3.RIGHT, 20)
	hero.input_jump = true
	await walk(hero, Vector3.RIGHT, 30)
	hero.input_jump = false
	var start = hero.position
	var saved = hero.save_state()
	var used = hero.get_move_data()[0]
	check(start.y > 1.5 and used > 0)
	var hashes = []
	for attempt in 2:
		check(hero.restore_state(saved))
		equal(hero.get_move_data()[0], used)
		for tick in 60:
			hero.walk(Vector3.RIGHT)
		near(hero.position, start + Vector3.RIGHT * 8)
		near(hero.get_move_data()[0], used + 1, 1e-6)
		for tick in 60:
			hero.walk(Vector3.RIGHT)
		check(hero.is_on_floor())
		hashes.append(hero.get_state_hash())
	equal(hashes[0], hashes[1])


func test_a_mode_in_2d_skips_later_moves():
	var hero = hero_2d_at(Vector2.ZERO)
	var seen = []
	var jet = func(tick):
		tick.travel = Vector3(tick.input.axes[0], tick.input.axes[1], 0) * tick.dt
		return tick.input.buttons == 4
	hero.moves = [null, Scripted.new(jet), Scripted.new(func(_tick): seen.append("plan"), func(tick): seen.append(tick.pressed))]
	made(hero, {input_buttons = 4, input_axes = Vector4(60, 120, 0, 0)})
	await walk(hero, Vector2.ZERO, 2)
	near(hero.position, Vector2(2, -4))
	equal(seen, [4, 0])
	hero.moves.clear()
	await walk(hero, Vector2.ZERO, 2)
	check(hero.velocity.y > 0 and seen.size() == 2)


func test_the_tick_lends_the_walkers_rules_and_probes():
	var slab = ground()
	var hero = hero_at(Vector3(0, SKIN, 0))
	await walk(hero, Vector3.ZERO, 2)
	var plan = func(tick):
		var hit = tick.sweep(Vector3.UP, Vector3.DOWN * 3)
		near(hit.distance, 1.0)
		equal([hit.normal, hit.surface.owner.user, tick.find_ladder(Vector3.ZERO, false)], [Vector3.UP, slab, {}])
		near(tick.position(), hero.position)
		check(tick.crouch(true) and tick.height == tick.settings.crouch_height and tick.state.is_read_only())
		tick.state = {dash_cooldown = 3}
		check(tick.state.dash_cooldown == 3 and tick.state.flags & AmbleWorld.STATE_CROUCHING)
		tick.jump(6)
		tick.gravity = 0
		tick.velocity.x = 3
		tick.travel = tick.velocity * tick.dt
		return true
	hero.moves = [Scripted.new(plan)]
	hero.walk(Vector3.ZERO, 0.05)
	near(hero.position, Vector3(0.15, 0.3 + SKIN, 0))


func test_mistakes_name_their_cause():
	var hero = hero_at(Vector3.ZERO)
	var kept = []
	var with_move = func(plan):
		hero.moves = [Scripted.new(plan)]
		hero.walk(Vector3.ZERO, 0.01)
	refuses("velocity", with_move.bind(func(tick): tick.velocity.x = NAN))
	equal(hero.position, Vector3.ZERO)
	refuses("data must be a number", with_move.bind(func(tick): tick.data[3] = "fast"))
	refuses("16 items", hero.set_move_data.bind([1]))
	refuses("must not move", with_move.bind(func(_tick): hero.walk(Vector3.ZERO)))
	refuses("class AmbleMove", hero.set.bind("moves", [self]))
	with_move.call(kept.append)
	refuses("only during the callback", kept[0].fall)
	refuses("only during the callback", kept[0].get.bind("contacts"))
	hero.set_move_data(range(16))
	equal(hero.get_move_data()[15], 15.0)


func test_a_move_may_free_nodes():
	var slab = ground()
	var hero = hero_at(Vector3(0, SKIN, 0))
	var other = hero_at(Vector3(0.61, SKIN, 0))
	await walk(other, Vector3.ZERO, 1)
	await walk(hero, Vector3.RIGHT, 9)
	var doomed = [slab, other]
	var free_one = func(_tick):
		if doomed:
			doomed.pop_back().free()
	hero.moves = [Scripted.new(free_one, free_one)]
	hero.walk(Vector3.RIGHT)
	hero.moves = []
	await walk(hero, Vector3.ZERO, 9)
	check(hero.position.y < -0.1)
	doomed.append(hero)
	hero.moves = [Scripted.new(free_one)]
	(hero as AmbleCharacter3D).walk(Vector3.ZERO, 0.01)
	equal(get_child_count(), 0)


func test_moves_are_saved_with_a_scene():
	var hero = made(AmbleCharacter3D.new(), {moves = [made(WallRun.new(), {speed = 3})]})
	var scene = PackedScene.new()
	scene.pack(hero)
	ResourceSaver.save(scene, "res://runner.tscn")
	var copy = ResourceLoader.load("res://runner.tscn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	equal(copy.moves.map(func(move): return move.speed), [3.0])
	hero.free()
	copy.free()


func test_moves_of_a_world_run_on_threads_and_are_let_go():
	var hashes = []
	for threaded in [false, true]:
		var world = AmbleWorld.new()
		var glide = Scripted.new(func(tick): tick.max_fall_speed = 2)
		var commands = range(200).map(func(_i): return {character = world.character_create({})})
		for command in commands:
			world.character_set_moves(command.character, [glide])
		check(world.crowd_step(commands, 0.5, threaded).all(func(result): return result.velocity.y == -2))
		hashes.append(world.hash())
		for command in commands:
			world.character_destroy(command.character)
		equal(glide.get_reference_count(), 1)
	equal(hashes[0], hashes[1])
