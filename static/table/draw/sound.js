/** Chimes and vibration. The notes are made on the spot, so there is nothing to download. */

import { preference } from "../state/preferences.js";

/**
 * @typedef {object} Cue
 * @property {number[]} notes In hertz.
 * @property {number} gap The seconds between them.
 * @property {number} volume
 * @property {number[]} [buzz] A vibration, in milliseconds.
 * @property {OscillatorType} [voice]
 * @property {number} [slide] Each note ends at this multiple of its pitch.
 * @property {number} [seconds] How long each lasts.
 */

const ALARM_BUZZ = [140, 50, 140];
const NOTE_SECONDS = 0.45;

/** @satisfies {Record<string, Cue>} */
const CUES = {
  turn: { notes: [660], gap: 0, volume: 0.06 },
  beat: { notes: [440], gap: 0, volume: 0.06, slide: 1.5, seconds: 0.18 },
  chime: { notes: [880, 1175, 1568], gap: 0.06, volume: 0.3, buzz: ALARM_BUZZ },
  bray: {
    notes: [830, 290, 880, 260],
    gap: 0.22,
    volume: 0.25,
    buzz: ALARM_BUZZ,
    voice: "sawtooth",
    slide: 0.8,
    seconds: 0.6,
  },
  hush: { notes: [392], gap: 0, volume: 0.1 },
  slap: { notes: [420], gap: 0, volume: 0.3, voice: "square", slide: 0.1, seconds: 0.12 },
  safe: { notes: [523, 784], gap: 0.12, volume: 0.12 },
  caught: { notes: [330, 262, 196], gap: 0.14, volume: 0.2, buzz: [250] },
  out: { notes: [311, 294, 277, 220], gap: 0.28, volume: 0.2, buzz: [400], slide: 0.94 },
  won: { notes: [523, 659, 784, 1047], gap: 0.13, volume: 0.16 },
};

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
  /** @type {Cue} */
  const cue = CUES[name];
  const { notes, gap, volume, buzz, voice = "triangle", slide = 1, seconds = NOTE_SECONDS } = cue;
  if (buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  // A note given to a suspended context would sound later, when it means nothing.
  if (audio?.state !== "running") return;
  for (const [index, pitch] of notes.entries()) {
    const start = audio.currentTime + index * gap;
    const tone = new OscillatorNode(audio, { type: voice, frequency: pitch });
    tone.frequency.setValueAtTime(pitch, start);
    tone.frequency.exponentialRampToValueAtTime(pitch * slide, start + seconds);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
