/** The page of a real table, and of its big screen: a stage, fed by a socket. */

import "../site/csrf.js";
import { drawAfterword } from "./draw/afterword.js";
import { prepareDeck } from "./draw/deck.js";
import { find, write } from "./draw/dom.js";
import { drawFirstHint } from "./draw/first-hint.js";
import { drawMenus, listenToMenus } from "./draw/menus.js";
import { Notices } from "./draw/notices.js";
import { Player } from "./state/player.js";
import { drawSeatRequest } from "./draw/seat-request.js";
import { SharedScreen } from "./draw/shared-screen.js";
import { announce } from "./draw/signals.js";
import { Connection, isFinal } from "./state/socket.js";
import { Stage } from "./draw/stage.js";
import { milliseconds } from "./draw/words.js";

/** @import { State } from "./state/socket.js" */
/** @import { View } from "./state/view.js" */

/** @type {Partial<Record<State, string>>} */
const TROUBLES = {
  banned: gettext("Whoever runs this site has blocked you."),
  gone: gettext("This table no longer exists."),
  blocked: gettext(
    "The page loaded, but the game cannot connect. A proxy or this network probably blocks WebSockets. Try another network, or tell whoever runs the site.",
  ),
};

const root = find(document, ".stage");
const { code = "", socket = "" } = root.dataset;
const bigScreen = document.body.classList.contains("big-screen");
const isPresenters = document.body.classList.contains("presenter");
const player = new Player((message) => connection.send(message));
const stage = new Stage(root, player);
// The player has no view until the deal, and sends nothing without one.
const notices = new Notices(player, (message) =>
  player.view ? player.request(message) : connection.send(message),
);
const address = `${socket}${socket.includes("?") ? "&" : "?"}changes`;
const edges = root.querySelector(".edges");
const sharedScreen = edges instanceof HTMLElement ? new SharedScreen(edges, stage, address) : null;
const connection = new Connection(address, {
  view: receive,
  refused: (refusal) => player.refuse(refusal),
  state: showState,
  roundTrip: (time) => write(find(root, ".round-trip"), milliseconds(time)),
});

let [wasSeated, hasReconnected] = [false, false];

listenToMenus(stage);
stage.onDraw = (previous, view) => {
  sharedScreen?.draw(view);
  drawMenus(stage, previous, view);
  drawNews(root, view);
  drawFirstHint(find(root, ".first-hint"), view);
  if (view.reserved) return;
  drawWaysOn(previous, view);
  drawAfterword(root, previous, view);
};

/** @param {View} view */
function receive(view) {
  // This browser is no longer the player: they logged out, or used their key. The page says which.
  // It waits, so that a login in another tab has set its cookie first.
  if (wasSeated && hasReconnected && view.you === null) setTimeout(() => location.reload(), 1000);
  [wasSeated, hasReconnected] = [wasSeated || view.you !== null, false];
  // The round is decided, and the server asks whether we are still here before it says so.
  if (view.checking === view.you) connection.send({ type: "here" });
  if (view.checking !== undefined && player.view) return;
  const lobby = document.getElementById("lobby");
  if (isPresenters && view.presenter) view.presents = true;
  notices.receive(view);
  sharedScreen?.receive(view);
  if (lobby && view.phase === "lobby") {
    prepareDeck(view);
    drawNews(lobby, view);
    document.body.dispatchEvent(new CustomEvent("table-changed", { detail: view }));
    return;
  }
  if (lobby) {
    lobby.remove();
    document.body.classList.add("playing");
    root.hidden = false;
    scrollTo(0, 0);
  }
  if (bigScreen && view.next) location.replace(addressOf(view.next));
  stage.receive(view);
  // Whatever had the focus went with the waiting room.
  if (lobby) requestAnimationFrame(() => stage.hand.focusFirst());
}

/**
 * @param {HTMLElement} part The waiting room, or the stage.
 * @param {View} view
 */
function drawNews(part, view) {
  notices.draw(find(part, ".table-news"), view);
  const request = part.querySelector(".seat-request");
  if (request instanceof HTMLElement) drawSeatRequest(request, view);
}

/**
 * @param {State} state
 * @param {string} reason
 */
function showState(state, reason) {
  const connected = state === "connected";
  const label = connected ? gettext("Connected") : gettext("Reconnecting…");
  const trouble = state === "crowded" ? reason : (TROUBLES[state] ?? "");
  if (connected) hasReconnected = true;
  else player.disconnect();
  if (isFinal(state)) for (const part of document.querySelectorAll(".seat-request")) part.remove();
  find(root, ".connection").dataset.state = state;
  find(root, ".connection").hidden = isFinal(state);
  write(find(root, ".connection-state"), label);
  write(find(root, ".connection-trouble"), trouble);
  const inLobby = document.querySelector("#lobby .connection-trouble");
  if (inLobby) write(inLobby, connected ? "" : trouble || label);
}

/**
 * Where one can go when the match is over.
 * @param {View | null} previous
 * @param {View} view
 */
function drawWaysOn(previous, { next, you, phase, round, presents }) {
  if ((bigScreen && !presents) || phase !== "over") return;
  const [form, offer] = [find(root, ".rematch"), find(root, ".rematch-offer")];
  const hadFocus = form.contains(document.activeElement);
  form.hidden = !round || (you === null && !presents) || next !== null;
  offer.hidden = next === null;
  find(root, ".new-table").hidden = !(form.hidden && offer.hidden);
  find(root, ".match-details").hidden = !round;
  if (next === null || next === previous?.next) return;
  offer.setAttribute("href", addressOf(next));
  announce(root, gettext("The next match is waiting."));
  if (hadFocus) offer.focus();
}

/**
 * This same page, for another table.
 * @param {string} otherCode
 */
function addressOf(otherCode) {
  return (root.dataset.address ?? "").replace(code, otherCode);
}
