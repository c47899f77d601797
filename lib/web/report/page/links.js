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

/** @param {string} name */
export function playerLink(name) {
  return name === ""
    ? html("span", { class: "faint" }, "(unnamed)")
    : html("a", { class: "player", href: addressOf({ player: name }) }, playerName(name));
}
