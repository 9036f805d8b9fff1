## Amble beside CharacterBody3D, on the same ticks, each in its own copy of the level.
extends SceneTree

const Level := preload("level.gd")
const Team := preload("team.gd")
const TICKS := 600


func race(path: String, count: int) -> void:
	var teams: Array[Team] = []
	var level: Level
	for kind: Team.Kind in Team.Kind.values():
		level = Level.new()
		if path:
			level.load_obj(path)
		else:
			level.build_town()
		teams.append(Team.new(kind, level.spawns, count))
		var world := SubViewport.new()
		world.own_world_3d = true
		world.add_child(level)
		world.add_child(teams[-1])
		root.add_child(world)

	var core := Team.capsule(0.28, 1.76)
	var above_steps := BoxShape3D.new()
	above_steps.size = Vector3(0.8, 1.6, 0.8)
	for tick in TICKS:
		await physics_frame
		for team in teams:
			team.steer()
			team.move()
			team.judge(core, above_steps, level.bottom)

	var physics: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	print("\n%s, %s, %d of each kind, %d ticks" % [physics, path.get_file() if path else "town", count, TICKS])
	print("%-24s%10s%8s%9s%9s%6s" % ["", "µs a tick", "times", "inside", "snagged", "fell"])
	for team in teams:
		var row := [Team.TITLES[team.kind], team.cost(), teams[0].cost() / team.cost()]
		print("%-24s%10.2f%8.1f%9d%9d%6d" % (row + [team.inside, team.snagged, team.fell]))
		team.get_parent().queue_free()


func _initialize() -> void:
	await physics_frame
	await race("", 64)
	await race("", 1)
	for path in OS.get_cmdline_user_args():
		await race(path, 64)
	quit()
