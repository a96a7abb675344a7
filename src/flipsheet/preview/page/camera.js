// Zoom and pan over a view, by wheel and drag.

const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64];
const SMALLEST_FITTED_ZOOM = 0.01;
const LARGEST_FITTED_ZOOM = 16;
const WHEEL_NOTCH = 50;
const PAN_NOTCH = 48;
const LEAST_DRAG = 4;

export class Camera {
  zoom = 1;
  /** The point of the subject that lies in the middle of the view. */
  center = [0, 0];
  /** -1 on an axis that is mirrored. */
  mirror = [1, 1];
  /** The view's size, in CSS pixels. */
  size = [0, 0];
  /** Whether the zoom follows the subject and the view, because nobody has chosen one. */
  fitted = true;
  /** Where the pointer is in the view, in CSS pixels; null when it is elsewhere. */
  pointer = /** @type {number[] | null} */ (null);
  #subject = [0, 0, 1, 1];
  #wheel = 0;
  #drag = null;
  #isClick = false;

  constructor(view, { margin, onChange, onClick = () => {} }) {
    this.view = view;
    Object.assign(this, { margin, onChange, onClick });
    new ResizeObserver(([{ contentRect }]) => {
      this.size = [contentRect.width, contentRect.height];
      if (this.fitted) this.fit();
      onChange();
    }).observe(view);
    view.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    view.addEventListener("pointerdown", (event) => this.#press(event));
    view.addEventListener("pointermove", (event) => this.#move(event));
    view.addEventListener("pointerup", () => this.#release());
    view.addEventListener("click", ({ detail }) => this.#isClick && detail < 2 && this.onClick());
    view.addEventListener("pointercancel", () => (this.#drag = null));
    view.addEventListener("pointerleave", () => this.#point(null));
    view.addEventListener("dblclick", () => this.fit());
  }

  /** Screen pixels to one of the subject's: a whole number when enlarging, so that all are alike. */
  get scale() {
    const scale = this.zoom * devicePixelRatio;
    return scale < 1 ? scale : Math.round(scale);
  }

  /** Where a point of the subject lies on the view's canvas. */
  toCanvas(point) {
    return [0, 1].map((axis) => this.#origin(axis) + point[axis] * this.scale * this.mirror[axis]);
  }

  /** The point of the subject at a place in the view. */
  toSubject(place) {
    return [0, 1].map(
      (axis) =>
        ((place[axis] * devicePixelRatio - this.#origin(axis)) / this.scale) * this.mirror[axis],
    );
  }

  /** Sets what `fit` fits, without moving. */
  setSubject(rectangle) {
    this.#subject = rectangle;
  }

  /** Centres the subject, keeping a zoom that was chosen. */
  recenter() {
    const [x, y, width, height] = this.#subject;
    this.center = [x + width / 2, y + height / 2];
    if (this.fitted) {
      const [across, down] = this.size.map((length) => length - 2 * this.margin);
      const room = Math.min(across / width, down / height, LARGEST_FITTED_ZOOM);
      this.zoom = room < 1 ? Math.max(room, SMALLEST_FITTED_ZOOM) : Math.floor(room);
    }
    this.onChange();
  }

  fit() {
    this.fitted = true;
    this.recenter();
  }

  /** Goes a notch in (1) or out (-1), keeping still what lies at `anchor`. */
  zoomBy(direction, anchor = null) {
    const before = anchor && this.toSubject(anchor);
    const beyond = ZOOMS.filter((zoom) => Math.sign(zoom - this.zoom) === direction);
    this.zoom = beyond.at(direction > 0 ? 0 : -1) ?? this.zoom;
    this.fitted = false;
    if (anchor) {
      const after = this.toSubject(anchor);
      this.center = this.center.map((value, axis) => value + before[axis] - after[axis]);
    }
    this.onChange();
  }

  /** Moves the view by a notch; each of `direction`'s two numbers is -1, 0 or 1. */
  pan(direction) {
    const reach = (PAN_NOTCH * devicePixelRatio) / this.scale;
    this.center = this.center.map(
      (value, axis) => value + direction[axis] * reach * this.mirror[axis],
    );
    this.fitted = false;
    this.onChange();
  }

  #origin(axis) {
    const middle = Math.round(this.size[axis] * devicePixelRatio) / 2;
    return Math.floor(middle - this.center[axis] * this.scale * this.mirror[axis]);
  }

  placeOf(event) {
    const { left, top } = this.view.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  #point(place) {
    this.pointer = place;
    this.onChange();
  }

  #turnWheel(event) {
    // In a narrow window the page scrolls, and a plain wheel belongs to that.
    const { scrollHeight, clientHeight } = document.documentElement;
    if (scrollHeight > clientHeight && !event.ctrlKey) return;
    event.preventDefault();
    this.#wheel += event.deltaY;
    if (Math.abs(this.#wheel) < WHEEL_NOTCH) return;
    this.zoomBy(-Math.sign(this.#wheel), this.placeOf(event));
    this.#wheel = 0;
  }

  #press(event) {
    if (event.button > 1) return;
    this.view.setPointerCapture(event.pointerId);
    this.#drag = { from: this.placeOf(event), center: this.center, moved: false };
    this.#point(this.#drag.from);
  }

  #move(event) {
    const [place, drag] = [this.placeOf(event), this.#drag];
    if (drag) {
      const shift = place.map((value, axis) => value - drag.from[axis]);
      drag.moved ||= Math.hypot(...shift) >= LEAST_DRAG;
      if (drag.moved) {
        const reach = devicePixelRatio / this.scale;
        this.center = drag.center.map(
          (value, axis) => value - shift[axis] * reach * this.mirror[axis],
        );
        this.fitted = false;
      }
    }
    this.#point(place);
  }

  #release() {
    this.#isClick = Boolean(this.#drag && !this.#drag.moved);
    this.#drag = null;
  }
}
