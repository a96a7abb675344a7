// What shows through the clear pixels, on the stage and in every thumbnail.

import { byId } from "./dom.js";
import { changeSettings, settings } from "./settings.js";

const BACKGROUNDS = ["checker", "dark", "light", "chosen"];

const swatches = [...byId("backgrounds").querySelectorAll("button")];
const picker = byId("color");

export function nextBackground() {
  choose(BACKGROUNDS[(BACKGROUNDS.indexOf(settings.background) + 1) % BACKGROUNDS.length]);
}

export function startBackgrounds() {
  for (const swatch of swatches) swatch.onclick = () => choose(swatch.dataset.background);
  picker.value = settings.color;
  picker.onclick = picker.oninput = () => choose("chosen");
  choose(settings.background);
}

function choose(background) {
  changeSettings({ background, color: picker.value });
  document.body.dataset.background = background;
  document.body.style.setProperty("--chosen", picker.value);
  for (const swatch of swatches)
    swatch.ariaPressed = String(swatch.dataset.background === background);
}
