# Loads the SpriteFrames that job.json names, and writes what Godot made of it to result.json.
extends SceneTree


func _init():
	var file = File.new()
	file.open("res://job.json", File.READ)
	var job = parse_json(file.get_as_text())
	# Without the editor nothing is imported, so each image has to take over its own path.
	var textures = []
	for path in job.images:
		var image = Image.new()
		image.load(path)
		var texture = ImageTexture.new()
		texture.create_from_image(image)
		texture.take_over_path(path)
		textures.append(texture)

	var sprite_frames = load(job.resource)
	var animations = []
	for name in sprite_frames.get_animation_names():
		var frames = []
		for index in sprite_frames.get_frame_count(name):
			frames.append(describe(sprite_frames.get_frame(name, index)))
		animations.append({
			"name": Array(name.to_utf8()),
			"speed": sprite_frames.get_animation_speed(name),
			"loop": sprite_frames.get_animation_loop(name),
			"frames": frames,
		})
	file.open("res://result.json", File.WRITE)
	file.store_string(to_json(animations))
	file.close()
	quit()


func describe(texture):
	var region = texture.region
	return {
		"image": texture.atlas.resource_path,
		"region": [region.position.x, region.position.y, region.end.x, region.end.y],
		"offset": [texture.margin.position.x, texture.margin.position.y],
		"size": [texture.get_width(), texture.get_height()],
	}
