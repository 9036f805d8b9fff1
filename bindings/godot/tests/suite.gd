## What the suites share. Each test has a new one as the root of its scene.
extends Node

## The gap that a character keeps from all surfaces: its safe margin.
const SKIN = 0.001

var errors
var faults = []
var checks = 0


func check(holds, what = "a check failed"):
	checks += 1
	if not holds:
		var callers = get_stack().filter(func(frame): return not frame.source.ends_with("/suite.gd"))
		faults.append("line %s: %s" % [callers[0].line if callers else "?", what])


func equal(value, expected):
	check(value == expected, "%s is not %s" % [value, expected])


func near(value, expected, tolerance = 0.0003):
	var gap = absf(value - expected) if value is float else value.distance_to(expected)
	check(gap <= tolerance, "%s is not within %s of %s" % [value, tolerance, expected])


## The action prints one error, with these words in it.
func refuses(words, action):
	var before = errors.size()
	printerr("expected:")
	action.call()
	printerr("as expected")
	check(errors.size() == before + 1 and words in errors[-1], "%s lacks \"%s\"" % [errors, words])
	errors.resize(before)


func ticks(count, action = Callable()):
	for tick in count:
		await get_tree().physics_frame
		if action:
			action.call()


func walk(hero, wish, count):
	await ticks(count, hero.walk.bind(wish))


## As Godot's own template for a CharacterBody does it.
func slide(hero, speed, count, gravity = 20.0):
	for tick in count:
		await get_tree().physics_frame
		var fall = hero.velocity.project(hero.up_direction)
		if not hero.is_on_floor():
			fall -= hero.up_direction * gravity / 60
		hero.velocity = speed + fall
		hero.move_and_slide()


func made(object, properties):
	for key in properties:
		object.set(key, properties[key])
	return object


func add(node, properties = {}, parent = self):
	parent.add_child(made(node, properties))
	return node


func solid(shape, at, body = null):
	var suffix = "2D" if shape is Shape2D else "3D"
	if not body:
		body = ClassDB.instantiate("StaticBody" + suffix)
	add(ClassDB.instantiate("CollisionShape" + suffix), {shape = shape}, body)
	return add(body, {"position" if at is Vector2 or at is Vector3 else "transform": at})


func box(size, at, body = null):
	var shape = ClassDB.instantiate("RectangleShape2D" if size is Vector2 else "BoxShape3D")
	return solid(made(shape, {size = size}), at, body)


## Its top is at y = 0.
func ground():
	return box(Vector3(100, 1, 100), Vector3(0, -0.5, 0))


## A capsule of 0.3 by 1.8 m, with the node's origin at its feet.
func hero_at(at, body = AmbleCharacter3D.new()):
	solid(made(CapsuleShape3D.new(), {radius = 0.3, height = 1.8}), at, body)
	body.get_child(0).position.y = 0.9
	return body


## The same at 100 pixels a metre.
func hero_2d_at(at):
	var body = solid(made(CapsuleShape2D.new(), {radius = 30, height = 180}), at, AmbleCharacter2D.new())
	body.get_child(0).position.y = -90
	body.safe_margin = 1
	return body


## Where a tiny ball first touches on its way from one point to another, or null.
func probe(from, to):
	var flat = from is Vector2
	var ball = made(ClassDB.instantiate("CircleShape2D" if flat else "SphereShape3D"), {radius = 0.001})
	var body = solid(ball, from, ClassDB.instantiate("AmbleCharacter2D" if flat else "AmbleCharacter3D"))
	made(body, {motion_mode = 1, safe_margin = 0.0001, velocity = to - from, collision_layer = 0})
	var point = body.get_slide_collision(0).get_position() if body.move_and_slide(1.0) else null
	body.free()
	return point


## The same, for a ray of Godot's.
func ray(from, to):
	var hit
	if from is Vector2:
		hit = get_viewport().world_2d.direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(from, to))
	else:
		hit = get_viewport().world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))
	return hit.get("position")


func agrees_with_ray(from, to, tolerance):
	var expected = ray(from, to)
	var found = probe(from, to)
	check((expected == null) == (found == null), "from %s: %s, not %s" % [from, found, expected])
	if expected != null and found != null:
		near(found, expected, tolerance)
	return expected != null


## The arguments of each emission.
func record(source):
	var emissions = []
	source.connect(func(...arguments): emissions.append(arguments))
	return emissions
