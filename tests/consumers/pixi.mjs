// Loads an atlas with PixiJS's own spritesheet loader, and prints what it made of it.
import { readFileSync } from "node:fs";

globalThis.navigator ??= { userAgent: "" };
const { AnimatedSprite, Cache, Texture, TextureSource, spritesheetAsset } = await import("pixi.js");

// Files come from the disk, where a browser would fetch them.
const loader = {
  async load(request) {
    if (!Array.isArray(request)) {
      const json = JSON.parse(readFileSync(request.src, "utf8"));
      return spritesheetAsset.loader.parse(json, request, loader);
    }
    const { src } = request[0];
    const png = readFileSync(src);
    const size = { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
    return { [src]: new Texture({ source: new TextureSource({ ...size, label: src }) }) };
  },
};

function describe({ source, uvs, orig, trim, rotate, defaultAnchor }) {
  const { x, y, width, height } = trim ?? orig;
  return {
    image: source.label,
    corners: [uvs.x0, uvs.y0, uvs.x1, uvs.y1, uvs.x3, uvs.y3],
    trim: [x, y, width, height],
    size: [orig.width, orig.height],
    rotated: rotate !== 0,
    anchor: [defaultAnchor?.x ?? 0, defaultAnchor?.y ?? 0],
  };
}

const mapValues = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));
const labels = (textures) => textures.map((texture) => texture?.label ?? null);

const path = process.argv[2];
const sheet = await loader.load({ src: path });
const textures = Object.assign({}, ...[sheet, ...sheet.linkedSheets].map((each) => each.textures));
Object.entries(textures).forEach(([name, texture]) => Cache.set(name, texture));
console.log(
  JSON.stringify({
    frames: mapValues(textures, describe),
    animations: mapValues(sheet.animations, labels),
    fromFrames: mapValues(sheet.data.animations ?? {}, (names) =>
      labels(AnimatedSprite.fromFrames(names).textures),
    ),
  }),
);
