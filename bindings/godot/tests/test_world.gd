## AmbleWorld, the generated layer.
extends "suite.gd"


func slab(world, height, more = {}):
	return world.collider_create({shape = world.shape_box([5, 0.5, 5]), pose = {position = {y = height - 0.5}}}.merged(more))


func test_queries_and_filters():
	var world := AmbleWorld.new()
	var slabs = range(100).map(func(i): return slab(world, -2 * i, {user = i}))
	var hits = world.cast_all(AmbleWorld.volume_point(Vector3.UP), [0, -500, 0])
	equal(hits.map(func(hit): return hit.surface.owner.user), range(100))
	equal(world.raycast(Vector3.UP, Vector3.DOWN * 9, {ignore = [slabs[0]]}).point, {"x": 0.0, "y": -2.0, "z": 0.0})
	equal(world.overlaps(AmbleWorld.volume_sphere(Vector3.ZERO, 1)), true)
	equal(AmbleWorld.capsule_segment([Vector3.UP, 1, 4], Vector3.ZERO).map(func(end): return end.y), [-1.0, 1.0])


func test_reports_saves_and_states():
	var world = AmbleWorld.new()
	slab(world, 0)
	var hero = world.character_create({position = Vector3.UP, settings = made(AmbleSettings.new(), {mass = 5})})
	var saved = world.save()
	var state = world.character_get_state(hero)
	var move = world.move(hero, Vector3.DOWN * 2, 0.1)
	near(move.position.y, 0.01, 1e-12)
	equal(world.character_get(hero).settings.mass, 5.0)
	equal(move.contacts.map(func(contact): return contact.kind), [AmbleWorld.CONTACT_GROUND])
	var after = world.character_get_state(hero)
	equal(AmbleWorld.state_unpack(AmbleWorld.state_pack(after, state), state), after)
	equal(world.restore(saved), true)
	equal(world.character_get_state(hero), state)


func test_arrays_of_shapes():
	var world = AmbleWorld.new()
	var grid = world.shape_voxels({})
	world.voxels_write(grid, Vector3i(-1, 0, 0), Vector3i(0, 0, 1), PackedInt32Array([1, 2, 3, 4]))
	equal(world.voxels_get(grid, Vector3i(-1, 0, 1)), 3)
	world.collider_create({shape = world.shape_heightfield({heights = [0, 2, 0, 2], columns = 2, rows = 2})})
	near(world.raycast([0.25, 5, 0.5], [0, -9, 0]).point.y, 0.5, 1e-12)

	var flat = AmbleWorld.new_2d()
	flat.collider_create_2d({shape = flat.shape_polygon_2d(PackedVector2Array([Vector2(-4, 0), Vector2(4, 0), Vector2(0, -1)]))})
	var move = flat.move_2d(flat.character_create_2d({position = Vector2(0, 1)}), Vector2(0, -2), 0.1)
	equal(move.contacts[0].normal, {"x": 0.0, "y": 1.0})


func test_bad_input_names_its_cause():
	var world = AmbleWorld.new()
	var grid = world.shape_voxels({})
	refuses("radius", world.shape_sphere.bind(-1))
	refuses("radius must be a number", world.shape_sphere.bind("big"))
	refuses("only fields of amble_collider_def", world.collider_create.bind({shap = grid}))
	refuses("only fields of amble_vec3", world.shape_box.bind(3))
	refuses("material must be a whole number", world.voxels_set.bind(grid, Vector3i.ZERO, 70000))
	refuses("one item a cell", world.voxels_write.bind(grid, Vector3i.ZERO, Vector3i.ONE, [1]))
	refuses("heights", world.shape_heightfield.bind({heights = [0, 1], columns = 2, rows = 2}))
	refuses("amble2_world_create", world.shape_circle_2d.bind(1))
	refuses("def", func(): equal(world.collider_create(null), null))


func test_a_struct_that_a_call_changes_comes_back():
	var correction = AmbleWorld.correction_add({}, Vector3.RIGHT, Vector3.ZERO)
	equal(correction.offset.x, 1.0)
	equal(AmbleWorld.correction_advance(correction, 1).offset.x, 0.0)
	check(not ClassDB.class_has_method("AmbleWorld", "tick_steer"))
