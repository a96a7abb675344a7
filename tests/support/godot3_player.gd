# Plays the animations that job.json names, and writes what the sprite showed after each update.
extends SceneTree


func _init():
	var file = File.new()
	file.open("res://job.json", File.READ)
	var job = parse_json(file.get_as_text())
	var result = {}
	for name in job.animations:
		var scene = load(job.scene).instance()
		get_root().add_child(scene)
		var player = scene.get_node("AnimationPlayer")
		var sprite = scene.get_node("Sprite")
		player.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
		player.method_call_mode = AnimationPlayer.ANIMATION_METHOD_CALL_IMMEDIATE
		player.play(name)
		result[name] = []
		for seconds in job.updates:
			scene.filename = ""
			player.advance(seconds)
			result[name].append([sprite.frame, sprite.flip_h, scene.filename])
		scene.free()
	file.open("res://result.json", File.WRITE)
	file.store_string(to_json(result))
	file.close()
	quit()
