// @ts-check
// Drawing and dragging shapes on the stage.

/** @import { Editor } from "./editor.js" */
/** @import { Shapes } from "./shapes.js" */
/** @import { Shape, Step } from "./types.js" */

import { byId, showText } from "../dom.js";
import { dressed, fromPivot, onCanvas } from "../drawing.js";
import { colorOf, tipOf } from "../overlays.js";
import { changeSettings, settings } from "../settings.js";
import * as words from "../words.js";
import { drag } from "./dragging.js";
import { inkOf, isSame, PIVOT, settingOf, shapesOf, titleOf, withShape } from "./shapes.js";

/** @typedef {"select" | "boxes" | "points" | "pivot"} Tool */

/**
 * What a press would take hold of. `edges` is, for each axis, -1 for the box's low edge, 1 for its
 * high one, and 0 for neither.
 * @typedef {{ shape: Shape, numbers: number[], edges?: number[], turns?: boolean }} Grip
 */

const REACH = 7;
const HANDLE = 7;

export class StageTools {
  tool = /** @type {Tool} */ ("select");
  /** What the next new box or point is called. */
  names = { boxes: "hit", points: "hand" };
  #view = byId("stage-view");

  /**
   * @param {Editor} editor
   * @param {Shapes} shapes
   */
  constructor(editor, shapes) {
    this.editor = editor;
    this.shapes = shapes;
    this.camera = editor.page.stage.camera;
    editor.page.stage.adjust = (step) => this.#adjusted(step);
    editor.page.stage.subjectOf = closeUp;
    editor.page.stage.onDraw = (context) => this.#draw(context);
    this.#view.addEventListener("pointerdown", (event) => this.#press(event), true);
    this.#view.addEventListener("dblclick", (event) => this.#doubleClick(event), true);
  }

  /** @param {Tool} tool */
  take(tool) {
    this.tool = tool;
    if (tool === "select") return;
    changeSettings({ [tool]: true });
    this.editor.choose(tool === "pivot" ? PIVOT : null);
    this.editor.page.transport.playing = false;
  }

  /** For the keyboard: what the tool makes, round the visible pixels or in their middle. */
  place() {
    const { step } = this.editor;
    if (!step) return;
    const [x, y, width, height] = inkOf(step);
    const middle = Math.round(x + width / 2);
    const places = {
      pivot: [middle, y + height],
      points: [middle, Math.round(y + height / 2)],
      boxes: [x, y, width, height],
    };
    const shape = this.#newShape(step);
    this.#finish(shape);
    this.shapes.setter(shape)("Place", places[shape.kind]);
  }

  /**
   * @param {Step} step
   * @returns {Shape}
   */
  #newShape(step) {
    const kind = this.tool;
    if (kind === "pivot" || kind === "select") return PIVOT;
    const name = this.names[kind];
    const index = kind === "boxes" ? step.boxes.filter(([each]) => each === name).length : 0;
    return { kind, name, index };
  }

  /** @param {Shape} shape */
  #finish(shape) {
    this.tool = "select";
    this.editor.choose(shape);
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const { editor, shapes } = this;
    const { step } = editor;
    if (press.button || !step) return;
    const start = this.#pixelAt(step, press);
    const isNew = this.tool !== "select";
    const grip = isNew
      ? this.#newGrip(step, start)
      : this.#gripAt(this.camera.placeOf(press), press.altKey);
    if (!grip) return editor.choose(null);
    const { shape } = grip;
    editor.choose(shape);
    const follow = (/** @type {PointerEvent} */ event) =>
      shapes.show({ shape, ...dragged(grip, start, this.#pixelAt(step, event), event.shiftKey) });
    const isPlaced = isNew && shape.kind !== "boxes";
    if (isPlaced) follow(press);
    drag(press, follow, (outcome) => {
      if (outcome === "cancel" || (outcome === "click" && !isNew)) return shapes.show(null);
      if (outcome === "click" && !isPlaced) return this.place();
      this.#finish(shape);
      shapes.saveDraft(isNew ? "Place" : grip.edges ? "Resize" : "Move");
    });
  }

  /** @param {MouseEvent} event */
  #doubleClick(event) {
    if (!this.#gripAt(this.camera.placeOf(event))) return;
    event.stopImmediatePropagation();
    this.onName();
  }

  /** A double click on a shape asks for its name. */
  onName = () => {};

  /**
   * @param {Step} step
   * @param {number[]} start
   * @returns {Grip}
   */
  #newGrip(step, start) {
    const [shape, corner] = [this.#newShape(step), start.map(Math.round)];
    if (shape.kind !== "boxes") return { shape, numbers: corner };
    return { shape, numbers: [...corner, 0, 0], edges: [1, 1] };
  }

  /**
   * The chosen shape goes first, then the smallest. With `next`, the one below the chosen.
   * @param {number[]} place
   */
  #gripAt(place, next = false) {
    const { step, shape: chosen } = this.editor;
    if (!step) return null;
    const area = (/** @type {Grip} */ { numbers: [, , width = 0, height = 0] }) => width * height;
    const grips = shapesOf(step)
      .filter(([{ kind }]) => settings[kind])
      .flatMap(([shape, numbers]) => this.#grip(step, shape, numbers, place) ?? [])
      .sort((one, other) => area(one) - area(other));
    const at = grips.findIndex(({ shape }) => isSame(shape, chosen));
    if (next) return grips[(at + 1) % grips.length] ?? null;
    const isHandle = (/** @type {Grip} */ grip) => grip.edges || grip.shape.kind !== "boxes";
    if (at >= 0 && isHandle(grips[at]) && !grips.slice(0, at).some((each) => !area(each)))
      return grips[at];
    return grips.find(isHandle) ?? grips[0] ?? null;
  }

  /**
   * @param {Step} step
   * @param {Shape} shape
   * @param {number[]} numbers
   * @param {number[]} place
   * @returns {Grip | null}
   */
  #grip(step, shape, numbers, place) {
    const isNear = (/** @type {number[]} */ point) =>
      this.#inView(step, point).every((value, axis) => Math.abs(value - place[axis]) <= REACH + 2);
    if (shape.kind !== "boxes") {
      const canTurn = shape.kind === "points" && isSame(shape, this.editor.shape);
      if (canTurn && isNear(this.#tip(step, shape))) return { shape, numbers, turns: true };
      return isNear(numbers) ? { shape, numbers } : null;
    }
    const pixel = onCanvas(step, /** @type {[number, number]} */ (this.camera.toSubject(place)));
    const reach = REACH / this.camera.zoom;
    const edges = [0, 1].map((axis) => {
      const [low, length] = [pixel[axis] - numbers[axis], numbers[axis + 2]];
      // Inside, a small box leaves room to be moved by its middle.
      const inside = Math.min(reach, length / 4);
      if (low < -reach || low > length + reach) return Number.NaN;
      return low < inside ? -1 : low > length - inside ? 1 : 0;
    });
    if (edges.some(Number.isNaN)) return null;
    return { shape, numbers, edges: edges.some(Boolean) ? edges : undefined };
  }

  /**
   * @param {Step} step
   * @param {Shape} shape
   */
  #tip(step, { name }) {
    const [, [x, y] = [0, 0], angle] = step.points.find(([each]) => each === name) ?? [];
    return tipOf([x, y], angle ?? 0, this.camera);
  }

  /**
   * @param {Step} step
   * @param {MouseEvent} event
   * @returns {number[]}
   */
  #pixelAt(step, event) {
    const [x, y] = this.camera.toSubject(this.camera.placeOf(event));
    return onCanvas(step, [x, y]);
  }

  /**
   * @param {Step} step
   * @param {number[]} point
   */
  #inView(step, [x, y]) {
    return this.camera.toCanvas(fromPivot(step, [x, y])).map((value) => value / devicePixelRatio);
  }

  /**
   * With the draft in it, and a source's boxes dashed.
   * @param {Step} played
   * @returns {Step}
   */
  #adjusted(played) {
    const { step, scopes, shape } = this.editor;
    if (!step) return dressed(played);
    const { draft } = this.shapes;
    /** @type {Step} */
    let shown = {
      ...step,
      boxes: step.boxes.map(([name, box]) => [name, box, !scopes.origin(["boxes", name])]),
    };
    if (draft) shown = withShape(shown, draft.shape, draft.numbers, draft.angle);
    const chosen = shape?.kind === "points" ? shape.name : null;
    shown.points = shown.points.map(([name, at, angle]) => [
      name,
      at,
      name === chosen ? (angle ?? 0) : angle,
    ]);
    return shown;
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { step, shape, scopes } = this.editor;
    const { numbers, draft } = this.shapes;
    const grip = this.camera.pointer && this.#gripAt(this.camera.pointer);
    this.#view.style.cursor = step && this.tool !== "select" ? "crosshair" : this.#cursor(grip);
    if (!step || !shape || !numbers) return;
    const [x, y, width, height] = numbers;
    const corners = [0, 0.5, 1].flatMap((down) =>
      [0, 0.5, 1].map((across) => [x + across * width, y + down * height]),
    );
    const handles = {
      boxes: corners.toSpliced(4, 1),
      points: [this.#tip(this.#adjusted(step), shape)],
      pivot: [numbers],
    };
    const size = HANDLE * devicePixelRatio;
    Object.assign(context, { fillStyle: "#fff", lineWidth: 1.5 * devicePixelRatio });
    context.strokeStyle = shape.kind === "pivot" ? "#101216" : colorOf(shape.name);
    for (const handle of handles[shape.kind]) {
      const [left, top] = this.#inView(step, handle).map((at) =>
        Math.round(at * devicePixelRatio - size / 2),
      );
      context.fillRect(left, top, size, size);
      context.strokeRect(left, top, size, size);
    }
    if (!draft) return;
    const amount =
      draft.angle === undefined
        ? (shape.kind === "boxes" ? words.rectangle : words.point)(/** @type {any} */ (numbers))
        : `${draft.angle}°`;
    showText(
      byId("pointer"),
      `${titleOf(shape)}: ${amount} · ${scopes.of(settingOf(shape)).words}`,
    );
  }

  /** @param {Grip | null} grip */
  #cursor(grip) {
    if (!grip?.edges) return grip ? (grip.turns ? "crosshair" : "move") : "";
    const [mirrorX, mirrorY] = this.camera.mirror;
    const [across, down] = [
      grip.edges[0] * mirrorX * (this.editor.step?.flip ? -1 : 1),
      grip.edges[1] * mirrorY,
    ];
    if (!across || !down) return across ? "ew-resize" : "ns-resize";
    return across === down ? "nwse-resize" : "nesw-resize";
  }
}

/**
 * The art, its shapes and its pivot, with some room round them. Cells are often mostly empty.
 * @param {{ ink: number[], bounds: number[], steps: Step[] }} animation
 */
function closeUp({ ink, bounds, steps }) {
  const corners = steps.flatMap((step) =>
    shapesOf(step).flatMap(([, [x, y, width = 0, height = 0]]) => [
      fromPivot(step, [x, y]),
      fromPivot(step, [x + width, y + height]),
    ]),
  );
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const room = ink[axis + 2] / 5;
    const low = Math.max(bounds[axis], ink[axis] - room);
    const high = Math.min(bounds[axis] + bounds[axis + 2], ink[axis] + ink[axis + 2] + room);
    return corners.reduce(
      ([a, b], at) => [Math.min(a, at[axis]), Math.max(b, at[axis])],
      [low, high],
    );
  });
  return [left, top, right - left, bottom - top];
}

/**
 * What a grip's shape becomes, in whole pixels, as the pointer goes from `start` to `now`.
 * @param {Grip} grip
 * @param {number[]} start
 * @param {number[]} now
 * @param {boolean} isLocked Keep to one axis, or to steps of 15 degrees.
 */
function dragged({ numbers, edges, turns }, start, now, isLocked) {
  if (turns) {
    const degrees = (Math.atan2(now[1] - numbers[1], now[0] - numbers[0]) * 180) / Math.PI;
    const notch = isLocked ? 15 : 1;
    return { numbers, angle: Math.round(degrees / notch) * notch };
  }
  const shift = [0, 1].map((axis) => now[axis] - start[axis]);
  const moved = [...numbers];
  if (isLocked && !edges) shift[Math.abs(shift[0]) < Math.abs(shift[1]) ? 0 : 1] = 0;
  for (const axis of [0, 1]) {
    if (!edges) moved[axis] = Math.round(numbers[axis] + shift[axis]);
    else if (edges[axis]) {
      const still = numbers[axis] + (edges[axis] < 0 ? numbers[axis + 2] : 0);
      const edge = Math.round(now[axis]);
      [moved[axis], moved[axis + 2]] = [Math.min(still, edge), Math.max(1, Math.abs(edge - still))];
    }
  }
  return { numbers: moved };
}
