## Amble beside CharacterBody3D, on the same ticks, each in its own copy of the level.
extends SceneTree

const Level := preload("level.gd")
const Team := preload("team.gd")
const TICKS := 600
const TURN := 30


func enter(kind: Team.Kind, path: String, count: int) -> Team:
	var level := Level.new()
	if path:
		level.load_obj(path)
	else:
		level.build_town()
	var team := Team.new(kind, level.spawns, count)
	team.bottom = level.bottom
	var world := SubViewport.new()
	world.own_world_3d = true
	world.add_child(level)
	world.add_child(team)
	root.add_child(world)
	return team


## Between two ticks of one kind, the others and the judge go through the processor's caches.
func play_cold(teams: Array[Team]) -> void:
	var core := Team.capsule(0.28, 1.76)
	var above_steps := BoxShape3D.new()
	above_steps.size = Vector3(0.8, 1.6, 0.8)
	for tick in TICKS:
		await physics_frame
		for team in teams:
			team.steer()
			team.move()
			team.judge(core, above_steps)


## The kinds take turns, and only Godot's own step comes between two ticks.
func play_warm(teams: Array[Team]) -> void:
	for start in range(0, TICKS, TURN):
		for team in teams:
			for tick in TURN:
				await physics_frame
				team.steer()
				team.move()


func race(path: String, count: int) -> void:
	var warm: Array[Team] = []
	var cold: Array[Team] = []
	for teams: Array[Team] in [warm, cold]:
		for kind: Team.Kind in Team.Kind.values():
			teams.append(enter(kind, path, count))
		await (play_warm if is_same(teams, warm) else play_cold).call(teams)
		for team in teams:
			root.remove_child(team.get_parent())

	var physics: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	print("\n%s, %s, %d of each kind, %d ticks" % [physics, path.get_file() if path else "town", count, TICKS])
	print("%-24s%10s%8s%10s%8s%9s%9s%6s" % ["", "µs, warm", "times", "µs, cold", "times", "inside", "snagged", "fell"])
	for team in cold:
		var row: Array = [Team.TITLES[team.kind]]
		for teams: Array[Team] in [warm, cold]:
			row += [teams[team.kind].cost(), teams[0].cost() / teams[team.kind].cost()]
		print("%-24s%10.2f%8.1f%10.2f%8.1f%9d%9d%6d" % (row + [team.inside, team.snagged, team.fell]))
	for team: Team in warm + cold:
		team.get_parent().free()


func _initialize() -> void:
	await physics_frame
	await race("", 64)
	await race("", 1)
	for path in OS.get_cmdline_user_args():
		await race(path, 64)
	quit()
