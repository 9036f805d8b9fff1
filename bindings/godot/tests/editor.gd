## Opened in the editor, as the root of editor.tscn.
@tool
extends Node


func _ready():
	var level = load("res://level.tscn").instantiate()
	add_child(level)
	var player = level.get_node("Player")
	var start = player.position
	for tick in 5:
		await get_tree().physics_frame
	var shown = player.get_property_list().filter(func(each): return each.usage & PROPERTY_USAGE_EDITOR)
	var names = shown.map(func(each): return each.name)
	var checks = {
		"nothing moves": player.position == start,
		"no node is added": level.find_children("AmbleWatcher*", "", true, false).is_empty(),
		"the settings load": player.settings.eye_smoothing == 0.15,
		"the moves load": player.moves[0].speed == 8 and "moves" in names,
		"the inspector has what counts": "settings" in names and "floor_max_angle" in names,
		"and nothing else": not "floor_snap_length" in names and not "input_jump" in names,
	}
	var editor = Engine.get_singleton("EditorInterface").get_script_editor()
	editor.goto_help("class_property:AmbleSettings:step_height")
	await get_tree().process_frame
	var pages = editor.find_children("*", "RichTextLabel", true, false)
	checks["the help is there"] = pages.any(func(page): return "The highest ledge" in page.get_parsed_text())
	for title in checks:
		if not checks[title]:
			printerr("In the editor, it is not so that ", title)
	print("The editor's checks ran")
	get_tree().quit()
