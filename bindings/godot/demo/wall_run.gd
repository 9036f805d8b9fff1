## A mode of the game's own: from the top of a jump it runs along a wall, while it is fast enough.
extends AmbleMove

const USED := 0  # where the tick's data has the seconds that it has run

@export var longest_time := 1.5
@export var least_speed := 4.0
@export var speed := 8.0


func _plan(tick: AmbleTick) -> bool:
	if tick.grounded:
		tick.data[USED] = 0.0
	if tick.grounded or tick.jump_pressed or tick.velocity.y > 0 or tick.data[USED] >= longest_time:
		return false
	var wall := tick.find_wall(Vector3.ZERO, 0.15)
	if not wall:
		return false
	var normal: Vector3 = wall.normal
	var ahead := Vector3.UP.cross(normal).normalized()
	var along := tick.velocity.dot(ahead)
	if absf(along) < least_speed or tick.wish.dot(ahead) * along <= 0:
		return false

	tick.data[USED] += tick.dt
	tick.velocity = ahead * signf(along) * speed
	# Closing the gap keeps it on a wall that curves away.
	tick.travel = tick.velocity * tick.dt - normal.slide(Vector3.UP) * wall.distance
	return true
