## Characters of one kind, which wander by the same seeded plan as those of every other.
extends Node3D

enum Kind { GODOT, AMBLE_SLIDE, AMBLE_WALK }

const TITLES: Array[String] = ["CharacterBody3D", "Amble, move_and_slide", "Amble, walk"]
const SPEED := 6.0
const GRAVITY := 24.0
const JUMP := 9.0
const TURNING_TICKS := 15  # the walker takes 12 to turn about
const DT := 1.0 / 60

var kind: Kind
var bodies: Array[CharacterBody3D]
var ambles: Array[AmbleCharacter3D]
var homes: PackedVector3Array
var wishes: PackedVector3Array
var ages: PackedInt32Array  # ticks since each wish changed
var stalls: PackedInt32Array  # ticks for which each has made no headway
var bottom: float
var plan := RandomNumberGenerator.new()

var times: PackedInt64Array
var inside := 0
var snagged := 0
var fell := 0


static func capsule(radius: float, height: float) -> CapsuleShape3D:
	var shape := CapsuleShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


func _init(of_kind: Kind, spawns: PackedVector3Array, count: int) -> void:
	kind = of_kind
	plan.seed = 1
	for i in count:
		var body := CharacterBody3D.new() if kind == Kind.GODOT else AmbleCharacter3D.new()
		var shape := CollisionShape3D.new()
		shape.shape = capsule(0.3, 1.8)
		shape.position.y = 0.9
		body.add_child(shape)
		body.collision_layer = 2
		body.floor_snap_length = 0.3
		body.position = spawns[i % spawns.size()]
		add_child(body)
		bodies.append(body)
		ambles.append(body as AmbleCharacter3D)
		homes.append(body.position)
	wishes.resize(count)
	ages.resize(count)
	stalls.resize(count)


func steer() -> void:
	for i in bodies.size():
		ages[i] += 1
		if wishes[i] == Vector3.ZERO or plan.randi() % 90 == 0:
			wishes[i] = Vector3.RIGHT.rotated(Vector3.UP, plan.randf() * TAU)
			ages[i] = 0


## What a game's script does on each tick. One in three jumps after each turn.
func move() -> void:
	var start := Time.get_ticks_usec()
	for i in bodies.size():
		var jump := ages[i] == 30 and i % 3 == 0
		var wish := wishes[i]
		if kind == Kind.GODOT:
			var body := bodies[i]
			var rise := (JUMP if jump else 0.0) if body.is_on_floor() else body.velocity.y - GRAVITY * DT
			body.velocity = Vector3(wish.x * SPEED, rise, wish.z * SPEED)
			body.move_and_slide()
		elif kind == Kind.AMBLE_SLIDE:
			var body := ambles[i]
			var rise := (JUMP if jump else 0.0) if body.is_on_floor() else body.velocity.y - GRAVITY * DT
			body.velocity = Vector3(wish.x * SPEED, rise, wish.z * SPEED)
			body.move_and_slide()
		else:
			ambles[i].input_jump = jump
			ambles[i].walk(wish)
	times.append(Time.get_ticks_usec() - start)
	for i in bodies.size():
		if bodies[i].position.y < bottom:
			fell += 1
			bodies[i].position = homes[i]
			bodies[i].velocity = Vector3.ZERO


func meets(shape: Shape3D, at: Vector3) -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = shape
	query.transform.origin = at
	query.collision_mask = 1
	return not get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()


## By Godot's own queries, for every kind alike.
func judge(core: Shape3D, above_steps: Shape3D) -> void:
	for i in bodies.size():
		var body := bodies[i]
		inside += int(meets(core, body.position + Vector3.UP * 0.9))
		var velocity: Vector3 = body.call("get_real_velocity")
		var slow: bool = velocity.dot(wishes[i]) < SPEED / 4 and body.call("is_on_floor")
		stalls[i] = stalls[i] + 1 if slow and ages[i] > 0 else 0
		if stalls[i] > TURNING_TICKS:
			snagged += int(not meets(above_steps, body.position + Vector3.UP * 1.1))


## Microseconds for one character, on the median tick, which a busy machine disturbs least.
func cost() -> float:
	times.sort()
	return float(times[times.size() >> 1]) / bodies.size()
