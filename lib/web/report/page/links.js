// The part of the address after #: a section, or `player=NAME`, `game=N` and `move=M`.

import { html, playerName } from "./dom.js";

/** @returns {Place} */
export function currentPlace() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key */
  const number = (key) => (/^\d+$/.test(fields.get(key) ?? "") ? Number(fields.get(key)) : null);
  return { player: fields.get("player"), game: number("game"), move: number("move") };
}

/** @param {Partial<Place>} place */
export function addressOf(place) {
  const given = Object.entries(place).filter(([, value]) => value !== null);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/** @type {Map<string, {name: string, kind: string, reason: string}>} */
const playerMarks = new Map();

/**
 * Says who is annulled, withdrawn or suspended. Names that are drawn afterwards show it.
 * @param {{name: string, kind: string, reason: string}[]} marks
 */
export function setMarks(marks) {
  playerMarks.clear();
  for (const mark of marks) playerMarks.set(mark.name, mark);
}

/**
 * @param {string} name
 * @param {HTMLElement} shown
 */
function withMark(name, shown) {
  const mark = playerMarks.get(name);
  if (!mark) return shown;
  const badge = html("span", { class: `mark ${mark.kind}`, title: mark.reason }, mark.kind);
  return html("span", { class: "marked" }, shown, " ", badge);
}

/**
 * A player's name with any mark, where a link does not fit.
 * @param {string} name
 */
export function markedName(name) {
  return withMark(name, playerName(name));
}

/**
 * A player's name with any mark, leading to the player's page.
 * @param {string} name
 */
export function playerLink(name) {
  if (name === "") return html("span", { class: "faint" }, "(unnamed)");
  const href = addressOf({ player: name });
  return withMark(name, html("a", { class: "player", href }, playerName(name)));
}
