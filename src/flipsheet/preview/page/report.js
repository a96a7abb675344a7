// What the page says about the files: the list of sheets, their problems, and how fresh it is.

import { byId, element, setText, showText } from "./dom.js";
import { isLive } from "./feed.js";
import * as words from "./words.js";

const TOAST_MILLISECONDS = 6000;

let toastTimer;
let revealedId;

export function showState(state, sheet, onOpen) {
  const { name = state.title, errors = [], warnings = [] } = state.sheet ?? {};
  document.title = `${errors.length ? "⚠ " : ""}${name} · flipsheet`;
  byId("sheet-name").replaceChildren(...pathParts(name));
  const counts = [
    words.counted(sheet.animations.length, "animation"),
    words.counted(sheet.frames.length, "frame"),
  ];
  setText(byId("sheet-summary"), sheet.version ? counts.join(" · ") : "");
  showSheets(state, onOpen);

  byId("errors").hidden = !errors.length;
  const outlook = sheet.version ? "Showing the last good version" : "Nothing to show yet";
  setText(byId("errors-title"), `${words.counted(errors.length, "error")} · ${outlook}`);
  byId("error-list").replaceChildren(...errors.map(problemRow));
  byId("warnings").hidden = !warnings.length;
  setText(byId("warning-count"), `${warnings.length}`);
  byId("warning-list").replaceChildren(...warnings.map(problemRow));
  showText(byId("stage-note"), state.sheet ? "" : "No sheets here yet. Save one into the folder.");

  if (!isLive) showStatus("saved", "Saved copy");
  else if (errors.length) showStatus("broken", "Waiting for a good save");
  else showStatus("live", `Live · ${new Date().toLocaleTimeString([], { hour12: false })}`);
}

export function showStatus(kind, text) {
  byId("status").className = kind;
  setText(byId("status"), text);
}

/** `kind` is "error" or "note". */
export function showToast(text, kind = "error") {
  byId("toast").className = kind;
  showText(byId("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => showText(byId("toast"), ""), TOAST_MILLISECONDS);
}

function showSheets({ isFolder, sheets, sheet }, onOpen) {
  byId("folder").hidden = !isFolder;
  setText(byId("sheet-count"), `${sheets.length}`);
  const list = byId("sheets");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(
    ...sheets.map(({ id, name, isBroken }) =>
      Object.assign(element("button", isBroken ? "broken" : "", ...pathParts(name)), {
        title: isBroken ? `${name} has errors` : name,
        ariaCurrent: String(id === sheet.id),
        onclick: () => onOpen(id),
      }),
    ),
  );
  const current = list.querySelector("[aria-current=true]");
  if (hadFocus) current?.focus({ preventScroll: true });
  if (sheet?.id !== revealedId) current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  revealedId = sheet?.id;
}

/** Where room is short, the folders give way and the file's name stays. */
function pathParts(path) {
  const cut = path.lastIndexOf("/") + 1;
  return [element("span", "folders", path.slice(0, cut)), element("span", "name", path.slice(cut))];
}

function problemRow({ place, message }) {
  return element("li", "", element("code", "", place), element("span", "", message));
}
