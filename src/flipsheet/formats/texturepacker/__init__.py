"""TexturePacker's JSON atlases, as PixiJS and Phaser read them."""
