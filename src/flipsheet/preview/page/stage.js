// The stage: the current step, large, with its pivot at the origin.

import { Camera } from "./camera.js";
import { listingOf } from "./cursor.js";
import { blankContext, byId, setText, showText } from "./dom.js";
import { drawFrame, dressed, fromPivot, onCanvas, sideOf } from "./drawing.js";
import { drawOverlays } from "./overlays.js";
import { settings } from "./settings.js";
import * as words from "./words.js";

const ONION_SKINS = [
  { distance: -1, tint: "#ff6b6b" },
  { distance: 1, tint: "#4dabf7" },
];

export class Stage {
  #drawn = null;
  #isStale = true;
  #ghost = document.createElement("canvas");
  camera = new Camera(byId("stage-view"), { margin: 44, onChange: () => this.invalidate() });
  /** The editor shows a change that is under way by the first, and its handles by the second. */
  adjust = dressed;
  onDraw = (_context) => {};
  /** What zooming to fit fits. */
  subjectOf = (animation) => animation.bounds;

  invalidate() {
    this.#isStale = true;
  }

  show(animation) {
    setText(byId("animation-name"), animation?.name ?? "");
    setText(byId("animation-summary"), animation ? summary(animation) : "");
    if (animation) this.camera.setSubject(this.subjectOf(animation));
    this.invalidate();
  }

  draw(cursor) {
    const step = cursor?.step ?? null;
    if (step === this.#drawn && !this.#isStale) return;
    [this.#drawn, this.#isStale] = [step, false];
    const { camera } = this;
    camera.mirror = [settings.flipX ? -1 : 1, settings.flipY ? -1 : 1];
    const picture = blankContext(byId("picture"), ...camera.size);
    const overlay = blankContext(byId("overlay"), ...camera.size);
    setText(byId("zoom"), `${Math.round(camera.zoom * 100)}%`);
    showText(byId("pointer"), step && camera.pointer && this.#pixelUnderPointer(step));
    if (!step || camera.size.includes(0)) return;
    if (settings.onion) this.#drawOnionSkins(picture, cursor);
    this.#drawStep(picture, step);
    drawOverlays(overlay, camera, this.adjust(step));
    this.onDraw(overlay);
  }

  #drawStep(context, bare) {
    const step = dressed(bare);
    const { scale, mirror } = this.camera;
    const corner = this.camera.toCanvas(fromPivot(step, [0, 0]));
    drawFrame(context, step.frame, ...corner, scale * mirror[0] * sideOf(step), scale * mirror[1]);
  }

  #drawOnionSkins(context, cursor) {
    for (const { distance, tint } of ONION_SKINS) {
      const step = neighbour(cursor, distance);
      if (!step) continue;
      const ghost = blankContext(this.#ghost, ...this.camera.size);
      this.#drawStep(ghost, step);
      ghost.save();
      Object.assign(ghost, {
        globalCompositeOperation: "source-atop",
        globalAlpha: 0.6,
        fillStyle: tint,
      });
      ghost.fillRect(0, 0, this.#ghost.width, this.#ghost.height);
      ghost.restore();
      context.globalAlpha = 0.35;
      context.drawImage(this.#ghost, 0, 0);
      context.globalAlpha = 1;
    }
  }

  /** On the frame's canvas, which is how files give boxes and points. */
  #pixelUnderPointer(step) {
    const place = this.camera.toSubject(this.camera.pointer);
    return words.point(onCanvas(step, place).map(Math.floor));
  }
}

/** The step before or after the cursor's; across the seam, in a cycle that repeats. */
function neighbour({ animation, index, inCycle }, distance) {
  const { first, last, passes } = animation.cycle;
  if (!inCycle || passes === 1) return animation.steps[index + distance];
  const length = last - first + 1;
  return animation.steps[first + ((index - first + distance + length) % length)];
}

function summary(animation) {
  const { steps, length, isRandom, restores, facing, drawnFacing, isLoose } = listingOf(animation);
  if (isLoose) return "in no animation";
  return [
    facing !== drawnFacing && `${facing}, mirrored from ${drawnFacing}`,
    words.counted(steps.length, "step"),
    words.duration(length),
    isRandom && "random: one sample pass",
    restores && "then restores the earlier frame",
  ]
    .filter(Boolean)
    .join(" · ");
}
