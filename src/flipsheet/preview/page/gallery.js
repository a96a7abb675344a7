// Every animation, playing. Only the cards in sight are moved on and drawn.

import { Cursor, listingOf } from "./cursor.js";
import { byId, element, setText, showText } from "./dom.js";
import { drawThumbnail, fittingScale } from "./drawing.js";
import { REPLAY_MILLISECONDS } from "./transport.js";

const THUMBNAIL = [120, 96];

export class Gallery {
  /** By their elements, in order. */
  #cards = new Map();
  #inSight = new Set();
  #selected = null;
  #list = byId("gallery");
  #filter = byId("filter");
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && this.#cards.has(target)) this.#inSight.add(this.#cards.get(target));
      else this.#inSight.delete(this.#cards.get(target));
    }
  });

  constructor(onPick) {
    this.onPick = onPick;
    this.#filter.oninput = () => this.#applyFilter();
    this.#filter.onkeydown = (event) => this.#pressInFilter(event);
  }

  /** Cards are kept by name, so that a save disturbs neither their playing nor the scrolling. */
  show(animations) {
    const earlier = new Map([...this.#cards.values()].map((card) => [card.animation.name, card]));
    // Most animations share a scale, so that a character is one size on all its cards.
    const scales = animations.map((each) => fittingScale(THUMBNAIL, each)).sort((a, b) => a - b);
    const usualScale = Math.max(1, scales[(scales.length - 1) >> 1]);
    const cards = animations.map((animation) => {
      const card = earlier.get(animation.name) ?? this.#newCard(animation);
      earlier.delete(animation.name);
      card.carryOver(animation, usualScale);
      return card;
    });
    for (const gone of earlier.values()) {
      this.#observer.unobserve(gone.element);
      this.#inSight.delete(gone);
      gone.element.remove();
    }
    let place = this.#list.firstChild;
    for (const card of cards) {
      if (card.element === place) place = place.nextSibling;
      else this.#list.insertBefore(card.element, place);
    }
    this.#cards = new Map(cards.map((card) => [card.element, card]));
    this.#applyFilter();
  }

  select(animation) {
    const card = [...this.#cards.values()].find((each) => each.animation === animation) ?? null;
    if (card === this.#selected) return;
    const hadFocus = this.#list.contains(document.activeElement);
    this.#selected?.setSelected(false);
    this.#selected = card;
    if (!card) return;
    card.setSelected(true);
    if (hadFocus) card.element.focus({ preventScroll: true });
    this.#reveal(card.element);
  }

  /** Picks the card after or before `animation`'s, among those that pass the filter. */
  pickBeside(animation, distance) {
    const cards = this.#matching();
    const index = cards.findIndex((card) => card.animation === animation);
    const card = index < 0 ? cards[0] : cards.at((index + distance) % cards.length);
    if (card) this.onPick(card.animation);
  }

  advance(milliseconds) {
    for (const card of this.#inSight) card.advance(milliseconds);
  }

  #newCard(animation) {
    const card = new Card(animation);
    card.element.onclick = () => this.onPick(card.animation);
    this.#observer.observe(card.element);
    return card;
  }

  #matching() {
    return [...this.#cards.values()].filter((card) => !card.element.hidden);
  }

  #applyFilter() {
    const terms = this.#filter.value.toLowerCase().split(/\s+/);
    for (const card of this.#cards.values()) {
      const name = card.animation.name.toLowerCase();
      card.element.hidden = !terms.every((term) => name.includes(term));
    }
    const [shown, all] = [this.#matching().length, this.#cards.size];
    setText(byId("animation-count"), shown === all ? `${all}` : `${shown} of ${all}`);
    showText(byId("gallery-note"), shown ? "" : all ? "No name matches." : "No animations.");
  }

  #pressInFilter(event) {
    if (event.key === "Escape") {
      this.#filter.value = "";
      this.#applyFilter();
    } else if (event.key === "Enter" || event.key === "ArrowDown") {
      const [first] = this.#matching();
      if (first) this.onPick(first.animation);
    } else return;
    event.preventDefault();
    this.#filter.blur();
  }

  /** Scrolls the list alone; `scrollIntoView` would move a narrow page too. */
  #reveal(target) {
    const [list, card] = [this.#list, target].map((each) => each.getBoundingClientRect());
    const shift = (start, end) =>
      Math.min(0, card[start] - list[start] - 12) + Math.max(0, card[end] - list[end] + 12);
    this.#list.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}

class Card {
  #canvas = element("canvas");
  #count = element("span", "count");
  #drawn = null;
  #largestScale = 1;

  constructor(animation) {
    this.cursor = new Cursor(animation);
    this.#canvas.width = this.#canvas.height = 0;
    this.element = element(
      "button",
      "card",
      element("span", "thumbnail backdrop", this.#canvas),
      element("span", "label", element("span", "name", animation.name), this.#count),
    );
    Object.assign(this.element, {
      role: "option",
      title: animation.name,
      ariaLabel: animation.name,
    });
    this.setSelected(false);
  }

  get animation() {
    return this.cursor.animation;
  }

  carryOver(animation, largestScale) {
    this.#largestScale = largestScale;
    this.cursor.carryOver(animation);
    setText(this.#count, `${listingOf(animation).steps.length}`);
  }

  setSelected(isSelected) {
    this.element.ariaSelected = String(isSelected);
    this.element.tabIndex = isSelected ? 0 : -1;
  }

  advance(milliseconds) {
    const { cursor, animation } = this;
    cursor.advance(milliseconds);
    if (cursor.overtime > REPLAY_MILLISECONDS) cursor.begin(animation);
    if (cursor.step === this.#drawn) return;
    this.#drawn = cursor.step;
    drawThumbnail(this.#canvas, THUMBNAIL, animation, cursor.step, this.#largestScale);
  }
}
