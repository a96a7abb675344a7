// Joins the parts: keeps the sheet fresh, and draws once for each frame of the screen.

import { Atlas } from "./atlas.js";
import { startBackgrounds } from "./background.js";
import { commandsFor } from "./commands.js";
import { wireControls } from "./controls.js";
import { showDetails } from "./details.js";
import { byId, setText } from "./dom.js";
import { drawThumbnail } from "./drawing.js";
import { clearEvents, drawEvents, logEvent } from "./events.js";
import { keepRefreshing, requestState } from "./feed.js";
import { Gallery } from "./gallery.js";
import { showState, showStatus } from "./report.js";
import { loadSheet, NO_SHEET } from "./sheet.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

// A tab that was hidden goes on where it stopped.
const LONGEST_TICK = 250;

const transport = new Transport(logEvent);
const stage = new Stage();
const gallery = new Gallery(pick);
const timeline = new Timeline(transport, pick);
const atlas = new Atlas(findStep);
const commands = commandsFor({ transport, stage, atlas, gallery, openBeside });
const updateButtons = wireControls(commands, () => stage.invalidate());

/** What the artist asked for. It lies in the address, so that it outlasts the browser's reload. */
const wanted = new URLSearchParams(location.hash.slice(1));
let state = { sheets: [], sheet: null };
let stateText = null;
let sheet = NO_SHEET;
let shown = null;
let lastTime = performance.now();

function want(key, value) {
  wanted.set(key, value);
  history.replaceState(null, "", `#${wanted}`);
}

function pick(animation) {
  want("animation", animation.name);
  putOnStage(animation);
}

function putOnStage(animation) {
  transport.pick(animation);
  showAnimation();
  stage.camera.recenter();
}

/** Goes to a step that shows one of `frames`, in the current animation if that has one. */
function findStep(frames) {
  for (const animation of [transport.animation, ...sheet.animations]) {
    const index = animation?.steps.findIndex(({ frame }) => frames.includes(frame)) ?? -1;
    if (index < 0) continue;
    if (animation !== transport.animation) pick(animation);
    transport.pauseAt(index);
    return;
  }
}

function open(sheetId) {
  want("sheet", sheetId);
  hurry();
}

function openBeside(distance) {
  const { sheets } = state;
  const index = sheets.findIndex(({ id }) => id === state.sheet.id);
  if (sheets.length > 1) open(sheets.at((index + distance) % sheets.length).id);
}

async function refresh() {
  try {
    const fresh = await requestState(wanted.get("sheet") ?? state.sheet?.id ?? "");
    const text = JSON.stringify(fresh);
    if (text === stateText) return;
    const version = fresh.sheet?.version ?? null;
    const isAnother = fresh.sheet?.id !== state.sheet?.id;
    if (isAnother || version !== sheet.version)
      showSheet(await loadSheet(version, sheet), isAnother);
    [state, stateText] = [fresh, text];
    showState(state, sheet, open);
  } catch (error) {
    // The next try comes soon; the server may have been stopped, or may start again.
    if (stateText !== null) console.warn(error);
    stateText = null;
    showStatus("lost", "Not connected");
  }
}

function showSheet(fresh, isAnother) {
  sheet = fresh;
  const { animations, textures } = sheet;
  document.body.classList.toggle("atlas-only", !animations.length && textures.length > 0);
  gallery.show(animations);
  atlas.show(sheet);
  if (isAnother) clearEvents();
  const named = (name) => animations.find((animation) => animation.name === name);
  const asked = named(wanted.get("animation"));
  // What was asked for may be back, after a save that lacked it.
  const isBack = asked && asked.name !== transport.picked?.name;
  if (isAnother || isBack || !transport.carryOver(sheet)) {
    putOnStage(asked ?? named(sheet.initial) ?? null);
  }
  if (transport.cursor) showIcon(transport.animation);
}

function showAnimation() {
  shown = transport.animation;
  for (const part of [stage, timeline]) part.show(shown);
  gallery.select(shown);
}

function showIcon(animation) {
  const canvas = document.createElement("canvas");
  drawThumbnail(canvas, [32, 32], animation, animation.steps[0]);
  byId("icon").href = canvas.toDataURL();
}

function tick(time) {
  requestAnimationFrame(tick);
  const milliseconds = Math.max(0, Math.min(time - lastTime, LONGEST_TICK));
  lastTime = time;
  transport.advance(milliseconds);
  if (transport.animation !== shown) showAnimation();
  const { cursor, playing, speed } = transport;
  timeline.draw(cursor);
  gallery.advance(milliseconds);
  stage.draw(cursor);
  atlas.draw(cursor?.step.frame ?? null);
  showDetails(cursor?.step ?? null);
  drawEvents();
  updateButtons();
  setText(byId("speed"), `${speed}×`);
  document.body.classList.toggle("paused", !playing);
}

startBackgrounds();
const hurry = keepRefreshing(refresh);
requestAnimationFrame(tick);
