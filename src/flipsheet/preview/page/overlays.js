// What the stage draws over a step: trim bounds, boxes, points and the pivot.

import { settings } from "./settings.js";

const INK = "#101216";
const PIVOT = "#ffc857";
const PIVOT_LINES = "#c08a1e55";
const TRIM = "#8592a8";
const PALETTE = ["#5ad1e6", "#b79cff", "#8be28b", "#ffa562", "#ff8fd0", "#7fb0ff"];
const CUSTOMARY = new Map([
  ["hit", "#ff6b7a"],
  ["hurt", "#5ad1e6"],
]);

/** A name keeps its colour from step to step, and from day to day. */
export function colorOf(name) {
  const sum = [...name].reduce((total, letter) => total + letter.codePointAt(0), 0);
  return CUSTOMARY.get(name) ?? PALETTE[sum % PALETTE.length];
}

export function drawOverlays(context, camera, step) {
  const pen = new Pen(context, camera, step.pivot);
  if (settings.trim) {
    pen.guide([0, 0, ...step.frame.size], [3, 4]);
    pen.guide(step.frame.trim);
  }
  for (const [name, box] of settings.boxes ? step.boxes : []) pen.box(box, name);
  for (const [name, point] of settings.points ? step.points : []) pen.point(point, name);
  if (settings.pivot) pen.pivot();
}

/** Takes places on the frame's canvas, and draws with lines of the same weight at any zoom. */
class Pen {
  unit = Math.max(1, Math.round(devicePixelRatio));

  constructor(context, camera, origin) {
    Object.assign(this, { context, camera, origin });
    context.font = `600 ${11 * devicePixelRatio}px system-ui, sans-serif`;
    context.textBaseline = "middle";
  }

  guide(box, dashes = []) {
    const { context, unit } = this;
    const [x, y, width, height] = this.#rectangle(box);
    Object.assign(context, { strokeStyle: TRIM, lineWidth: unit });
    context.setLineDash(dashes.map((length) => length * unit));
    context.strokeRect(x + unit / 2, y + unit / 2, width - unit, height - unit);
    context.setLineDash([]);
  }

  box(box, name) {
    const [x, y, width, height] = this.#rectangle(box);
    const edge = new Path2D();
    edge.rect(x, y, width, height);
    this.#stroke(edge, colorOf(name));
    this.#label(name, x - this.unit, y - 8 * devicePixelRatio);
  }

  point(point, name) {
    const [x, y] = this.#place(point);
    const reach = 5 * this.unit;
    const diamond = `M${x} ${y - reach}l${reach} ${reach}L${x} ${y + reach}l${-reach} ${-reach}z`;
    this.#stroke(new Path2D(diamond), colorOf(name));
    this.#label(name, x + 2 * reach, y);
  }

  pivot() {
    const { context, unit } = this;
    const [x, y] = this.#place(this.origin);
    context.fillStyle = PIVOT_LINES;
    context.fillRect(0, y, context.canvas.width, unit);
    context.fillRect(x, 0, unit, context.canvas.height);
    const ring = new Path2D();
    ring.arc(x + unit / 2, y + unit / 2, 4.5 * unit, 0, 2 * Math.PI);
    this.#stroke(ring, PIVOT);
  }

  #place([x, y]) {
    return this.camera.toCanvas([x - this.origin[0], y - this.origin[1]]).map(Math.round);
  }

  #rectangle([x, y, width, height]) {
    const [[x1, y1], [x2, y2]] = [this.#place([x, y]), this.#place([x + width, y + height])];
    return [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)];
  }

  /** With a dark edge, to show on any art. */
  #stroke(path, color) {
    for (const [strokeStyle, weight] of [
      [`${INK}99`, 4],
      [color, 2],
    ]) {
      Object.assign(this.context, { strokeStyle, lineWidth: weight * this.unit });
      this.context.stroke(path);
    }
  }

  #label(name, x, y) {
    const { context } = this;
    const [padding, height] = [4 * devicePixelRatio, 16 * devicePixelRatio];
    context.fillStyle = colorOf(name);
    context.fillRect(
      x,
      y - height / 2,
      Math.ceil(context.measureText(name).width + 2 * padding),
      height,
    );
    context.fillStyle = INK;
    context.fillText(name, x + padding, y);
  }
}
