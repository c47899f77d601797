// The standings and the rounds, from the tables that `hex-tourney status` prints.

import { html, section, subsection } from "./dom.js";
import { playerLink } from "./links.js";
import { sortableTable } from "./table.js";

/** @param {EventData} event */
export function championLinks({ champions }) {
  return champions.flatMap((name, index) => [index > 0 && ", ", playerLink(name)]);
}

/** @param {EventData} event */
export function standingsSection(event) {
  const { names, champions, standings, notes } = event;
  /** @type {Column<number>[]} */
  const columns = standings.headings.map((heading, column) => {
    /** @param {number} row */
    const text = (row) => standings.rows[row][column];
    if (heading !== "Player") {
      return { heading, kind: heading === "Points" ? "figure strong" : "figure", cell: text };
    }
    // The name may be followed by a remark, such as "(withdrawn)".
    /** @param {number} row */
    const cell = (row) => html("span", {}, playerLink(names[row]), text(row).slice(names[row].length));
    return { heading, cell };
  });
  const title = champions.length === 1 ? "Champion: " : "Joint champions: ";
  const headline = html("p", { class: "headline champion" }, title, ...championLinks(event));
  const table = sortableTable("standings", columns, [...names.keys()], {
    pageSize: 64,
    keyOf: (row) => names[row],
  });
  // The headline stands in for the first sentence, unless that says more.
  const rest = notes.filter((note) => note !== `${title}${champions.join(", ")}.`);
  return section("standings", "Standings", rest, champions.length > 0 && headline, table);
}

/**
 * @param {Record<string, string>} match A row of the table of rounds, by its headings.
 * @param {Set<string>} names
 */
function matchCard(match, names) {
  const scores = match.Score.split("-");
  const sides = [match.Player, match.Opponent].map((name, side) =>
    html(
      "div",
      { class: name !== "" && name === match.Winner ? "side winner" : "side" },
      names.has(name) ? playerLink(name) : html("span", { class: "faint" }, name || match.Note),
      html("span", {}, scores[side] ?? ""),
    ),
  );
  const remarks = [match.Match && `Match ${match.Match}`, match.Opponent && match.Note];
  const caption = html("div", { class: "caption" }, remarks.filter(Boolean).join(": "));
  return html("div", { class: "match" }, caption, ...sides);
}

/** @param {EventData} event */
export function roundsSection({ format, names, rounds: { headings, rows } }) {
  if (rows.length === 0) return null;
  const known = new Set(names);
  /** @type {Map<string, HTMLElement>} */
  const rounds = new Map();
  for (const row of rows) {
    const title = format === "knockout" ? row[0] : `${headings[0]} ${row[0]}`;
    const matches = rounds.get(title) ?? html("div", { class: "matches" });
    rounds.set(title, matches);
    matches.append(matchCard(Object.fromEntries(headings.map((key, at) => [key, row[at]])), known));
  }
  const parts = [...rounds].map(([title, matches]) => subsection(title, matches));
  if (format === "knockout") {
    return section("rounds", "Bracket", [], html("div", { class: "bracket scroll" }, ...parts));
  }
  return section("rounds", format === "swiss" ? "Rounds" : "Playoffs", [], ...parts);
}
