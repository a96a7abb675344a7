// @ts-check
// The facing control: an arrow for each way that some animation of the sheet can face.

import { byId, element, icon } from "./dom.js";

/** Clockwise on the screen, 45 degrees apart. */
export const FACINGS = "right down-right down down-left left up-left up up-right".split(" ");

export class Compass {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #showing = "";

  /** @param {(way: string) => void} onFace */
  constructor(onFace) {
    this.onFace = onFace;
  }

  get ways() {
    return [...this.#buttons.keys()];
  }

  /** @param {{ scripts: { shows: Record<string, string> }[] }} sheet */
  offer({ scripts }) {
    const shown = new Set(scripts.flatMap(({ shows }) => Object.values(shows)));
    const ways = FACINGS.filter((way) => shown.has(way));
    if (ways.join() === this.ways.join()) return;
    this.#buttons = new Map(ways.map((way) => [way, this.#button(way)]));
    byId("compass").replaceChildren(...this.#buttons.values());
  }

  /** @param {{ facing?: string, turns?: boolean } | null} animation */
  show(animation) {
    if (animation?.turns) this.#showing = animation.facing ?? "";
    for (const [way, button] of this.#buttons) {
      button.ariaPressed = String(Boolean(animation?.turns) && way === this.#showing);
    }
  }

  /** Clockwise, to the next facing that shows differently. */
  turn() {
    const [ways, before] = [this.ways, this.#showing];
    const start = ways.indexOf(before);
    for (let count = 1; count < ways.length && this.#showing === before; count++) {
      this.onFace(ways[(start + count) % ways.length]);
    }
  }

  /** @param {string} way */
  #button(way) {
    const radians = (FACINGS.indexOf(way) * Math.PI) / 4;
    const arrow = icon("arrow");
    arrow.style.rotate = `${radians}rad`;
    const button = element("button", "", arrow);
    const [row, column] = [Math.sin(radians), Math.cos(radians)].map((to) => 2 + Math.round(to));
    button.style.gridArea = `${row} / ${column}`;
    button.ariaLabel = `Face ${way}`;
    button.title = `Face ${way} (F for the next)`;
    button.onclick = () => this.onFace(way);
    return button;
  }
}
