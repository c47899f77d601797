// The standings and the rounds, from the tables that `hex-tourney status` prints.

import { html, section, subsection } from "./dom.js";
import { playerLink } from "./links.js";
import { sortableTable } from "./table.js";

const nameColumn = 1;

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
    if (column !== nameColumn) {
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
  return section("standings", "Standings", notes, champions.length > 0 && headline, table);
}

/**
 * @param {ShownMatch} match
 * @param {Set<string>} names
 */
function matchCard({ number, players, points, winner, note }, names) {
  const sides = players.map((name, side) =>
    html(
      "div",
      { class: name !== "" && name === winner ? "side winner" : "side" },
      names.has(name) ? playerLink(name) : html("span", { class: "faint" }, name || note),
      html("span", {}, `${points?.[side] ?? ""}`),
    ),
  );
  const remarks = [number > 0 && `Match ${number}`, players[1] && note];
  const caption = html("div", { class: "caption" }, remarks.filter(Boolean).join(": "));
  return html("div", { class: "match" }, caption, ...sides);
}

/** @param {EventData} event */
export function roundsSection({ names, roundsTitle, isBracket, matches }) {
  if (matches.length === 0) return null;
  const known = new Set(names);
  /** @type {Map<string, HTMLElement>} */
  const rounds = new Map();
  for (const match of matches) {
    const cards = rounds.get(match.round) ?? html("div", { class: "matches" });
    rounds.set(match.round, cards);
    cards.append(matchCard(match, known));
  }
  const parts = [...rounds].map(([title, cards]) => subsection(title, cards));
  const content = isBracket ? [html("div", { class: "bracket scroll" }, ...parts)] : parts;
  return section("rounds", roundsTitle, [], ...content);
}
