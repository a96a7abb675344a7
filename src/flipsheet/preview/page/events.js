// The log of events, newest first.

import { byId, element } from "./dom.js";

const MOST_ROWS = 100;

let waiting = [];

/** Rows are made once a screen frame, however many events that had. */
export function logEvent(event, place, clock) {
  waiting.push({ ...event, clock, place });
}

export function drawEvents() {
  if (!waiting.length) return;
  const list = byId("events");
  list.prepend(...waiting.slice(-MOST_ROWS).reverse().map(rowOf));
  while (list.children.length > MOST_ROWS) list.lastChild.remove();
  waiting = [];
}

export function clearEvents() {
  waiting = [];
  byId("events").replaceChildren();
}

function rowOf({ clock, kind, name, data, place }) {
  const row = element(
    "li",
    `event-${kind}`,
    element("time", "", (clock / 1000).toFixed(2)),
    element("span", "name", name),
    element("span", "data", data),
    element("span", "where", place),
  );
  row.title = [name, data].join(" ").trim();
  return row;
}
