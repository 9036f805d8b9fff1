## Runs every test_ function of every suite, or those whose names hold the first user argument.
extends SceneTree


class Errors:
	extends Logger
	var seen = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces):
		if not "Jolt Physics job system" in code:
			seen.append(code + rationale)


func _initialize():
	var errors = Errors.new()
	OS.add_logger(errors)
	var only = "".join(OS.get_cmdline_user_args().slice(0, 1))
	var count = 0
	var failed = 0
	for file in DirAccess.get_files_at("res://tests"):
		if not file.begins_with("test_") or file.get_extension() != "gd":
			continue
		var script = load("res://tests/" + file)
		for method in script.get_script_method_list():
			var title = "%s: %s" % [file, method.name]
			if not method.name.begins_with("test_") or (only and not only in title):
				continue
			await physics_frame
			var suite = script.new()
			suite.errors = errors.seen
			root.add_child(suite)
			await suite.call(method.name)
			var faults = suite.faults + errors.seen
			if suite.checks == 0:
				faults.append("it checks nothing")
			for fault in faults.slice(0, 8):
				printerr("%s: %s" % [title, fault])
			errors.seen.clear()
			suite.free()
			count += 1
			failed += int(not faults.is_empty())
	var physics = ProjectSettings.get_setting("physics/3d/physics_engine")
	print("%s: %d of %d tests passed" % [physics, count - failed, count])
	OS.remove_logger(errors)
	quit(int(failed > 0 or count == 0))
