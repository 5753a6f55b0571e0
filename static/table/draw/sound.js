/** Chimes and vibration. The notes are made on the spot, so there is nothing to download. */

import { preference } from "../state/preferences.js";

/**
 * @typedef {object} Cue
 * @property {number[]} notes In hertz.
 * @property {number} gap The seconds between them.
 * @property {number} volume
 * @property {OscillatorType} [voice]
 * @property {number} [slide] Each note ends at this multiple of its pitch.
 * @property {number} [seconds] How long each lasts.
 */

const NOTE_SECONDS = 0.45;

/** @type {Record<string, Cue>} A game's definition names those of its call, its catch and its win. */
const CUES = {
  turn: { notes: [660], gap: 0, volume: 0.06 },
  beat: { notes: [440], gap: 0, volume: 0.06, slide: 1.5, seconds: 0.18 },
  hush: { notes: [392], gap: 0, volume: 0.1 },
  slap: { notes: [420], gap: 0, volume: 0.3, voice: "square", slide: 0.1, seconds: 0.12 },

  chime: { notes: [880, 1175, 1568], gap: 0.06, volume: 0.3 },
  wake: { notes: [1319, 1047, 1319, 1047, 1319, 1047], gap: 0.07, volume: 0.16, seconds: 0.15 },
  lullaby: { notes: [523, 523, 784, 784, 880, 880, 784], gap: 0.2, volume: 0.18, seconds: 0.9 },

  oink: { notes: [240, 210], gap: 0.2, volume: 0.3, voice: "sawtooth", slide: 0.55, seconds: 0.25 },
  squeal: { notes: [700, 850], gap: 0.22, volume: 0.14, voice: "sawtooth", slide: 2.2 },
  jig: { notes: [392, 523, 659, 523, 659, 784, 1047], gap: 0.13, volume: 0.09, voice: "square" },

  clatter: { notes: [2093, 2794, 2349, 3136, 2217], gap: 0.045, volume: 0.22, seconds: 0.14 },
  clang: { notes: [415, 587, 1109, 1661], gap: 0.004, volume: 0.12, slide: 0.97, seconds: 1 },
  twirl: { notes: [1047, 1319, 1568, 2093, 1568, 2093], gap: 0.11, volume: 0.16, voice: "sine" },

  bray: {
    notes: [830, 290, 880, 260],
    gap: 0.22,
    volume: 0.25,
    voice: "sawtooth",
    slide: 0.8,
    seconds: 0.6,
  },
  kick: { notes: [160, 220], gap: 0.14, volume: 0.3, slide: 4 },
  gallop: { notes: [392, 392, 523, 392, 392, 659, 523, 659, 784], gap: 0.12, volume: 0.2, seconds: 0.2 },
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

/** @param {number[]} pattern Milliseconds on, off, on… */
export function buzz(pattern) {
  if (preference("sound") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/**
 * @param {string} name
 * @param {number} wait In seconds.
 */
export function play(name, wait = 0) {
  if (!preference("sound")) return;
  const { notes, gap, volume, voice = "triangle", slide = 1, seconds = NOTE_SECONDS } = CUES[name];
  // A note given to a suspended context would sound later, when it means nothing.
  if (audio?.state !== "running") return;
  for (const [index, pitch] of notes.entries()) {
    const start = audio.currentTime + wait + index * gap;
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
