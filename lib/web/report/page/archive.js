// The index of the listed games, by year and by event.

import { addressed, goTo } from "./address.js";
import { inputBox, narrowedRows, narrowingNote, quotedText } from "./choices.js";
import { html, section } from "./dom.js";
import { counted, spell } from "./figures.js";
import { gamesAddress, namesInGames, yearNarrowings, yearOfGame } from "./game_choices.js";
import { groupedBy, sortableTable } from "./table.js";

/**
 * @typedef {object} IndexedEvent
 * @property {string} name Empty for the games that name none.
 * @property {ListedGame[]} games
 * @property {number} players
 * @property {ListedGame} [earliest] Of those with a date.
 * @property {ListedGame} [latest]
 */

/** @param {ListedGame[]} list */
function makeIndex(list) {
  /** @type {IndexedEvent[]} */
  const events = [...groupedBy(list, (game) => game.event ?? "")].map(([name, games]) => {
    const dated = games.filter((game) => game.day).sort((a, b) => Number(a.day) - Number(b.day));
    const players = new Set(games.flatMap((game) => [game.first, game.second]).filter(Boolean));
    return { name, games, players: players.size, earliest: dated[0], latest: dated.at(-1) };
  });
  /** @param {IndexedEvent} event */
  const recency = ({ name, earliest }) => (name === "" ? -1 : (earliest?.day ?? 0));
  return {
    events: events.sort((a, b) => recency(b) - recency(a)),
    years: [...groupedBy(list, yearOfGame)].sort(([a], [b]) =>
      a.localeCompare(b, "en", { numeric: true }),
    ),
  };
}

/** @type {WeakMap<ListedGame[], ReturnType<typeof makeIndex>>} */
const indexesOfLists = new WeakMap();

/**
 * A link for each year. The one that is chosen leads back to all years.
 * @param {[string, ListedGame[]][]} years
 * @param {string} target The section that they lead to.
 */
function yearLinks(years, target) {
  const most = Math.max(...years.map(([, games]) => games.length));
  const links = years.map(([year, games]) => {
    const isChosen = year === addressed("year");
    const href = gamesAddress(target, { year: isChosen ? null : year });
    /** A plain link without fields would keep the present choices. @param {Event} event */
    const click = (event) => {
      event.preventDefault();
      goTo(href);
    };
    const style = `--share:${games.length / most}`;
    return html(
      "a",
      { href, style, "aria-current": isChosen, click: isChosen && click },
      html("b", {}, year === "unknown" ? "No date" : year),
      html("span", {}, counted(games.length, "game")),
    );
  });
  return html("div", { class: "years" }, ...links);
}

/** @type {Column<IndexedEvent>[]} */
const indexColumns = [
  {
    heading: "Event",
    kind: "event-name",
    cell: ({ name }) =>
      html("a", { href: gamesAddress("games", { event: name }) }, name || "No event named"),
    key: (row) => row.name,
  },
  {
    heading: "Dates",
    kind: "faint dates",
    cell: ({ earliest, latest }) =>
      html(
        "div",
        {},
        html("span", {}, earliest?.date ?? ""),
        earliest?.date !== latest?.date && " ",
        earliest?.date !== latest?.date && html("span", {}, `to ${latest?.date}`),
      ),
    key: (row) => row.earliest?.day ?? 0,
  },
  {
    heading: "Players",
    kind: "figure wide-only",
    cell: (row) => spell(row.players),
    key: (row) => row.players,
  },
  {
    heading: "Games",
    kind: "figure",
    cell: (row) => spell(row.games.length),
    key: (row) => row.games.length,
  },
];

/** @param {IndexedEvent[]} events */
function eventList(events) {
  /** @type {Narrowing<IndexedEvent>[]} */
  const narrowings = yearNarrowings().map(({ fields, words, keeps }) => ({
    fields,
    words: ["with games ", ...words],
    keeps: (event) => event.games.some(keeps),
  }));
  const text = addressed("events")?.trim();
  if (text) {
    narrowings.push({
      fields: ["events"],
      words: ["named like ", quotedText(text)],
      keeps: (event) => event.name.toLowerCase().includes(text.toLowerCase()),
    });
  }
  const pageSize = 12;
  const rows = narrowedRows(events, narrowings);
  const hasDates = events.some((event) => event.earliest);
  const columns = indexColumns.filter((column) => hasDates || column.heading !== "Dates");
  const search = inputBox("index", "events", "search", "Find an event");
  return [
    events.length > pageSize && html("div", { class: "controls" }, search),
    narrowingNote("index", narrowings, rows, events.length, "event"),
    sortableTable("index", columns, rows, { pageSize, keyOf: (row) => row.name }),
  ];
}

/**
 * Nothing unless the games are of several events or years.
 * @param {ReportData["games"]} games
 */
export function indexSection({ list, notes }) {
  const index = indexesOfLists.get(list) ?? makeIndex(list);
  indexesOfLists.set(list, index);
  const hasEvents = namesInGames(list).events.length > 1;
  const hasYears = index.years.length > 1;
  if (!hasEvents && index.years.filter(([year]) => year !== "unknown").length < 2) return null;
  return section(
    "index",
    hasEvents ? "Events" : "Years",
    notes,
    hasYears && yearLinks(index.years, hasEvents ? "index" : "games"),
    ...(hasEvents ? eventList(index.events) : []),
  );
}
