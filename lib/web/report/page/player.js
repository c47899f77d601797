// One player's page. Its opponents, boards, openings, swaps and faults are those of the listed games.

import { html, playerName, section } from "./dom.js";
import { percent, spell, spellWins } from "./figures.js";
import { gameTable } from "./games.js";
import { playerLink } from "./links.js";
import { ownHistorySection, profileSection } from "./profile.js";
import { showsRatings } from "./ratings.js";
import { sortableTable } from "./table.js";

/** @typedef {{label: string, games: number, wins: number}} ScoreLine */

/**
 * @param {string} name
 * @param {ListedGame} game
 */
function scoreOf(name, { first, score }) {
  return score === null ? null : first === name ? score : 1 - score;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Column<ScoreLine>[]} first The columns before the scores.
 * @param {ScoreRow[]} rows
 */
function scoreSection(id, title, first, rows = []) {
  const lines = rows.map(([label, games, wins]) => ({ label, games, wins }));
  /** @type {Column<ScoreLine>[]} */
  const columns = [
    ...first,
    {
      heading: "Games",
      kind: "figure wide-only",
      cell: (row) => spell(row.games),
      key: (row) => row.games,
    },
    {
      heading: "Won–lost",
      kind: "figure",
      cell: (row) => `${spellWins(row.wins)}–${spellWins(row.games - row.wins)}`,
    },
    {
      heading: "Score",
      kind: "figure",
      cell: (row) => percent(row.wins / row.games),
      key: (row) => row.wins / row.games,
    },
  ];
  return lines.length > 0 && section(id, title, [], sortableTable(id, columns, lines, { pageSize: 12 }));
}

/**
 * @param {ReportData} data
 * @param {string} name
 */
function isKnownPlayer({ ratings, focus, event, games }, name) {
  return (
    [...focus, ...ratings.players].some((player) => player.name === name) ||
    event?.names.includes(name) ||
    games.list.some(({ first, second }) => first === name || second === name)
  );
}

/**
 * @param {ReportData} data
 * @param {string} name
 * @param {ListedGame[]} games The player's.
 */
function faultsSection({ event }, name, games) {
  if (!games.some((game) => game.replay)) return null;
  const faults = games.filter((game) => scoreOf(name, game) === 0 && game.replay?.isFault);
  const reasons = faults.map((game) => game.replay?.reason);
  const counts = [...new Set(reasons)]
    .sort()
    .map((reason) => `${reason}: ${spell(reasons.filter((one) => one === reason).length)}`);
  const text = html("p", {}, faults.length > 0 ? `Games lost by ${counts.join(", ")}.` : "None.");
  const table = faults.length > 0 && gameTable("faults", faults, faults, event?.rulings);
  return section("player-faults", "Faults", [], text, table);
}

/**
 * @param {ReportData} data
 * @param {string} name
 */
export function playerSections(data, name) {
  if (!isKnownPlayer(data, name)) {
    const text = ["Nobody on this page is called ", playerName(name), "."];
    return [section("player", "No such player", data.ratings.omissions, ...text)];
  }
  const games = data.games.list.filter(({ first, second }) => first === name || second === name);
  const elos = new Map(data.ratings.players.map((player) => [player.name, spell(player.elo)]));
  /** @type {Column<ScoreLine>[]} */
  const opponentColumns = [
    { heading: "Opponent", cell: (row) => playerLink(row.label), key: (row) => row.label },
    { heading: "Elo", kind: "figure faint", cell: (row) => elos.get(row.label) ?? "" },
  ];
  if (!showsRatings(data)) opponentColumns.pop();
  const scores = data.scores.find((player) => player.name === name);
  /** @type {(heading: string) => Column<ScoreLine>[]} */
  const labelled = (heading) => [{ heading, cell: (row) => row.label, key: (row) => row.label }];
  const table = games.length > 0 && gameTable("own", games, data.games.list, data.event?.rulings);
  return [
    profileSection(data, name, games),
    ownHistorySection(data, name),
    scoreSection("player-opponents", "Opponents", opponentColumns, scores?.opponents),
    scoreSection("player-boards", "Boards", labelled("Board"), scores?.boards),
    scoreSection("player-openings", "Openings", labelled("Opening"), scores?.openings),
    scoreSection("player-swaps", "Swaps", labelled("Choice"), scores?.swaps),
    faultsSection(data, name, games),
    table && section("player-games", "Games", [], table),
  ];
}
