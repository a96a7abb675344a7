// @ts-check
// Which of a folder's sheets the artist wants to see.

/** @typedef {{ sheets: { id: string }[], sheet: { id: string } | null }} Listing */

export class Sheets {
  /** @type {Listing} */
  #listing = { sheets: [], sheet: null };
  #wasAsked = false;

  /**
   * @param {string} wanted The id from the address, if it has one.
   * @param {(id: string) => void} onWant
   */
  constructor(wanted, onWant) {
    this.wanted = wanted;
    this.onWant = onWant;
  }

  areSeveral = () => this.#listing.sheets.length > 1;

  /** @param {string} id */
  open(id) {
    this.#wasAsked = true;
    this.#want(id);
  }

  /**
   * Counts from the wanted sheet, which may not be showing yet.
   * @param {number} distance
   */
  openBeside(distance) {
    const { sheets } = this.#listing;
    const index = sheets.findIndex(({ id }) => id === this.wanted);
    this.open(sheets[(index + distance + sheets.length) % sheets.length].id);
  }

  /**
   * Takes in a new listing, and says what to do with the sheet that came with it: "skip" it,
   * show it as "another" sheet, or as a newer version of the "same".
   * @param {Listing} fresh
   */
  receive(fresh) {
    const earlier = this.#listing;
    const has = (/** @type {Listing} */ { sheets }, /** @type {string} */ wanted) =>
      sheets.some(({ id }) => id === wanted);
    if (!has(fresh, this.wanted)) {
      // A sheet that comes as the wanted one goes is that one, renamed.
      const renamed = has(earlier, this.wanted) && fresh.sheets.find(({ id }) => !has(earlier, id));
      this.#wasAsked ||= !renamed && fresh.sheets.length > 1;
      this.#want((renamed || fresh.sheet)?.id ?? "");
    }
    if (fresh.sheet && fresh.sheet.id !== this.wanted) return "skip";
    const isAnother = this.#wasAsked && fresh.sheet?.id !== earlier.sheet?.id;
    [this.#listing, this.#wasAsked] = [fresh, false];
    return isAnother ? "another" : "same";
  }

  /** @param {string} id */
  #want(id) {
    if (id === this.wanted) return;
    this.wanted = id;
    this.onWant(id);
  }
}
