// @ts-check
// Menus for what the character wears, and for its palette. Python dresses it.

import { byId, element } from "./dom.js";
import { isLive } from "./feed.js";

/**
 * One menu. `key` is its name in the address, and an empty `chosen` is nothing.
 * @typedef {{ key: string, label: string, options: string[], chosen: string }} Choice
 */

let shown = "[]";

/**
 * @param {Choice[]} choices
 * @param {(key: string, option: string) => void} onChoose
 */
export function showWardrobe(choices, onChoose) {
  // A saved copy holds only what the file says is worn.
  const offered = isLive ? choices : [];
  const text = JSON.stringify(offered.map(({ key, options }) => [key, options]));
  if (text !== shown)
    byId("wardrobe").replaceChildren(...offered.map((each) => menu(each, onChoose)));
  shown = text;
  for (const [at, select] of byId("wardrobe").querySelectorAll("select").entries()) {
    select.value = offered[at].chosen;
  }
}

/**
 * @param {Choice} choice
 * @param {(key: string, option: string) => void} onChoose
 */
function menu({ key, label, options }, onChoose) {
  const select = element(
    "select",
    "",
    new Option("none", ""),
    ...options.map((name) => new Option(name, name)),
  );
  select.ariaLabel = label;
  select.onchange = () => onChoose(key, select.value);
  return element("label", "", element("span", "name", label), select);
}
