// The standings, from the table that `hex-tourney status` prints, and at the end the podium.

import { html, section } from "./dom.js";
import { featuredCard } from "./game_cards.js";
import { latelyInPlay, latestGames } from "./game_state.js";
import { playerLink } from "./links.js";
import { sortableTable } from "./table.js";

const nameColumn = 1;

/** The headings where there is little room. @type {Record<string, string | undefined>} */
const shortHeadings = {
  Rank: "#",
  Points: "Pts",
  Wins: "W",
  Losses: "L",
  Undecided: "U",
  "Forfeit wins": "FW",
  "Forfeit losses": "FL",
  "Rounds won": "Rounds",
  "Head-to-head": "H2H",
  Buchholz: "Bh",
  "Sonneborn-Berger": "SB",
};

/**
 * @param {string[]} names
 * @param {number} most How many to name before the rest are counted.
 * @returns {Content[]}
 */
export function nameLinks(names, most) {
  const shown = names.slice(0, most).flatMap((name, index) => [index > 0 && ", ", playerLink(name)]);
  return [...shown, names.length > most && ` and ${names.length - most} more`];
}

/**
 * A step for each of the first three ranks. Players who share a rank share its step.
 * @param {EventData} event
 */
function podium({ names, leaders, leadersTitle, marks, standings: { headings, rows } }) {
  /** @type {(name: string, heading: string) => string | undefined} */
  const figure = (name, heading) => rows[names.indexOf(name)][headings.indexOf(heading)];
  const annulled = new Set(marks.filter(({ kind }) => kind === "annulled").map(({ name }) => name));
  const steps = [1, 2, 3].map((rank) => {
    const isOnIt = (/** @type {string} */ name, /** @type {number} */ row) =>
      rows[row][0] === `${rank}` && !annulled.has(name);
    const players = rank === 1 ? leaders : names.filter(isOnIt);
    if (players.length === 0) return null;
    const [mark, points, wins, losses] = ["Mark", "Points", "Wins", "Losses"].map((heading) =>
      figure(players[0], heading),
    );
    const record = mark ?? (points ? `${points} points` : `${wins} won, ${losses} lost`);
    return html(
      "li",
      { class: `place-${rank}${rank === 1 ? " champion" : ""}` },
      rank === 1 && html("small", {}, leadersTitle, html("span", { class: "unseen" }, ": ")),
      html("p", {}, ...nameLinks(players, 4)),
      html(
        "div",
        { class: "step" },
        html("b", {}, `${rank}`),
        players.length === 1 && html("span", {}, record),
      ),
    );
  });
  return html("ol", { class: "podium" }, ...steps);
}

/**
 * @param {ReportData} data
 * @param {EventData} event
 */
function finale(data, event) {
  if (data.progress?.state !== "finished" || event.leaders.length === 0) return null;
  const latest = latestGames(data);
  // A game that the reader has just watched stays. Otherwise it is the winner's last.
  const watched = latelyInPlay(Infinity);
  const last =
    latest.find(({ number }) => watched.includes(number)) ??
    latest.find(({ first, second }) => event.leaders.includes(first) || event.leaders.includes(second));
  return html(
    "div",
    { class: "finale" },
    podium(event),
    last?.replay?.moves ? featuredCard(data, last) : null,
  );
}

/**
 * @param {ReportData} data
 * @param {EventData} event
 */
export function standingsSection(data, event) {
  const { names, standings, notes } = event;
  /** @type {Column<number>[]} */
  const columns = standings.headings.map((text, column) => {
    if (column === nameColumn) return { heading: text, cell: (row) => playerLink(names[row]) };
    return {
      heading: html("span", { title: text, "data-short": shortHeadings[text] ?? null }, text),
      kind: text === "Points" ? "figure strong" : "figure",
      cell: (row) => standings.rows[row][column],
    };
  });
  const table = sortableTable("standings", columns, [...names.keys()], {
    pageSize: 64,
    keyOf: (row) => names[row],
  });
  return section("standings", "Standings", notes, finale(data, event), table);
}
