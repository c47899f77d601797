// Links to players and games, and the marks that go with a player's name.

import { addressWith, addressed, addressedChoices, addressedSection } from "./address.js";
import { html, playerName } from "./dom.js";

/** @returns {Place} */
export function currentPlace() {
  /** @param {string} key */
  const number = (key) => (/^\d+$/.test(addressed(key) ?? "") ? Number(addressed(key)) : null);
  return { player: addressed("player"), game: number("game"), move: number("move") };
}

/**
 * The address of a place, with what the reader has chosen.
 * @param {Partial<Place>} place
 */
export function addressOf(place) {
  const choices = addressedChoices();
  const section = Object.keys(choices).length > 0 ? addressedSection() : null;
  return addressWith(section, { ...place, ...choices });
}

/** @type {Map<string, PlayerMark>} */
const playerMarks = new Map();

/**
 * Says who is annulled, withdrawn or suspended. Names that are drawn afterwards show it, and a
 * `section` gives the reasons for those that it holds.
 * @param {PlayerMark[]} marks
 */
export function setMarks(marks) {
  playerMarks.clear();
  for (const mark of marks) playerMarks.set(mark.name, mark);
}

/**
 * The name under which a rated player entered. Each of an entrant's programs is rated apart.
 * @param {string} name
 */
export function entrantOf(name) {
  return name.replace(/@[0-9a-f]{8}$/, "");
}

/** @param {string} name */
export function markOf(name) {
  return playerMarks.get(name) ?? playerMarks.get(entrantOf(name));
}

/**
 * @param {string} name
 * @param {HTMLElement} shown
 */
function withMark(name, shown) {
  const mark = markOf(name);
  if (!mark) return shown;
  const badge = { class: `mark ${mark.kind}`, title: mark.reason, "data-marked": name };
  return html("span", { class: "marked" }, shown, " ", html("span", badge, mark.kind));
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
  const href = addressWith(null, { player: name });
  return withMark(name, html("a", { class: "player", href }, playerName(name)));
}
