// The texture, with the current frame outlined and the one under the pointer named.

import { Camera } from "./camera.js";
import { blankContext, byId, element, setText, showText } from "./dom.js";
import * as words from "./words.js";

const MOST_NAMES = 4;

export class Atlas {
  #textures = [];
  #frames = [];
  #texture = null;
  #current = null;
  #isStale = true;
  #menu = byId("textures");

  constructor(onPick) {
    this.camera = new Camera(byId("atlas-view"), {
      margin: 8,
      onChange: () => (this.#isStale = true),
      onClick: () => onPick(this.#underPointer()),
    });
    this.#menu.onchange = () => this.#turnTo(this.#textures[this.#menu.selectedIndex]);
  }

  show({ textures, frames }) {
    [this.#textures, this.#frames] = [textures, frames];
    this.#menu.replaceChildren(...textures.map(({ name }) => element("option", "", name)));
    this.#menu.hidden = textures.length < 2;
    this.#turnTo(textures.find(({ name }) => name === this.#texture?.name) ?? textures[0] ?? null);
  }

  draw(frame) {
    if (frame === this.#current && !this.#isStale) return;
    if (frame && frame !== this.#current && frame.texture !== this.#texture)
      this.#turnTo(frame.texture);
    this.#current = frame;
    this.#outline(byId("current-outline"), frame?.texture === this.#texture ? frame : null);
    if (!this.#isStale) return;
    this.#isStale = false;
    this.#drawTexture();
    const frames = this.#underPointer();
    const names = frames.slice(0, MOST_NAMES).map(({ name }) => name);
    if (frames.length > MOST_NAMES) names.push(`${frames.length - MOST_NAMES} more`);
    this.#outline(byId("hover-outline"), frames[0]);
    showText(byId("hover-name"), names.join(", "));
  }

  #turnTo(texture) {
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
  }

  /** Several frames may share pixels. */
  #underPointer() {
    if (!this.camera.pointer) return [];
    const [x, y] = this.camera.toSubject(this.camera.pointer);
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
