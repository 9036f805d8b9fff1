## A third-person character. Its feel is in the `settings` resource, in the inspector.
extends AmbleCharacter3D

const LOOK_SPEED := 0.004

@onready var start := global_position
@onready var arm: SpringArm3D = $Arm
@onready var model: Node3D = $Model


func _ready() -> void:
	arm.add_excluded_object(get_rid())


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		arm.rotation.y -= motion.relative.x * LOOK_SPEED
		arm.rotation.x = clampf(arm.rotation.x - motion.relative.y * LOOK_SPEED, -1.4, 0.6)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(_delta: float) -> void:
	var stick := Input.get_vector("left", "right", "forward", "back")
	input_jump = Input.is_action_pressed("jump")
	input_crouch = Input.is_action_pressed("crouch") and not is_swimming()
	input_sink = Input.is_action_pressed("crouch")
	input_sprint = Input.is_action_pressed("sprint")
	input_dash = Input.is_action_pressed("dash")
	walk(Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, arm.rotation.y))

	model.global_transform = Transform3D(Basis.looking_at(get_facing()), get_smooth_position())
	model.scale.y = get_body_height() / 1.8
	arm.global_position = get_eye_position()
	if global_position.y < -30:
		teleport(start)
