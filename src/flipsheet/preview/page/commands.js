// Everything that a button or a key can do. The first key of each is the one that is shown.

import { nextBackground } from "./background.js";
import { byId } from "./dom.js";
import { clearEvents } from "./events.js";
import { request } from "./feed.js";
import { showToast } from "./report.js";
import { changeSettings, settings } from "./settings.js";

export function commandsFor({ transport, stage, atlas, gallery, openBeside }) {
  const command = (label, keys, run, others) => ({ label, keys, run, ...others });
  const onAnimation = (label, keys, run) =>
    command(label, keys, run, { isPossible: () => transport.cursor });
  const toggle = (label, key, name) =>
    command(label, [key], () => changeSettings({ [name]: !settings[name] }), {
      isOn: () => settings[name],
    });
  const { classList } = document.body;
  const camera = () => (document.body.matches(".large-atlas, .atlas-only") ? atlas : stage).camera;

  return {
    Playing: {
      play: onAnimation("Play or pause", [" "], () => transport.togglePlaying()),
      back: onAnimation("Previous step", ["ArrowLeft", ","], () => transport.stepBy(-1)),
      forward: onAnimation("Next step", ["ArrowRight", "."], () => transport.stepBy(1)),
      restart: onAnimation("Back to the start", ["Home"], () => transport.restart()),
      last: onAnimation("Last step", ["End"], () =>
        transport.pauseAt(transport.animation.steps.length - 1),
      ),
      slower: command("Slower", ["["], () => transport.changeSpeed(-1)),
      faster: command("Faster", ["]"], () => transport.changeSpeed(1)),
      normalSpeed: command("Normal speed", ["1"], () => (transport.speed = 1)),
      leaveLoop: command(
        "Finish loop",
        ["e"],
        () => (transport.cursor.leaving = !transport.cursor.leaving),
        {
          isPossible: () => transport.canLeaveLoop,
          isOn: () => transport.canLeaveLoop && transport.cursor.leaving,
        },
      ),
      replay: toggle("Replay at the end", "r", "replay"),
      follow: toggle("Follow successors", "s", "follow"),
    },
    Stage: {
      zoomIn: command("Zoom in", ["+", "="], () => camera().zoomBy(1)),
      zoomOut: command("Zoom out", ["-"], () => camera().zoomBy(-1)),
      fit: command("Zoom to fit", ["0"], () => camera().fit()),
      background: command("Next background", ["g"], nextBackground),
      flipX: toggle("Flip horizontally", "h", "flipX"),
      flipY: toggle("Flip vertically", "v", "flipY"),
      onion: toggle("Onion skin", "o", "onion"),
      pivot: toggle("Pivot", "p", "pivot"),
      trim: toggle("Trim bounds", "t", "trim"),
      boxes: toggle("Boxes", "b", "boxes"),
      points: toggle("Points", "n", "points"),
    },
    Finding: {
      previousAnimation: command("Previous animation", ["ArrowUp"], () => gallery.pickBeside(-1)),
      nextAnimation: command("Next animation", ["ArrowDown"], () => gallery.pickBeside(1)),
      previousSheet: command("Previous sheet", ["PageUp"], () => openBeside(-1)),
      nextSheet: command("Next sheet", ["PageDown"], () => openBeside(1)),
      filter: command("Filter", ["/"], () => byId("filter").select()),
      enlargeAtlas: command("Enlarge the atlas", ["a"], () => classList.toggle("large-atlas"), {
        isPossible: () => transport.cursor,
        isOn: () => classList.contains("large-atlas"),
      }),
      download: onAnimation("Download as a GIF", ["d"], () => download(transport.animation)),
      clearEvents: command("Clear the events", ["c"], clearEvents),
      help: command("Keys", ["?"], () => byId("help").showModal()),
    },
  };
}

async function download({ name, gif }) {
  try {
    const href = URL.createObjectURL(await (await request(gif)).blob());
    Object.assign(document.createElement("a"), { href, download: `${name}.gif` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    showToast(`No GIF was made: ${error.message}`);
  }
}
