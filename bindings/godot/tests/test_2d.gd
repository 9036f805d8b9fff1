## AmbleCharacter2D, at 100 pixels a metre, with a margin of one pixel.
extends "suite.gd"

const BLOCK = Vector2i(0, 0)
const SLOPE = Vector2i(1, 0)
const SHELF = Vector2i(2, 0)
const HOOK = Vector2i(3, 0)


func tiles():
	var tile_set = made(TileSet.new(), {tile_size = Vector2i(100, 100)})
	tile_set.add_physics_layer()
	var texture = made(PlaceholderTexture2D.new(), {size = Vector2(400, 100)})
	var atlas = made(TileSetAtlasSource.new(), {texture = texture, texture_region_size = Vector2i(100, 100)})
	tile_set.add_source(atlas, 0)
	var outlines = {
		BLOCK: [-50, -50, 50, -50, 50, 50, -50, 50],
		SLOPE: [-50, 50, 50, 0, 50, 50],
		SHELF: [-50, -50, 50, -50, 50, -40, -50, -40],
		HOOK: [-50, -30, -20, -30, -20, 10, 50, 10, 50, 40, -50, 40],
	}
	for tile in outlines:
		atlas.create_tile(tile)
		var data = atlas.get_tile_data(tile, 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, PackedFloat32Array(outlines[tile]).to_byte_array().to_vector2_array())
		data.set_collision_polygon_one_way(0, 0, tile == SHELF)
	return add(TileMapLayer.new(), {tile_set = tile_set})


func test_flipped_and_concave_tiles_are_where_godot_has_them():
	var layer = made(tiles(), {scale = Vector2(2, 2), position = Vector2(10, 20)})
	for flips in 8:
		layer.set_cell(Vector2i(flips * 2, 0), 0, HOOK, flips * TileSetAtlasSource.TRANSFORM_FLIP_H)
	await ticks(3)
	for flips in 8:
		for x in [25.0, 105.0, 165.0]:
			agrees_with_ray(Vector2(10 + flips * 400 + x, -200), Vector2(10 + flips * 400 + x, 400), 0.05)


func test_running_over_tiles():
	var layer = tiles()
	for x in 20:
		layer.set_cell(Vector2i(x, 0), 0, BLOCK)
	layer.set_cell(Vector2i(5, -1), 0, SLOPE)
	layer.set_cell(Vector2i(6, -1), 0, SLOPE, TileSetAtlasSource.TRANSFORM_FLIP_H)
	var hero = hero_2d_at(Vector2(50, -1))
	for tick in 120:
		await slide(hero, Vector2(600, 0), 1, 2000)
		check(hero.is_on_floor())
	near(hero.position, Vector2(1250, -1), 0.01)
	equal(hero.get_floor_node(), layer)
	layer.set_cell(Vector2i(15, -1), 0, BLOCK)
	await walk(hero, Vector2.RIGHT, 60)
	near(hero.position, Vector2(1469, -1), 0.01)
	near(hero.get_wall_normal(), Vector2.LEFT)
	layer.erase_cell(Vector2i(14, 0))
	await walk(hero, Vector2.ZERO, 1)
	check(not hero.is_on_floor())


func test_tile_layers_and_switches():
	var layer = tiles()
	layer.set_cell(Vector2i.ZERO, 0, BLOCK)
	var hero = hero_2d_at(Vector2.ZERO)
	for toggle in [
		func(on): layer.enabled = on,
		func(on): layer.collision_enabled = on,
		func(on): layer.tile_set.set_physics_layer_collision_layer(0, 1 if on else 2),
	]:
		for on in [false, true]:
			toggle.call(on)
			hero.teleport(Vector2(50, -1))
			await walk(hero, Vector2.ZERO, 2)
			equal(hero.is_on_floor(), on)


func test_a_tile_gives_its_surface():
	var layer = tiles()
	layer.tile_set.add_custom_data_layer()
	layer.tile_set.set_custom_data_layer_name(0, "amble_speed")
	layer.tile_set.set_custom_data_layer_type(0, TYPE_FLOAT)
	layer.tile_set.get_source(0).get_tile_data(SHELF, 0).set_custom_data("amble_speed", 0.5)
	for x in 12:
		layer.set_cell(Vector2i(x, 0), 0, BLOCK if x < 5 else SHELF)
	var hero = hero_2d_at(Vector2(50, -1))
	for speed in [600.0, 300.0]:
		await walk(hero, Vector2.RIGHT, 40)
		near(hero.velocity.x, speed)


func test_one_way_tiles_and_shapes():
	box(Vector2(2000, 100), Vector2(0, 50))
	tiles().set_cell(Vector2i(0, -1), 0, SHELF)
	box(Vector2(100, 10), Vector2(550, -95)).get_child(0).one_way_collision = true
	for x in [50, 550]:
		var hero = hero_2d_at(Vector2(x, -1))
		hero.input_jump = true
		await walk(hero, Vector2.ZERO, 5)
		hero.input_jump = false
		await walk(hero, Vector2.ZERO, 60)
		near(hero.position, Vector2(x, -101), 0.01)
		hero.input_drop = true
		await walk(hero, Vector2.ZERO, 40)
		near(hero.position, Vector2(x, -1), 0.01)


func test_settings_follow_the_body_or_the_unit():
	box(Vector2(20000, 100), Vector2(0, 50))
	var hero = box(Vector2(10, 18), Vector2(0, -10), AmbleCharacter2D.new())
	await walk(hero, Vector2.RIGHT, 30)
	near(hero.velocity, Vector2(60, 0))
	hero.units_per_metre = 32
	hero.scale.x = -1
	await walk(hero, Vector2.LEFT, 40)
	near(hero.velocity, Vector2(-192, 0))
	near(hero.position.y, -9.08)


func test_top_down():
	box(Vector2(100, 2000), Vector2(250, 0))
	box(Vector2(2000, 100), Vector2(0, 450))
	var hero = solid(made(CircleShape2D.new(), {radius = 30}), Vector2.ZERO, AmbleCharacter2D.new())
	made(hero, {motion_mode = CharacterBody2D.MOTION_MODE_FLOATING, units_per_metre = 100, safe_margin = 1})
	await walk(hero, Vector2.ZERO, 10)
	near(hero.position, Vector2.ZERO)
	await walk(hero, Vector2(1, 1), 120)
	near(hero.position, Vector2(169, 369), 0.01)
	check(hero.is_on_wall_only())
	hero.velocity = Vector2(100, -50)
	await ticks(1, hero.move_and_slide)
	near(hero.velocity, Vector2(0, -50))


func test_platforms_crates_and_areas():
	var lift = box(Vector2(3000, 100), Vector2(0, 50), AnimatableBody2D.new())
	var hero = hero_2d_at(Vector2(0, -1))
	for tick in 30:
		await walk(hero, Vector2.ZERO, 1)
		lift.position += Vector2(2, 3)
	await walk(hero, Vector2.ZERO, 2)
	near(hero.position, lift.position + Vector2(0, -51), 0.01)
	var crate = box(Vector2(100, 100), hero.position + Vector2(150, -50), RigidBody2D.new())
	var pool = box(Vector2(100, 100), hero.position + Vector2(200, 0), Area2D.new())
	pool.add_to_group("amble_water")
	var entries = record(pool.body_entered)
	var splashes = record(hero.entered_water)
	await walk(hero, Vector2.RIGHT, 60)
	check(crate.position.x > hero.position.x and hero.position.x > 400)
	check([hero] in entries and splashes.size() == 1)
