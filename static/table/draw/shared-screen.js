/** Several people round one screen: an edge for each, and calls that favour none of them. */

import { Companions } from "../state/companions.js";
import { Edge } from "./edge.js";
import { FairOrder, callForLater } from "../state/fair-order.js";
import { keysOf, listenToClusters } from "../input/key-clusters.js";
import { seatsHere } from "../state/screens.js";

/** @import { Player } from "../state/player.js" */
/** @import { Stage } from "./stage.js" */
/** @import { View } from "../state/view.js" */

export class SharedScreen {
  /** @type {Edge[]} Clockwise from the bottom. */
  #edges = [];
  #calls = new FairOrder();
  #companions;
  #root;
  #stage;

  /**
   * @param {HTMLElement} root The element in templates/one_screen/edges.html.
   * @param {Stage} stage Its player is the screen's owner.
   * @param {string} socket
   */
  constructor(root, stage, socket) {
    this.#root = root;
    this.#stage = stage;
    this.#companions = new Companions(socket, stage.redraw);
    listenToClusters(() => this.#edges);
  }

  /** @param {View} view The owner's, in the waiting room too. */
  receive(view) {
    this.#companions.follow(view);
  }

  /** @param {View} view */
  draw(view) {
    const others = seatsHere(view).slice(1).flatMap((seat) => this.#companions.playerAt(seat) ?? []);
    const players = others.length ? [this.#stage.player, ...others] : [];
    const isSame = (/** @type {Edge} */ edge, /** @type {number} */ n) => edge.player === players[n];
    if (players.length !== this.#edges.length || !this.#edges.every(isSame)) this.#seat(players);
    for (const edge of this.#edges) edge.draw();
  }

  /** @param {Player[]} players */
  #seat(players) {
    const template = /** @type {HTMLTemplateElement} */ (this.#root.querySelector("template"));
    for (const edge of this.#edges) edge.root.remove();
    this.#stage.root.dataset.people = String(players.length);
    this.#edges = players.map((player, place) => {
      const root = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
      this.#root.append(root);
      return new Edge(root, player, keysOf(place, players.length), this.#queueCall);
    });
  }

  /**
   * @param {Edge} edge
   * @param {number} pressedAt
   */
  #queueCall = ({ player, hand }, pressedAt) => {
    this.#calls.add(pressedAt, callForLater(player, this.#stage.player, pressedAt, hand.held !== null));
  };
}
