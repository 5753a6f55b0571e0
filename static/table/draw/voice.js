/** Says things aloud, but only with a voice on this device: any other would send the words to its maker. */

import { preference } from "../state/preferences.js";

const RATE = 0.9;

export class Voice {
  #words = "";
  #unsaid = false;

  constructor() {
    // Voices load late, and a browser may refuse to speak until the page has been touched.
    window.speechSynthesis?.addEventListener?.("voiceschanged", () => this.#speak());
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#speak());
  }

  /**
   * Called with every draw. The same words are said once, and others cut them short.
   * @param {string} words Empty lets the last ones finish.
   */
  say(words) {
    if (!preference("sound")) window.speechSynthesis?.cancel();
    if (words === this.#words) return;
    [this.#words, this.#unsaid] = [words, words !== ""];
    this.#speak();
  }

  #speak() {
    const voice = this.#unsaid && preference("sound") && localVoice();
    if (!voice) return;
    const words = this.#words;
    const speech = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: RATE });
    speech.onerror = ({ error }) => (this.#unsaid ||= error === "not-allowed" && words === this.#words);
    this.#unsaid = false;
    speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  }
}

/** One for the page's language, with the reader's own accent if there is a choice. */
function localVoice() {
  const [language] = document.documentElement.lang.split("-");
  const all = window.speechSynthesis?.getVoices() ?? [];
  const voices = all.filter(({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language);
  return voices.find((voice) => voice.default) ?? voices.find(({ lang }) => lang === navigator.language) ?? voices[0];
}
