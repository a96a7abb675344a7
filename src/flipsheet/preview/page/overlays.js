// What the stage draws over a step: trim bounds, boxes, points and the pivot.

import { fromPivot } from "./drawing.js";
import { settings } from "./settings.js";

const INK = "#101216";
const PIVOT = "#ffc857";
const PIVOT_LINES = "#c08a1e55";
const ANGLE_LINE = 44;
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

/** The end of the line that shows a point's angle, which is as long at any zoom. */
export function tipOf([x, y], angle, camera) {
  const [length, radians] = [ANGLE_LINE / camera.zoom, (angle * Math.PI) / 180];
  return [x + length * Math.cos(radians), y + length * Math.sin(radians)];
}

export function drawOverlays(context, camera, step) {
  const pen = new Pen(context, camera, step);
  if (settings.trim) {
    pen.guide([0, 0, ...step.frame.size], [3, 4]);
    pen.guide(step.frame.trim);
  }
  for (const [name, box, isDashed] of settings.boxes ? step.boxes : [])
    pen.box(box, name, isDashed);
  for (const [name, point, angle] of settings.points ? step.points : [])
    pen.point(point, name, angle);
  if (settings.pivot) pen.pivot(step.movedPivot ?? step.pivot);
}

/** Takes places on the frame's canvas, and draws with lines of the same weight at any zoom. */
class Pen {
  unit = Math.max(1, Math.round(devicePixelRatio));

  constructor(context, camera, step) {
    Object.assign(this, { context, camera, step });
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

  box(box, name, isDashed) {
    const [x, y, width, height] = this.#rectangle(box);
    const edge = new Path2D();
    edge.rect(x, y, width, height);
    this.context.setLineDash(isDashed ? [7 * this.unit, 5 * this.unit] : []);
    this.#stroke(edge, colorOf(name));
    this.context.setLineDash([]);
    this.#label(name, x - this.unit, y - 8 * devicePixelRatio);
  }

  point(point, name, angle) {
    const [x, y] = this.#place(point);
    if (angle !== null) {
      const [tipX, tipY] = this.#place(tipOf(point, angle, this.camera));
      this.#stroke(new Path2D(`M${x} ${y}L${tipX} ${tipY}`), colorOf(name));
    }
    const reach = 5 * this.unit;
    const diamond = `M${x} ${y - reach}l${reach} ${reach}L${x} ${y + reach}l${-reach} ${-reach}z`;
    this.#stroke(new Path2D(diamond), colorOf(name));
    this.#label(name, x + 1.6 * reach, y - 2.6 * reach);
  }

  pivot(point) {
    const { context, unit } = this;
    const [x, y] = this.#place(point);
    context.fillStyle = PIVOT_LINES;
    context.fillRect(0, y, context.canvas.width, unit);
    context.fillRect(x, 0, unit, context.canvas.height);
    const ring = new Path2D();
    ring.arc(x + unit / 2, y + unit / 2, 4.5 * unit, 0, 2 * Math.PI);
    this.#stroke(ring, PIVOT);
  }

  #place(point) {
    return this.camera.toCanvas(fromPivot(this.step, point)).map(Math.round);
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
