// Wires a table of commands to its buttons, its keys and the list of shortcuts.

import { byId, element } from "./dom.js";

const KEY_NAMES = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/**
 * `groups` holds commands by heading and name. A command has `label`, `keys` and `run`, and may
 * have `isOn` and `isPossible`. Returns a function that brings the buttons up to date.
 */
export function wireControls(groups, afterEach) {
  const commands = Object.assign({}, ...Object.values(groups));
  const isPossible = (command) => Boolean(command.isPossible?.() ?? true);
  const run = (command) => {
    if (isPossible(command)) command.run();
    afterEach();
  };
  const buttons = [...document.querySelectorAll("[data-command]")].map((button) => {
    const command = commands[button.dataset.command];
    button.ariaLabel = command.label;
    button.title = `${command.label} (${keyName(command.keys[0])})`;
    button.onclick = () => run(command);
    return [button, command];
  });
  addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = Object.values(commands).find(({ keys }) => keys.includes(key));
    if (!command) return;
    event.preventDefault();
    run(command);
  });
  byId("shortcuts").append(...Object.entries(groups).map(shortcutList));
  byId("help").onclick = ({ target }) => target === byId("help") && target.close();

  return () => {
    for (const [button, command] of buttons) {
      const [pressed, disabled] = [
        command.isOn ? String(command.isOn()) : null,
        !isPossible(command),
      ];
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
      if (button.disabled !== disabled) button.disabled = disabled;
    }
  };
}

function isShortcut(event) {
  // AltGr, which some keyboards need for brackets, may report itself as Ctrl and Alt.
  const isModified = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  const isTyping = event.target.matches("input[type=search], select");
  return !(isModified || event.metaKey || isTyping || byId("help").open);
}

function keyName(key) {
  return KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

function shortcutList([heading, commands]) {
  const rows = Object.values(commands).map(({ label, keys }) =>
    element("li", "", label, element("kbd", "", keyName(keys[0]))),
  );
  return element("section", "", element("h3", "", heading), element("ul", "", ...rows));
}
