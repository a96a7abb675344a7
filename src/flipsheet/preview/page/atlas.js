// The texture, with the current frame outlined and the one under the pointer named.

import { Camera } from "./camera.js";
import { blankContext, byId, element, setText, showText } from "./dom.js";
import * as words from "./words.js";

const MOST_NAMES = 4;

export class Atlas {
  #textures = [];
  #frames = [];
  #texture = /** @type {any} */ (null);
  #current = null;
  #isStale = true;
  #menu = byId("textures");
  /** Whether the texture is one that was chosen, and so stays while other frames play. */
  isPinned = false;
  /** The editor draws its grid and its picked cells by this. */
  onDraw = (_context) => {};

  /** A double click only fits the view, so `onUnpick` takes back what its first click did. */
  constructor(onPick, onUnpick) {
    this.camera = new Camera(byId("atlas-view"), {
      margin: 8,
      onChange: () => (this.#isStale = true),
      onClick: () => onPick(this.framesAt(this.camera.pointer)),
    });
    byId("atlas-view").addEventListener("dblclick", onUnpick);
    this.#menu.onpointerdown = () => (this.isPinned = true);
    this.#menu.onchange = () => {
      this.isPinned = true;
      this.turnTo(this.#textures[this.#menu.selectedIndex]);
    };
  }

  get texture() {
    return this.#texture;
  }

  invalidate() {
    this.#isStale = true;
  }

  show({ textures, frames }) {
    [this.#textures, this.#frames] = [textures, frames];
    this.#menu.replaceChildren(...textures.map(({ name }) => element("option", "", name)));
    this.#menu.hidden = textures.length < 2;
    this.turnTo(textures.find(({ name }) => name === this.#texture?.name) ?? textures[0] ?? null);
  }

  draw(frame) {
    if (frame === this.#current && !this.#isStale) return;
    if (frame && !this.isPinned && frame.texture !== this.#texture) this.turnTo(frame.texture);
    this.#current = frame;
    this.#outline(byId("current-outline"), frame?.texture === this.#texture ? frame : null);
    if (!this.#isStale) return;
    this.#isStale = false;
    this.#drawTexture();
    const frames = this.framesAt(this.camera.pointer);
    const names = frames.slice(0, MOST_NAMES).map(({ name }) => name);
    if (frames.length > MOST_NAMES) names.push(`${frames.length - MOST_NAMES} more`);
    this.#outline(byId("hover-outline"), frames[0]);
    showText(byId("hover-name"), names.join(", "));
  }

  turnTo(texture) {
    const isAnother = texture?.name !== this.#texture?.name;
    this.#texture = texture;
    this.#isStale = true;
    this.#menu.selectedIndex = this.#textures.indexOf(texture);
    const size = texture && [texture.image.width, texture.image.height];
    const parts = texture ? [this.#menu.hidden && texture.name, words.size(size)] : [];
    setText(byId("texture-name"), parts.filter(Boolean).join(" · "));
    if (!texture) return;
    this.camera.setSubject([0, 0, ...size]);
    if (isAnother || this.camera.fitted) this.camera.fit();
  }

  #drawTexture() {
    const context = blankContext(byId("texture"), ...this.camera.size);
    if (!this.#texture) return;
    const { image } = this.#texture;
    const { scale } = this.camera;
    const place = [...this.camera.toCanvas([0, 0]), image.width * scale, image.height * scale];
    context.imageSmoothingEnabled = scale < 1;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, ...place);
    context.strokeStyle = "#8891a255";
    context.strokeRect(place[0] - 0.5, place[1] - 0.5, place[2] + 1, place[3] + 1);
    this.onDraw(context);
  }

  /** Several frames may share pixels. */
  framesAt(place) {
    if (!place) return [];
    const [x, y] = this.camera.toSubject(place);
    return this.#frames.filter(
      ({ texture, rect: [left, top, width, height] }) =>
        texture === this.#texture && x >= left && x < left + width && y >= top && y < top + height,
    );
  }

  #outline(target, frame) {
    target.hidden = !frame;
    if (!frame) return;
    const lengths = frame.rect.slice(2).map((length) => length * this.camera.scale);
    const [left, top, width, height] = [...this.camera.toCanvas(frame.rect), ...lengths].map(
      (value) => `${value / devicePixelRatio}px`,
    );
    Object.assign(target.style, { left, top, width, height });
  }
}
