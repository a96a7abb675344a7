// A cell for each step, as wide as its time. Only the cells near the view exist.

import { stepAt } from "./cursor.js";
import { byId, element, setText } from "./dom.js";
import { drawThumbnail } from "./drawing.js";
import * as words from "./words.js";

const USUAL_STEP_WIDTH = 44;
const WIDEST_TRACK = 4_000_000; // Browsers lay out nothing much wider.
const THUMBNAIL_HEIGHT = 66;
const EDGE = 24;

export class Timeline {
  #scroller = byId("scroller");
  #track = byId("track");
  #animation = null;
  /** By step index. */
  #cells = new Map();
  #current = null;
  #time = null;
  /** Pixels for a millisecond. */
  #scale = 1;
  #width = 0;
  /** The same for every step, so that their scales are too; a short step crops its own. */
  #thumbnailSize = null;

  constructor(transport, onPick) {
    this.transport = transport;
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.#layOut();
    }).observe(this.#scroller);
    this.#scroller.onscroll = () => this.#fillView();
    this.#track.onpointerdown = (event) => {
      if (event.button || !this.#animation) return;
      this.#track.setPointerCapture(event.pointerId);
      Object.assign(transport, { scrubbing: true, playing: false });
      this.#scrub(event);
    };
    this.#track.onpointermove = (event) => transport.scrubbing && this.#scrub(event);
    this.#track.onlostpointercapture = () => (transport.scrubbing = false);
    byId("successor").onclick = () => onPick(this.#animation.successor);
  }

  show(animation) {
    this.#animation = animation;
    byId("successor").hidden = !animation?.successor;
    setText(byId("successor-name"), animation?.successor?.name ?? "");
    this.#track.ariaValueMax = animation?.steps.length ?? 1;
    this.#layOut();
  }

  draw(cursor) {
    setText(byId("place"), cursor ? placeOf(cursor) : "");
    if (!cursor || (cursor.time === this.#time && cursor.index === this.#current)) return;
    this.#time = cursor.time;
    const x = cursor.time * this.#scale;
    byId("playhead").style.transform = `translateX(${x}px)`;
    if (cursor.index === this.#current) return;
    this.#cells.get(this.#current)?.classList.remove("current");
    this.#cells.get(cursor.index)?.classList.add("current");
    this.#current = cursor.index;
    this.#track.ariaValueNow = cursor.index + 1;
    this.#track.ariaValueText = `${cursor.index + 1}: ${cursor.step.frame.name}`;
    const { scrollLeft } = this.#scroller;
    const isOutOfView = x < scrollLeft || x > scrollLeft + this.#width - EDGE;
    if (isOutOfView && !this.transport.scrubbing) this.#scroller.scrollLeft = x - EDGE;
  }

  #scrub(event) {
    const x = event.clientX - this.#track.getBoundingClientRect().left;
    this.transport.cursor?.seek(x / this.#scale);
  }

  #layOut() {
    const animation = this.#animation;
    this.#cells.clear();
    this.#current = null;
    byId("steps").replaceChildren();
    this.#track.hidden = !animation;
    if (!animation) return;
    const durations = animation.steps.map((step) => step.duration).filter(Boolean);
    const usual = durations.sort((a, b) => a - b)[(durations.length - 1) >> 1];
    const width = Math.max(this.#width, (USUAL_STEP_WIDTH * animation.length) / usual);
    this.#scale = Math.min(width, WIDEST_TRACK) / animation.length;
    const room = Math.min(usual * this.#scale, 2 * THUMBNAIL_HEIGHT);
    this.#thumbnailSize = [Math.max(USUAL_STEP_WIDTH, room) - 2, THUMBNAIL_HEIGHT];
    this.#track.style.width = `${animation.length * this.#scale}px`;
    byId("regions").replaceChildren(...this.#regions());
    this.#fillView();
  }

  #fillView() {
    if (!this.#animation) return;
    const left = this.#scroller.scrollLeft;
    const [first, last] = [left - this.#width, left + 2 * this.#width].map((x) =>
      x > 0 ? stepAt(this.#animation, x / this.#scale) : 0,
    );
    for (const [index, cell] of this.#cells) {
      if (index >= first && index <= last) continue;
      cell.remove();
      this.#cells.delete(index);
    }
    for (let index = first; index <= last; index++) {
      if (this.#cells.has(index)) continue;
      this.#cells.set(index, byId("steps").appendChild(this.#cell(index)));
    }
  }

  #cell(index) {
    const step = this.#animation.steps[index];
    const canvas = element("canvas");
    drawThumbnail(canvas, this.#thumbnailSize, this.#animation, step);
    const cell = element(
      "div",
      index === this.#current ? "step current" : "step",
      element("span", "thumbnail backdrop", canvas),
      element("span", "label", element("b", "", `${index + 1}`), words.duration(step.duration)),
      element("span", "marks", ...step.marks.map((name) => element("span", "mark", name))),
    );
    cell.title = [step.frame.name, words.duration(step.duration), ...step.marks].join(" · ");
    return this.#placed(cell, index, index);
  }

  #regions() {
    const { steps, cycle } = this.#animation;
    const { first, last, passes } = cycle;
    if (passes === 1) return [this.#region("", "plays once", 0, steps.length - 1)];
    return [
      first > 0 && this.#region("", "intro", 0, first - 1),
      this.#region("loop", passes ? `plays ${passes} times` : "loops", first, last),
      last < steps.length - 1 &&
        this.#region("", passes ? "outro" : "on finish", last + 1, steps.length - 1),
    ].filter(Boolean);
  }

  #region(kind, label, first, last) {
    return this.#placed(element("div", `region ${kind}`, element("span", "", label)), first, last);
  }

  #placed(target, first, last) {
    const { steps } = this.#animation;
    const [start, end] = [steps[first].start, steps[last].start + steps[last].duration];
    target.style.left = `${start * this.#scale}px`;
    target.style.width = `${(end - start) * this.#scale}px`;
    return target;
  }
}

function placeOf({ animation, index, pass, inCycle }) {
  const { passes } = animation.cycle;
  const step = `Step ${index + 1} of ${animation.steps.length}`;
  return inCycle && passes > 1 ? `${step} · pass ${pass} of ${passes}` : step;
}
