// Where the data comes from: the server, or the page itself where it was saved as one file.

import { byId } from "./dom.js";

const POLL_MILLISECONDS = 200;

const saved = JSON.parse(byId("saved")?.textContent ?? "null");

export const isLive = saved === null;

/** Fetches a path of the server's. What was refused is thrown, with the reason. */
export async function request(path) {
  if (saved && path in saved.refusals) throw new Error(saved.refusals[path]);
  const response = await fetch(saved ? saved.files[path] : path);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** The list of sheets, and how the wanted one stands (or the first, if that is gone). */
export async function requestState(wanted) {
  if (isLive) return (await request(`state?${wanted}`)).json();
  const sheet = saved.states.find(({ id }) => id === wanted.get("sheet")) ?? saved.states[0];
  return { ...saved.listing, sheet };
}

/** Runs `refresh` again and again, never twice at once. Returns a function that asks for a run. */
export function keepRefreshing(refresh) {
  let latest = Promise.resolve();
  const refreshNow = () => (latest = latest.then(refresh));
  const poll = async () => {
    await refreshNow();
    if (isLive) setTimeout(poll, POLL_MILLISECONDS);
  };
  poll();
  // A hidden tab's timers are slowed, so catch up as soon as it is seen again.
  document.addEventListener("visibilitychange", refreshNow);
  return refreshNow;
}
