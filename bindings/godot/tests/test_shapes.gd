## Every kind of collision is where Godot has it.
extends "suite.gd"

const TILTED = Transform3D(Basis(Vector3(0.6, 0, 0.8), 0.3), Vector3(0.1, 0.2, -0.1))


func rain(height, spread, tolerance = 0.01):
	await ticks(3)
	var hits = 0
	for x in [-0.83, -0.31, 0.17, 0.71]:
		for z in [-0.77, -0.23, 0.37, 0.63]:
			var at = Vector3(x, 0, z) * spread
			hits += int(agrees_with_ray(at + Vector3.UP * height, at + Vector3.DOWN * height, tolerance))
	check(hits >= 4, "too few rays hit")


func hills():
	var heights = PackedFloat32Array()
	for i in 20:
		heights.append((i * 7 % 5) * 0.2)
	return made(HeightMapShape3D.new(), {map_width = 5, map_depth = 4, map_data = heights})


func test_standard_shapes():
	var prism = PrismMesh.new()
	prism.size = Vector3(3, 1, 3)
	for shape in [
		made(BoxShape3D.new(), {size = Vector3(3, 1, 2)}),
		made(SphereShape3D.new(), {radius = 1.5}),
		made(CapsuleShape3D.new(), {radius = 1.5, height = 4}),
		made(CylinderShape3D.new(), {radius = 1.6, height = 1}),
		prism.create_convex_shape(),
		prism.create_trimesh_shape(),
		hills(),
		made(WorldBoundaryShape3D.new(), {plane = Plane(Vector3(0, 0.8, 0.6), 0)}),
	]:
		shape.margin = 0.001
		for place in [Transform3D(), TILTED, TILTED.scaled_local(Vector3.ONE * 2)]:
			var body = solid(shape, place)
			await rain(8, 1)
			body.free()


## Jolt puts this one on the other side of the origin from where the editor draws it.
func test_a_boundary_off_the_origin():
	solid(made(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.UP, 0.5)}), Vector3.UP)
	near(probe(Vector3.UP * 5, Vector3.DOWN).y, 1.5)


func test_height_map_with_wide_cells_and_a_hole():
	var map = hills()
	map.map_data[7] = NAN
	solid(map, Transform3D().scaled(Vector3(2, 1, 2)))
	equal(probe(Vector3(0.1, 5, -0.9), Vector3(0.1, -5, -0.9)), null)
	near(probe(Vector3(-3.99, 5, 2.99), Vector3(-3.99, -5, 2.99)).y, map.map_data[15], 0.01)


func test_stretched_and_mirrored_shapes():
	var stretch = Transform3D().scaled(Vector3(-2, 0.5, 1))
	for shape in [SphereShape3D.new(), made(CapsuleShape3D.new(), {height = 1}), made(CylinderShape3D.new(), {height = 1})]:
		var body = solid(shape, Transform3D())
		body.set_notify_transform(false)  # Jolt would warn of the scale
		body.transform = stretch
		near(probe(Vector3(0, 5, 0), Vector3.ZERO).y, 0.25)
		near(probe(Vector3(5, 0, 0), Vector3.ZERO).x, 1.0)
		near(probe(Vector3(0, 0, 5), Vector3.ZERO).z, 0.5)
		body.free()


func test_sheared_box():
	var body = box(Vector3(2, 2, 2), Vector3.ZERO)
	body.set_notify_transform(false)
	body.basis = Basis(Vector3(1, 0.5, 0), Vector3.UP, Vector3.BACK)
	near(probe(Vector3(0.8, 5, 0), Vector3(0.8, 0, 0)).y, 1.4)


func test_collision_polygon():
	var body = add(StaticBody3D.new())
	var outline = PackedVector2Array([Vector2(-1, 0), Vector2(1, 0), Vector2(1, 2), Vector2(0, 1), Vector2(-1, 2)])
	add(CollisionPolygon3D.new(), {polygon = outline, depth = 3, margin = 0.001}, body)
	await rain(5, 1)


func test_csg_and_changes_to_it():
	var block = add(CSGBox3D.new(), {size = Vector3(4, 2, 4), use_collision = true, transform = TILTED})
	var hole = add(CSGBox3D.new(), {size = Vector3(1, 2, 5), position = Vector3.UP, operation = CSGShape3D.OPERATION_SUBTRACTION}, block)
	await rain(5, 1)
	hole.position.x = 0.6
	await rain(5, 1)
	block.use_collision = false
	await ticks(1)
	equal(probe(Vector3.UP * 5, Vector3.DOWN * 5), null)


func blocks():
	var library = MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [made(BoxShape3D.new(), {size = Vector3(2, 2, 2)}), Transform3D()])
	library.create_item(1)
	var wedge = made(PrismMesh.new(), {size = Vector3(2, 1, 2), left_to_right = 1}).create_convex_shape()
	wedge.margin = 0.001
	library.set_item_shapes(1, [wedge, Transform3D().translated(Vector3.DOWN * 0.5)])
	return add(GridMap.new(), {mesh_library = library})


func test_grid_map():
	var map = blocks()
	map.transform = TILTED
	for i in 4:
		var turn = map.get_orthogonal_index_from_basis(Basis(Vector3.UP, i * PI / 2))
		map.set_cell_item(Vector3i(i % 2 - 1, 0, (i >> 1) - 1), 1, turn)
	await rain(5, 1.7)
	made(map, {cell_size = Vector3(1.5, 1, 1.5), cell_scale = 0.75, cell_center_y = false})
	await rain(5, 1.3)


func test_grid_map_cells_come_and_go():
	var map = blocks()
	for x in 8:
		map.set_cell_item(Vector3i(x, -1, 0), 0)
	var hero = hero_at(Vector3(1, 0, 1))
	var began = record(hero.contact_began)
	await walk(hero, Vector3.ZERO, 10)
	map.set_cell_item(Vector3i(5, 0, 0), 0)
	await walk(hero, Vector3.RIGHT, 120)
	near(hero.position, Vector3(10 - 0.3 - SKIN, SKIN, 1))
	equal(began, [[map]])
	map.set_cell_item(Vector3i(4, -1, 0), GridMap.INVALID_CELL_ITEM)
	await walk(hero, Vector3.ZERO, 1)
	check(not hero.is_on_floor())


func test_2d_shapes():
	var ridge = PackedVector2Array([Vector2(-100, 0), Vector2(0, -60), Vector2(100, 0)])
	var segments = PackedVector2Array([ridge[0], ridge[1], ridge[1], ridge[2], Vector2(20, -90), Vector2(90, -80)])
	for shape in [
		made(RectangleShape2D.new(), {size = Vector2(200, 40)}),
		made(CircleShape2D.new(), {radius = 100}),
		made(CapsuleShape2D.new(), {radius = 100, height = 300}),
		made(ConvexPolygonShape2D.new(), {points = ridge}),
		made(ConcavePolygonShape2D.new(), {segments = segments}),
		made(SegmentShape2D.new(), {a = Vector2(-100, 20), b = Vector2(100, -20)}),
		made(WorldBoundaryShape2D.new(), {distance = 30}),
	]:
		for place in [Transform2D(), Transform2D(0.3, Vector2(2, 2), 0, Vector2(5, 9)), Transform2D(0.2, Vector2(-1.5, 1), 0.2, Vector2.ZERO)]:
			var body = solid(shape, place)
			await ticks(2)
			for x in [-55.0, -11.0, 37.0, 61.0]:
				check(agrees_with_ray(Vector2(x, -600), Vector2(x, 600), 0.25))
			body.free()
