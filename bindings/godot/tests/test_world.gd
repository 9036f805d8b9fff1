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


func top(world, filter = null):
	return world.raycast([0.25, 9, 0.5], [0, -20, 0], filter).point.y


func test_callbacks_make_shapes():
	var world = AmbleWorld.new()
	var ball = func(x, y, z): return sqrt((x - 0.25) ** 2 + y * y + (z - 0.5) ** 2) - 2
	var field = world.collider_create({shape = world.shape_sdf({distance = ball, bounds = [[-3, -3, -3], [3, 3, 3]]})})
	near(top(world), 2.0, 1e-6)
	world.collider_destroy(field)

	var cells = {Vector3i(0, 2, 0): 7}
	var read = func(cell): return cells.get(cell)
	var grid = world.shape_voxels({read = read, min = Vector3i.ZERO, max = Vector3i(4, 4, 4)})
	world.collider_create({shape = grid})
	equal(top(world), 3.0)
	cells[Vector3i(0, 4, 0)] = 8
	world.voxels_changed(grid, Vector3i(0, 4, 0), Vector3i(0, 4, 0))
	equal(top(world), 5.0)
	equal(top(world, {role_of = func(_grid, material, role): return AmbleWorld.ROLE_PASSABLE if material == 8 else role}), 3.0)
	cells[Vector3i(9, 9, 9)] = "stone"
	grid = world.shape_voxels({read = read, min = Vector3i(9, 9, 9), max = Vector3i(9, 9, 9)})
	refuses("read must be a whole number", world.voxels_get.bind(grid, Vector3i(9, 9, 9)))
	refuses("read must be a Callable", world.shape_voxels.bind({read = 3}))
	grid = world.shape_voxels({read = func(): return 1, min = Vector3i.ZERO, max = Vector3i.ZERO})
	refuses("read must take 1 argument", world.voxels_get.bind(grid, Vector3i.ZERO))


class Host:
	var height = 1
	var last_sink

	func gather(_box, sink):
		last_sink = sink
		sink.body({id = 5, pose = {position = {y = height}}})
		sink.triangle(0, [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(0, 0, 9)], 3)
		sink.convex({id = 1, kind = AmbleWorld.CONVEX_HULL, points = [[4, 0, 0], [5, 2, -1], [5, 2, 1], [7, 2, 0]]})


func test_a_source_is_kept_until_it_is_removed():
	var world = AmbleWorld.new()
	var host = Host.new()
	var source = world.source_create(host)
	equal(top(world), 1.0)
	host.height = 2
	world.source_changed(source, [[-9, -9, -9], [9, 9, 9]])
	var hit = world.raycast([5.5, 9, 0], [0, -20, 0])
	near(hit.point.y, 4.0, 1e-9)
	equal(hit.surface.owner.body, 5)
	refuses("only during the callback", host.last_sink.body.bind({id = 1}))
	refuses("corners must be three", host.last_sink.triangle.bind(0, [Vector3.ZERO], 0))
	check(host.get_reference_count() > 1)
	world.collider_destroy(source)
	equal(host.get_reference_count(), 1)


func test_a_character_keeps_its_filter():
	var world = AmbleWorld.new()
	slab(world, 0, {user = 1})
	slab(world, -3)
	var hero = world.character_create({position = Vector3.UP, filter = {accept = func(other): return other.user != 1}})
	world.character_set_filter(hero, world.character_get(hero).filter)
	near(world.move(hero, Vector3.DOWN * 9, 0.1).position.y, -2.99, 1e-9)
	var meddle = func(_owner):
		refuses("inside a callback", world.advance.bind(1))
		refuses("during one of its calls", world.destroy)
		return true
	world.character_set_filter(hero, {accept = meddle})
	check(world.move(hero, Vector3.DOWN, 0.1).grounded)
	world.destroy()
	refuses("has been destroyed", world.hash)


func test_baked_shapes_come_from_threads_and_bytes():
	var thread = Thread.new()
	thread.start(func(): return AmbleBaked.mesh({vertices = PackedVector3Array([Vector3(-9, 2, -9), Vector3(9, 2, -9), Vector3(0, 2, 9)])}))
	var baked = AmbleBaked.load(thread.wait_to_finish().save())
	var world = AmbleWorld.new()
	world.collider_create({shape = world.shape_baked(baked)})
	equal(top(world), 2.0)
	refuses("no world has taken", world.shape_baked.bind(baked))
	refuses("load", func(): AmbleBaked.load(PackedByteArray([1, 2, 3])))

	var flat = AmbleWorld.new_2d()
	flat.collider_create_2d({shape = flat.shape_baked(AmbleBaked.chain_2d({points = [[-4, 1], [4, 3]]}))})
	near(flat.raycast_2d([0, 9], [0, -20]).point.y, 2.0, 1e-9)


func test_drawings_fit_godots_calls():
	var world = AmbleWorld.new()
	slab(world, 0)
	var drawing = world.draw_world([[-9, -9, -9], [9, 9, 9]])
	check(drawing.points is PackedVector3Array and Vector3(5, -1, -5) in drawing.points)
	equal([drawing.points.size(), drawing.colors.size(), drawing.colors[0].a], [24, 24, 1.0])
	equal(world.draw_character(world.character_create({}), {floor_range = 1}).labels.size(), 1)

	box(Vector2(400, 20), Vector2(0, 50))
	var hero = hero_2d_at(Vector2.ZERO)
	drawing = hero.get_debug_drawing(300)
	check(Vector2(200, 40) in drawing.points and not Vector2(200, 40) in hero.get_debug_drawing().points)
	equal(drawing.points.size(), 2 * drawing.colors.size())
