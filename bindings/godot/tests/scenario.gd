## The scenario that every binding plays, call for call.
extends SceneTree

const DT = 1.0 / 60
const TICKS = 300


func build_level(world):
	var corners = [[-9, 0, -9], [9, 1, -9], [9, 1, 9], [-9, 0, 9]]
	world.collider_create({shape = world.shape_mesh({vertices = corners, indices = [0, 1, 2, 0, 2, 3]})})
	var voxels = world.shape_voxels({})
	world.voxels_fill(voxels, Vector3i(3, 0, -4), Vector3i(4, 1, 4), 1)
	world.collider_create({shape = voxels})
	return world.collider_create({shape = world.shape_box(Vector3(1.5, 0.5, 1.5))})


func in_space():
	var world = AmbleWorld.new()
	var lift = build_level(world)
	var commands = []
	for i in 4:
		var def = {position = [i - 2, 2, 0], settings = {solid = true, jump_speed = 5 + i}}
		commands.append({character = world.character_create(def)})
	for tick in TICKS:
		world.collider_move(lift, [[0, tick / 600.0, 0], AmbleWorld.quat_from_axis_angle(Vector3.UP, tick * DT)])
		world.advance(DT)
		for i in 4:
			var wish = [AmbleWorld.cos(tick / 30.0 + i), 0, AmbleWorld.sin(tick / 20.0)]
			commands[i].input = {wish = wish, jump = tick % 70 == i}
		world.crowd_step(commands, DT)
	return world.hash()


func in_plane():
	var world = AmbleWorld.new_2d()
	world.collider_create_2d({shape = world.shape_chain_2d({points = [[-9, 3], [0, 0], [4, 0.25], [9, 3]]})})
	var hero = world.character_create_2d({position = {y = 1}})
	for tick in TICKS:
		world.advance(DT)
		world.walk_2d(hero, {wish = [AmbleWorld.cos(tick / 30.0), 0], jump = tick % 70 == 0}, DT)
	return world.hash()


func _initialize():
	print(" ".join([in_space(), in_plane()].map(func(bits): return String.num_uint64(bits, 16).lpad(16, "0"))))
	quit()
