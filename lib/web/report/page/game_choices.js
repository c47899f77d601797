// What narrows the list of games: a pairing, an event, a year and a search.

import { addressWith, addressed, addressedChoices } from "./address.js";
import { namesFound, quotedText } from "./choices.js";
import { entrantOf, markedName } from "./links.js";

const noGameChoices = { pair: null, against: null, event: null, year: null, search: null };

/**
 * The address of a section, with these choices of games instead of the present ones.
 * @param {string} section
 * @param {Partial<Record<keyof typeof noGameChoices, string | null>>} choices
 */
export function gamesAddress(section, choices) {
  return addressWith(section, { ...addressedChoices(), ...noGameChoices, ...choices });
}

/** As the address has it. @param {ListedGame} game */
export function yearOfGame({ day }) {
  return day === undefined ? "unknown" : `${Math.floor(day / 10000)}`;
}

/** @type {WeakMap<ListedGame[], {players: string[], events: string[]}>} */
const namesOfLists = new WeakMap();

/** @param {ListedGame[]} list */
export function namesInGames(list) {
  const names = namesOfLists.get(list) ?? {
    players: [...new Set(list.flatMap((game) => [game.first, game.second]))],
    events: [...new Set(list.map((game) => game.event ?? ""))],
  };
  namesOfLists.set(list, names);
  return names;
}

/**
 * @param {string} text
 * @param {ListedGame[]} list
 * @returns {Narrowing<ListedGame>}
 */
function gameSearch(text, list) {
  const fields = ["search"];
  const { players, events } = namesInGames(list);
  // An event that all the games share would make any part of its name find them all.
  const found = namesFound(text, events.length > 1 ? [...players, ...events] : players);
  /** @param {ListedGame} game */
  const isFound = ({ first, second, event }) =>
    found.has(first) || found.has(second) || (events.length > 1 && found.has(event ?? ""));
  if (/^#?\d+$/.test(text) && !found.has(text)) {
    const number = Number(text.replace("#", ""));
    /** @param {ListedGame} game */
    const isOfYear = (game) => yearOfGame(game) === text || (game.event ?? "").includes(text);
    const isYear = /^\d{4}$/.test(text) && list.some(isOfYear);
    return {
      fields,
      words: [`number ${number}`, isYear && `, or with ${text} in their date or event`],
      keeps: (game) => game.number === number || (isYear && isOfYear(game)),
    };
  }
  return { fields, words: ["found by ", quotedText(text)], keeps: isFound };
}

/** @returns {Narrowing<ListedGame>[]} */
export function yearNarrowings() {
  const year = addressed("year");
  if (year === null) return [];
  const words = [year === "unknown" ? "without a date" : `played in ${year}`];
  return [{ fields: ["year"], words, keeps: (game) => yearOfGame(game) === year }];
}

/** @param {ListedGame[]} list */
export function gameNarrowings(list) {
  const [pair, against, event] = ["pair", "against", "event"].map(addressed);
  const text = addressed("search")?.trim();
  /** @type {Narrowing<ListedGame>[]} */
  const narrowings = [];
  if (pair !== null && against !== null) {
    /** @type {(name: string, wanted: string) => boolean} */
    const is = (name, wanted) => name === wanted || entrantOf(name) === wanted;
    narrowings.push({
      fields: ["pair", "against"],
      words: [markedName(pair), " against ", markedName(against)],
      keeps: ({ first, second }) =>
        (is(first, pair) && is(second, against)) || (is(first, against) && is(second, pair)),
    });
  }
  if (event !== null) {
    narrowings.push({
      fields: ["event"],
      words: event === "" ? ["of no named event"] : ["of the event ", quotedText(event)],
      keeps: (game) => (game.event ?? "") === event,
    });
  }
  return [...narrowings, ...yearNarrowings(), ...(text ? [gameSearch(text, list)] : [])];
}
