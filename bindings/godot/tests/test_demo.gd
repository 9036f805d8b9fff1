## The demo, played by its keys.
extends "suite.gd"


func hold(action, count):
	Input.action_press(action)
	await ticks(count)
	Input.action_release(action)


func test_up_the_stairs_and_the_ladder():
	var player = add(load("res://level.tscn").instantiate()).get_node("Player")
	await ticks(5)
	await hold("forward", 125)
	near(player.position.y, 2 + SKIN)
	await hold("forward", 90)
	near(player.position.y, 5 + SKIN)


func test_under_the_roof_and_into_the_pool():
	var player = add(load("res://level.tscn").instantiate()).get_node("Player")
	await ticks(5)
	player.teleport(Vector3(-7, 0, 8))
	await hold("forward", 30)
	check(player.is_on_wall())
	Input.action_press("forward")
	await hold("crouch", 120)
	await hold("forward", 80)
	await ticks(60)
	check(player.is_swimming())
