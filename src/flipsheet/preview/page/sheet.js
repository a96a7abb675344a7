// Loads a sheet that Python compiled, and turns its indexes into references.

import { request } from "./feed.js";

export const NO_SHEET = {
  version: null,
  images: new Map(),
  textures: [],
  frames: [],
  animations: [],
};

/** Images are named by their content, so those of the `earlier` sheet need no second fetch. */
export async function loadSheet(version, earlier) {
  if (version === null) return NO_SHEET;
  const sheet = await (await request(`sheets/${version}`)).json();
  const bitmaps = await Promise.all(
    sheet.images.map((path) => earlier.images.get(path) ?? loadImage(path)),
  );
  sheet.textures.forEach((texture, index) => (texture.image = bitmaps[index]));
  for (const frame of sheet.frames) {
    frame.texture = sheet.textures[frame.texture];
    frame.picture.image = bitmaps[frame.picture.image];
  }
  sheet.animations.forEach((animation, index) => {
    animation.gif = `gifs/${version}/${index}`;
    animation.successor = sheet.animations[animation.successor] ?? null;
    for (const step of animation.steps) step.frame = sheet.frames[step.frame];
  });
  const images = new Map(sheet.images.map((path, index) => [path, bitmaps[index]]));
  return { ...sheet, version, images };
}

async function loadImage(path) {
  // An engine ignores an image's colour profile, and so must we.
  return createImageBitmap(await (await request(path)).blob(), { colorSpaceConversion: "none" });
}
