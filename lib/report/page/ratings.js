import { html, inputBox, playerName, section } from "./dom.js";
import { errorsInMargin, percent, roundScale, spell } from "./figures.js";
import { SortableTable } from "./table.js";

/**
 * The column that draws each rating with its 95% interval. An interval that leaves the scale is cut
 * off, so that one uncertain player cannot squeeze all others together.
 * @param {RatedPlayer[]} players
 * @returns {Column<RatedPlayer>}
 */
function intervalColumn(players) {
  const elos = players.map((player) => player.elo);
  const margins = players.map((player) => errorsInMargin * player.se).sort((a, b) => a - b);
  const usual = margins[margins.length >> 1];
  const scale = roundScale(Math.min(...elos) - usual, Math.max(...elos) + usual, 9);
  /** @param {number} elo */
  const at = (elo) => 100 * Math.min(1, Math.max(0, scale.place(elo)));
  const labels = scale.ticks
    .slice(1, -1)
    .map((tick) => html("span", { style: `left:${at(tick)}%` }, spell(tick)));
  return {
    heading: html("div", { class: "axis" }, ...labels),
    kind: "interval",
    cell({ elo, se, bound }) {
      const low = bound === "upper" ? 0 : at(elo - errorsInMargin * se);
      const high = bound === "lower" ? 100 : at(elo + errorsInMargin * se);
      return html(
        "div",
        { class: "track", style: `--steps:${scale.ticks.length - 1}`, "aria-hidden": true },
        html("i", { class: bound ?? "", style: `left:${low}%;right:${100 - high}%` }),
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
  const signs = { lower: "≥ ", upper: "≤ " };
  return [
    { heading: "#", kind: "figure faint", cell: (row) => `${row.rank}` },
    { heading: "Player", cell: (row) => playerName(row.name), key: (row) => row.name },
    {
      heading: "Elo",
      kind: "figure strong",
      cell: (row) => (row.bound ? signs[row.bound] : "") + spell(row.elo),
      key: (row) => row.elo,
    },
    {
      heading: "±95%",
      kind: "figure faint",
      cell: (row) => (row.anchor && row.se === 0 ? "anchor" : spell(errorsInMargin * row.se)),
      key: (row) => row.se,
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

/** @param {RatingsData} ratings */
export function ratingsSection({ players, groups, notes }) {
  if (players.length === 0) return section("ratings", "Ratings", notes);
  const pageSize = 30;
  /** @type {((player: RatedPlayer) => number) | undefined} */
  const groupOf = groups > 1 ? (player) => player.group : undefined;
  const table = new SortableTable(ratingColumns(players), players, pageSize, groupOf);
  const wanted = { name: "", games: 0 };
  /** @param {Partial<typeof wanted>} change */
  const refine = (change) => {
    Object.assign(wanted, change);
    table.filter(
      (row) => row.games >= wanted.games && row.name.toLowerCase().includes(wanted.name),
    );
  };
  const controls = html(
    "div",
    { class: "controls" },
    inputBox("search", "Find a player", (name) => refine({ name })),
    inputBox("number", "Least games", (text) => refine({ games: Number(text) })),
  );
  return section("ratings", "Ratings", notes, players.length > pageSize && controls, table.element);
}
