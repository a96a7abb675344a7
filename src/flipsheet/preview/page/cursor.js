// A place in an animation. It knows no playback rules: Python wrote down the move that follows
// each step, with the events that it sends, and the cursor makes those moves as time passes.

// Steps may be far shorter than a screen's frame; past this many at once, time is dropped.
const MOST_MOVES = 1000;

export class Cursor {
  index = 0;
  elapsed = 0;

  /** `onEvent` hears each event, with the cursor and how many milliseconds ago it fell due. */
  constructor(animation, onEvent = () => {}) {
    this.onEvent = onEvent;
    this.begin(animation);
  }

  get step() {
    return this.animation.steps[this.index];
  }

  /** The step's place on the timeline, where a step that plays twice in a pass may stand once. */
  get position() {
    return this.animation.positions?.[this.index] ?? this.index;
  }

  /** Milliseconds along the timeline, which shows the cycle once. */
  get time() {
    const { start, duration } = listingOf(this.animation).steps[this.position];
    return start + Math.min(this.elapsed, duration);
  }

  /** Milliseconds since the animation ended; 0 until then. */
  get overtime() {
    return this.finished ? this.elapsed - this.step.duration : 0;
  }

  get inCycle() {
    const { first, last } = this.animation.cycle;
    return first <= this.index && this.index <= last;
  }

  begin(animation) {
    this.animation = animation;
    this.goTo(0);
    this.leaving = false;
    this.pass = 1;
    this.opening = animation.opening;
  }

  /** Jumps without sending events. */
  goTo(index, elapsed = 0) {
    Object.assign(this, { index, elapsed, opening: null, finished: false });
    if (!this.inCycle) this.pass = 1;
  }

  seek(time) {
    const listing = listingOf(this.animation);
    const position = stepAt(listing, time);
    const { start, duration } = listing.steps[position];
    this.goToPosition(position, Math.max(0, Math.min(time - start, duration)));
  }

  goToPosition(position, elapsed = 0) {
    this.goTo(this.animation.positions?.indexOf(position) ?? position, elapsed);
  }

  /** Keeps the place in a newer version of the animation, as far as that has it. */
  carryOver(animation) {
    this.animation = animation;
    this.index = Math.min(this.index, animation.steps.length - 1);
    this.elapsed = Math.min(this.elapsed, this.step.duration);
    this.opening &&= animation.opening;
    this.finished &&= this.step.next.to === null;
  }

  advance(milliseconds, followsSuccessors = false) {
    this.elapsed += milliseconds;
    for (let moves = 0; moves < MOST_MOVES; moves++) {
      if (this.opening) this.#make(this.opening, this.elapsed);
      if (this.finished || this.elapsed < this.step.duration) return;
      const spare = this.elapsed - this.step.duration;
      this.#make(this.#nextMove(), spare);
      if (this.finished && followsSuccessors && this.animation.successor) {
        this.begin(this.animation.successor);
      }
      if (!this.finished) this.elapsed = spare;
    }
    this.elapsed = Math.min(this.elapsed, this.step.duration);
  }

  #nextMove() {
    const { again, next } = this.step;
    const isLastPass = this.leaving || this.pass >= (this.animation.cycle.passes ?? Infinity);
    if (!again || isLastPass) return next;
    this.pass++;
    return again;
  }

  #make({ to, events }, lateness) {
    this.opening = null;
    this.finished = to === null;
    this.index = to ?? this.index;
    for (const event of events) this.onEvent(event, this, lateness);
  }
}

/** The steps as the timeline has them: as they play, or in the editor as the file lists them. */
export const listingOf = (animation) => animation.listing ?? animation;

/** The index of the last step that starts at or before `time`. */
export function stepAt({ steps }, time) {
  let [low, high] = [0, steps.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (steps[middle].start <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}
