// How the artist likes the stage. The browser remembers it from one visit to the next.

const KEY = "flipsheet";

export const settings = {
  background: "checker",
  color: "#5b7fa6",
  flipX: false,
  flipY: false,
  onion: false,
  pivot: true,
  trim: false,
  boxes: true,
  points: true,
  replay: true,
  follow: false,
  ...withStorage((storage) => JSON.parse(storage.getItem(KEY))),
};

export function changeSettings(changes) {
  Object.assign(settings, changes);
  // A flip that outlived the visit would pass for a fault in the art.
  const { flipX, flipY, ...lasting } = settings;
  withStorage((storage) => storage.setItem(KEY, JSON.stringify(lasting)));
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Browsers may deny storage, above all to a page opened from a file.
  }
}
