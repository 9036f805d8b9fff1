extends "suite.gd"


func test_inspector_has_ranges_and_choices():
	var properties = {}
	for property in AmbleSettings.new().get_property_list():
		properties[property.name] = property
	equal(properties.walk_speed.hint, PROPERTY_HINT_RANGE)
	equal(Array(properties.walk_speed.hint_string.split_floats(",")).slice(0, 3), [0.0, 40.0, 0.001])
	equal(properties.when_stuck.hint_string, "push_out,hold,ghost")
	equal(properties.ledge_guard.type, TYPE_BOOL)
	check(properties.Jumping.usage & PROPERTY_USAGE_GROUP)
	check(not "radius" in properties)


func test_saved_and_loaded():
	var settings = made(AmbleSettings.blocky(), {walk_speed = 2.5, max_slides = 7, ledge_guard = true})
	equal(ResourceSaver.save(settings, "user://settings.tres"), OK)
	check(not "gravity" in FileAccess.get_file_as_string("user://settings.tres"))
	var loaded = load("user://settings.tres").duplicate()
	equal([loaded.walk_speed, loaded.max_slides, loaded.ledge_guard], [2.5, 7, true])
	equal(loaded.when_stuck, AmbleSettings.WHEN_STUCK_GHOST)


func test_a_bad_value_is_refused():
	var settings = AmbleSettings.new()
	refuses("gravity", settings.set_gravity.bind(-1))
	refuses("solver", settings.set_solver.bind(9))
	equal([settings.gravity, settings.solver], [24.0, 0])


func test_changes_take_effect_at_once():
	ground()
	var hero: AmbleCharacter3D = hero_at(Vector3.ZERO)
	hero.settings = AmbleSettings.new()
	for speed in [2.0, 9.0]:
		hero.settings.walk_speed = speed
		await walk(hero, Vector3.RIGHT, 30)
		near(hero.velocity.x, speed)
	var held = weakref(hero.settings)
	hero.settings = null
	equal(held.get_ref(), null)
	await walk(hero, Vector3.RIGHT, 30)
	near(hero.velocity.x, 6.0)
