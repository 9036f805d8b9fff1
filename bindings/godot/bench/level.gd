## The benchmark's level: a town as games build one, or an OBJ file as one mesh.
extends Node3D

const HALF := 24.0

var spawns: PackedVector3Array
## Whoever gets lower has left the level.
var bottom := -3.0


func add(shape: Shape3D, place: Transform3D) -> void:
	var body := StaticBody3D.new()
	var child := CollisionShape3D.new()
	child.shape = shape
	body.transform = place
	body.add_child(child)
	add_child(body)


func add_box(size: Vector3, at: Vector3, turn := Basis()) -> void:
	var box := BoxShape3D.new()
	box.size = size
	add(box, Transform3D(turn, at))


func hill(x: int, z: int) -> Vector3:
	return Vector3(x, 0.8 * sin(x * PI / 12) ** 2 * sin(z * PI / 8) ** 2, z)


## Half of it is paved with boxes, and half is a mesh of hills. Stairs, ramps and pillars stand on both.
func build_town() -> void:
	for x in range(-24, 0, 4):
		for z in range(-24, 24, 4):
			add_box(Vector3(4, 1, 4), Vector3(x + 2, -0.5, z + 2))
	var faces := PackedVector3Array()
	for x in 24:
		for z in range(-24, 24):
			faces.append_array([hill(x, z), hill(x + 1, z), hill(x, z + 1)])
			faces.append_array([hill(x + 1, z), hill(x + 1, z + 1), hill(x, z + 1)])
	var hills := ConcavePolygonShape3D.new()
	hills.set_faces(faces)
	add(hills, Transform3D())
	for side in 4:
		var turn := Basis(Vector3.UP, side * PI / 2)
		add_box(Vector3(2 * HALF, 12, 1), turn * Vector3(0, 5, HALF), turn)

	for i in 16:
		var at := Vector3(i % 4 * 11 - 18, 0, (i >> 2) * 11 - 18)
		var turn := Basis(Vector3.UP, i * 0.7)
		if i % 3 == 0:
			for step in 6:
				add_box(Vector3(5 - step * 0.7, 0.2, 3), at + Vector3.UP * (0.1 + step * 0.2), turn)
		elif i % 3 == 1:
			add_box(Vector3(6, 1, 3), at, turn * Basis(Vector3.BACK, 0.3))
		else:
			var pillar := CylinderShape3D.new()
			pillar.height = 6
			add(pillar, Transform3D(Basis(), at))
			add_box(Vector3(3, 5, 2), at + Vector3(2, 0, 2), turn)
		for k in 4:
			spawns.append(at + Vector3(k * 0.5 - 4, 2.5, -4))


## Its spawns are the "x y z" lines of a file beside it, with the ending .spawns.
func load_obj(path: String) -> void:
	var points := PackedVector3Array()
	var faces := PackedVector3Array()
	for line in FileAccess.get_file_as_string(path).split("\n"):
		var words := line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			points.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
			bottom = minf(bottom, points[-1].y - 3)
		elif line.begins_with("f "):
			for i in range(2, words.size() - 1):
				for corner: int in [1, i + 1, i]:
					faces.append(points[int(words[corner].get_slice("/", 0)) - 1])
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	mesh.backface_collision = true
	add(mesh, Transform3D())
	for line in FileAccess.get_file_as_string(path.get_basename() + ".spawns").split("\n"):
		var numbers := line.split_floats(" ", false)
		if numbers.size() == 3:
			spawns.append(Vector3(numbers[0], numbers[1], numbers[2]))
