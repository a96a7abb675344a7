// What the stage plays, and the controls over it.

import { Cursor, listingOf } from "./cursor.js";
import { settings } from "./settings.js";

const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4];

/** How long a finished animation holds its last frame before it is replayed. */
export const REPLAY_MILLISECONDS = 600;

export class Transport {
  /** @type {Cursor | null} */
  cursor = null;
  playing = true;
  scrubbing = false;
  /** Whether something else moves the cursor: the editor's try-out. */
  isDriven = false;
  speed = 1;
  /** Milliseconds played since the animation was picked. */
  clock = 0;

  constructor(onEvent) {
    this.onEvent = (event, cursor, lateness) => onEvent(event, cursor, this.clock - lateness);
  }

  get animation() {
    return this.cursor?.animation ?? null;
  }

  /** Whether there is a loop to leave, as a game does with `finish()`. */
  get canLeaveLoop() {
    return Boolean(this.cursor && this.animation.cycle.passes !== 1);
  }

  pick(animation) {
    this.picked = animation;
    this.cursor = animation && new Cursor(animation, this.onEvent);
    this.clock = 0;
  }

  /** Moves to a new version of the sheet. Says whether that still has the animation. */
  carryOver({ animations }) {
    const counterpart = (old) => animations.find(({ name }) => name === old?.name);
    const animation = counterpart(this.animation);
    if (!animation) return false;
    this.cursor.carryOver(animation);
    this.picked = counterpart(this.picked) ?? animation;
    return true;
  }

  advance(milliseconds) {
    if (!this.cursor || !this.playing || this.scrubbing || this.isDriven) return;
    this.clock += milliseconds * this.speed;
    this.cursor.advance(milliseconds * this.speed, settings.follow);
    if (!this.cursor.finished) return;
    if (!settings.replay) this.playing = false;
    else if (this.cursor.overtime > REPLAY_MILLISECONDS * this.speed) this.restart();
  }

  /** Back to the start of what was picked, even if successors have been followed since. */
  restart() {
    this.pick(this.picked);
  }

  togglePlaying() {
    this.playing = !this.playing;
    if (this.playing && this.cursor.finished) this.restart();
  }

  /** Where it stands, for `goBackTo`. */
  get place() {
    const { picked, animation, playing } = this;
    return { picked, animation, playing, position: this.cursor?.position ?? 0 };
  }

  goBackTo({ picked, animation, playing, position }) {
    this.pick(animation);
    if (animation) this.pauseAt(position);
    Object.assign(this, { picked, playing });
  }

  /** A position past the end is the last. */
  pauseAt(position) {
    this.playing = false;
    this.cursor.goToPosition(Math.min(position, listingOf(this.animation).steps.length - 1));
  }

  stepBy(count) {
    const { length } = listingOf(this.animation).steps;
    this.pauseAt((this.cursor.position + count + length) % length);
  }

  changeSpeed(notches) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
  }
}
