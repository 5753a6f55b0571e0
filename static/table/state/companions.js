/** The other seats on this screen. Each has its own socket, and so only its own hand. */

import { Player } from "./player.js";
import { seatsHere } from "./screens.js";
import { Connection, isFinal } from "./socket.js";

/** @import { View } from "./view.js" */

export class Companions {
  /** @type {Map<number, {player: Player, connection: Connection}>} By seat. */
  #open = new Map();
  #address;
  #onChange;

  /**
   * @param {string} address The table's socket, with a query.
   * @param {() => void} onChange
   */
  constructor(address, onChange) {
    this.#address = address;
    this.#onChange = onChange;
  }

  /** @param {number} seat */
  playerAt(seat) {
    return this.#open.get(seat)?.player;
  }

  /** @param {View} view The owner's. */
  follow(view) {
    const seats = seatsHere(view).slice(1);
    for (const seat of this.#open.keys()) if (!seats.includes(seat)) this.#close(seat);
    for (const seat of seats) if (!this.#open.has(seat)) this.#connect(seat);
  }

  /** @param {number} seat */
  #connect(seat) {
    const player = new Player((message) => connection.send(message));
    player.onChange = this.#onChange;
    const connection = new Connection(`${this.#address}&seat=${seat}`, {
      view: (/** @type {View} */ view) => {
        // A socket stays with its person, who can change seats in a waiting room.
        if (view.you !== seat) return this.#close(seat);
        if (view.checking === seat) connection.send({ type: "here" });
        if (view.checking === undefined || !player.view) player.receive(view);
      },
      refused: (refusal) => player.refuse(refusal),
      state: (state) => {
        if (state !== "connected") player.disconnect();
        if (isFinal(state)) this.#open.delete(seat);
      },
    });
    this.#open.set(seat, { player, connection });
  }

  /** @param {number} seat */
  #close(seat) {
    this.#open.get(seat)?.connection.close();
  }
}
