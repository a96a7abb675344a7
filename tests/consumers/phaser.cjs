// Plays an atlas with Phaser's own parser and animation classes, and prints what shows.
// With a second file, the animations are that file's; else they are the atlas's Aseprite tags.
const { readFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { EventEmitter } = require("node:events");

// A whole Game needs a browser. These parts only ask whether an image is a canvas or a video.
globalThis.window = {};
globalThis.HTMLCanvasElement = class {};
const AnimationManager = require("phaser/src/animations/AnimationManager");
const AnimationState = require("phaser/src/animations/AnimationState");
const Texture = require("phaser/src/textures/Texture");
const parseHash = require("phaser/src/textures/parsers/JSONHash");

const MILLISECONDS_WATCHED = 3000;
const [atlas, animations] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path)));
const image = join(dirname(process.argv[2]), atlas.meta.image);
const png = readFileSync(image);

const game = { events: new EventEmitter(), config: {}, cache: { json: { get: () => atlas } } };
const texture = new Texture({ game }, "atlas", {
  width: png.readUInt32BE(16),
  height: png.readUInt32BE(20),
});
parseHash(texture, 0, atlas);
game.textures = { exists: () => true, get: () => texture, getFrame: (_, name) => texture.get(name) };
const manager = new AnimationManager(game);
manager.boot();
const made = animations ? manager.fromJSON(animations) : manager.createFromAseprite("atlas");

function describe(frame) {
  return {
    image,
    corners: [frame.u0, frame.v0, frame.u1, frame.v0, frame.u0, frame.v1],
    trim: [frame.x, frame.y, frame.cutWidth, frame.cutHeight],
    size: [frame.realWidth, frame.realHeight],
    rotated: frame.rotated,
    anchor: [frame.pivotX, frame.pivotY],
  };
}

// The frame's name in each millisecond, until the animation ends.
function watch({ key }) {
  const sprite = { scene: { sys: { anims: manager } }, emit() {}, setSizeToFrame() {} };
  const state = new AnimationState(sprite);
  state.play(key);
  const shown = [];
  while (state.isPlaying && shown.length < MILLISECONDS_WATCHED) {
    shown.push(state.currentFrame.frame.name);
    state.update(0, 1);
  }
  return [key, shown];
}

console.log(
  JSON.stringify({
    frames: Object.fromEntries(texture.getFrameNames().map((n) => [n, describe(texture.get(n))])),
    animations: Object.fromEntries(made.map(watch)),
  }),
);
