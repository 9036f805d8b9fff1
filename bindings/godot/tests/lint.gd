## Loads the scripts in some folders, with each of Godot's default warnings as an error. With
## "typed" first, so is all that is not statically typed.
extends SceneTree

const PREFIX = "debug/gdscript/warnings/"


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	for property in ProjectSettings.get_property_list():
		var warning = property.name.trim_prefix(PREFIX)
		if not property.name.begins_with(PREFIX) or property.type != TYPE_INT:
			continue
		var of_types = warning == "untyped_declaration" or warning.begins_with("unsafe_")
		if ProjectSettings.get_setting(property.name) == 1 or (of_types and arguments[0] == "typed"):
			ProjectSettings.set_setting(property.name, 2)
	await ProjectSettings.settings_changed
	for folder in arguments.slice(1):
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				load(folder.path_join(file))
	quit()
