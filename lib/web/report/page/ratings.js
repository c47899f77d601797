import { addressed } from "./address.js";
import { inputBox, namesFound, narrowedRows, narrowingNote, quotedText } from "./choices.js";
import { html, section } from "./dom.js";
import { counted, intervalText, percent, roundScale, spell } from "./figures.js";
import { markOf, playerLink } from "./links.js";
import { sortableTable } from "./table.js";

/**
 * A test of two players and a tuning each have their own figure, which ratings would contradict.
 * @param {ReportData} data
 */
export function showsRatings({ sprt, tuning }) {
  return !sprt?.replacesRatings && !tuning;
}

/** @param {RatedPlayer} player */
export function estimateText(player) {
  return `${spell(player.elo)} Elo${player.low < player.high ? ` (${intervalText(player)})` : ""}`;
}

/** @param {RatedPlayer} player */
export function statusText({ provisional, inactive }) {
  return [provisional && "provisional", inactive && "inactive"].filter(Boolean).join(", ");
}

/**
 * The column that draws each rating with its 95% interval. An interval that leaves the scale is cut
 * off, so that one uncertain player cannot squeeze all others together.
 * @param {RatedPlayer[]} players
 * @returns {Column<RatedPlayer>}
 */
function intervalColumn(players) {
  const elos = players.map((player) => player.elo);
  /** @type {(reach: (player: RatedPlayer) => number) => number} */
  const usual = (reach) => players.map(reach).sort((a, b) => a - b)[players.length >> 1];
  const lowest = Math.min(...elos) - usual(({ elo, low }) => elo - low);
  const highest = Math.max(...elos) + usual(({ elo, high }) => high - elo);
  const scale = roundScale(lowest, highest, 9);
  /** @param {number} elo */
  const at = (elo) => 100 * Math.min(1, Math.max(0, scale.place(elo)));
  const labels = scale.ticks
    .slice(1, -1)
    .map((tick) => html("span", { style: `left:${at(tick)}%` }, spell(tick)));
  return {
    heading: html("div", { class: "axis" }, ...labels),
    kind: "interval",
    cell({ elo, low, high }) {
      return html(
        "div",
        { class: "track", style: `--steps:${scale.ticks.length - 1}`, "aria-hidden": true },
        html("i", { style: `left:${at(low)}%;right:${100 - at(high)}%` }),
        html("b", { style: `left:${at(elo)}%` }),
      );
    },
  };
}

/**
 * @param {RatedPlayer[]} players
 * @returns {Column<RatedPlayer>[]}
 */
function ratingColumns(players) {
  return [
    { heading: "#", kind: "figure faint", cell: (row) => `${row.rank}` },
    { heading: "Player", cell: (row) => playerLink(row.name), key: (row) => row.name },
    {
      heading: "Elo",
      kind: "figure strong",
      cell: (row) => spell(row.elo),
      key: (row) => row.elo,
    },
    {
      heading: "95% interval",
      kind: "figure faint",
      cell: (row) => (row.anchor && row.low === row.high ? "anchor" : intervalText(row)),
      key: (row) => row.high - row.low,
    },
    intervalColumn(players),
    {
      heading: "Games",
      kind: "figure wide-only",
      cell: (row) => spell(row.games),
      key: (row) => row.games,
    },
    {
      heading: "Score",
      kind: "figure wide-only",
      cell: (row) => percent(row.wins / row.games, 1),
      key: (row) => row.wins / row.games,
    },
    {
      heading: "LOS",
      kind: "figure faint wide-only",
      cell: (row) => row.superiority !== null && percent(row.superiority),
    },
  ];
}

/** @param {RatedPlayer[]} players */
function ratingNarrowings(players) {
  const text = addressed("name")?.trim();
  const least = Number(addressed("least"));
  /** @type {Narrowing<RatedPlayer>[]} */
  const narrowings = [];
  if (text) {
    const names = players.map((player) => player.name);
    const found = namesFound(text, names);
    const words = ["found by ", quotedText(text)];
    narrowings.push({ fields: ["name"], words, keeps: (row) => found.has(row.name) });
  }
  if (least > 0) {
    const words = [`with at least ${counted(least, "game")}`];
    narrowings.push({ fields: ["least"], words, keeps: (row) => row.games >= least });
  }
  return narrowings;
}

/**
 * @param {RatingsData} ratings
 * @param {boolean} hasStandings
 */
export function ratingsSection({ players, groups, notes, showsStatus }, hasStandings) {
  if (players.length === 0) return section("ratings", "Ratings", notes);
  const pageSize = 30;
  const narrowings = ratingNarrowings(players);
  const rows = narrowedRows(players, narrowings);
  const columns = ratingColumns(players);
  if (showsStatus && players.some(statusText)) {
    columns.push({ heading: "Status", kind: "faint wide-only", cell: statusText, key: statusText });
  }
  const table = sortableTable("ratings", columns, rows, {
    pageSize,
    groupOf: groups > 1 ? (player) => player.group : undefined,
    keyOf: (player) => player.name,
  });
  const controls = html(
    "div",
    { class: "controls" },
    inputBox("ratings", "name", "search", "Find a player"),
    inputBox("ratings", "least", "number", "Least games"),
  );
  const key = hasStandings ? ["Ratings estimate strength. The standings decide the event."] : [];
  if (players.some((player) => markOf(player.name))) {
    key.push("The games of a marked player are rated like any others.");
  }
  return section(
    "ratings",
    "Ratings",
    [...key, ...notes],
    players.length > pageSize && controls,
    narrowingNote("ratings", narrowings, rows, players.length, "player"),
    table,
  );
}
