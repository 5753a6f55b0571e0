/** Chimes and vibration. The notes are made on the spot, so there is nothing to download. */

import { preference } from "../state/preferences.js";

/** Pitches in hertz, the seconds between them, and a vibration in milliseconds. */
const CUES = {
  turn: { notes: [660], gap: 0, volume: 0.06, buzz: [] },
  race: { notes: [880, 1175, 1568], gap: 0.06, volume: 0.3, buzz: [140, 50, 140] },
  asleep: { notes: [392], gap: 0, volume: 0.1, buzz: [] },
  safe: { notes: [523, 784], gap: 0.12, volume: 0.12, buzz: [] },
  caught: { notes: [330, 262, 196], gap: 0.14, volume: 0.2, buzz: [250] },
  won: { notes: [523, 659, 784, 1047], gap: 0.13, volume: 0.16, buzz: [] },
};
const NOTE_SECONDS = 0.45;

/** @type {AudioContext | null} */
let audio = null;

/** Browsers allow sound only after a touch, and take it away again when the phone is locked. */
export function wakeSoundOnTouch() {
  for (const type of ["pointerup", "touchend", "click", "keydown"]) {
    addEventListener(type, () => {
      if (!preference("sound") || !window.AudioContext) return;
      if (!audio || audio.state === "closed") audio = new AudioContext();
      if (audio.state !== "running") audio.resume().catch(() => {});
    });
  }
}

/** @param {keyof typeof CUES} name */
export function play(name) {
  if (!preference("sound")) return;
  const { notes, gap, volume, buzz } = CUES[name];
  if (buzz.length && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  // A note given to a suspended context would sound later, when it means nothing.
  if (audio?.state !== "running") return;
  for (const [index, pitch] of notes.entries()) {
    const start = audio.currentTime + index * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
}
