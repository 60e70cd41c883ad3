// The sound that tells a player that it is their turn, or that their table is ready.

import { stored } from "./api.js";

const NOTES_HZ = [660, 880];

/** @type {AudioContext | undefined} */
let speaker;

// Browsers allow sound only from a page that has been touched.
addEventListener("click", () => (speaker ??= new AudioContext()).resume());

export const isMuted = () => stored.get("muted") === true;

export function chime() {
  if (!speaker || isMuted()) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = speaker.currentTime + 0.12 * index;
    const [tone, volume] = [
      new OscillatorNode(speaker, { frequency }),
      new GainNode(speaker, { gain: 0 }),
    ];
    volume.gain.setTargetAtTime(0.12, start, 0.005).setTargetAtTime(0, start + 0.04, 0.08);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}
