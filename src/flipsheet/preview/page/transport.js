// What the stage plays, and the controls over it.

import { Cursor } from "./cursor.js";
import { settings } from "./settings.js";

const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4];

/** How long a finished animation holds its last frame before it is replayed. */
export const REPLAY_MILLISECONDS = 600;

export class Transport {
  cursor = null;
  playing = true;
  scrubbing = false;
  speed = 1;
  /** Milliseconds played since the animation was picked. */
  clock = 0;

  constructor(onEvent) {
    this.onEvent = (event, cursor, lateness) => onEvent(event, cursor, this.clock - lateness);
  }

  get animation() {
    return this.cursor?.animation ?? null;
  }

  /** Whether the loop can be left now, as a game does with `finish()`. */
  get canLeaveLoop() {
    return Boolean(
      this.cursor?.inCycle && !this.cursor.finished && this.animation.cycle.passes !== 1,
    );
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
    if (!this.cursor || !this.playing || this.scrubbing) return;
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

  pauseAt(index) {
    this.playing = false;
    this.cursor.goTo(index);
  }

  stepBy(count) {
    const { length } = this.animation.steps;
    this.pauseAt((this.cursor.index + count + length) % length);
  }

  changeSpeed(notches) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
  }
}
