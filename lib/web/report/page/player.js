// One player's page. Its opponents, boards, openings, swaps and faults are those of the listed games.

import { historyChart } from "./charts.js";
import { factItems, html, playerName, section } from "./dom.js";
import { counted, intervalText, percent, spell, spellWins } from "./figures.js";
import { gameTable } from "./games.js";
import { playerLink } from "./links.js";
import { statusText } from "./ratings.js";
import { sortableTable } from "./table.js";

const faultReasons = ["time", "crash", "illegal-move", "protocol"];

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
function isKnownPlayer({ ratings, event, games }, name) {
  return (
    ratings.players.some((player) => player.name === name) ||
    event?.names.includes(name) ||
    games.list.some(({ first, second }) => first === name || second === name)
  );
}

/**
 * @param {ReportData} data
 * @param {string} name
 * @param {ListedGame[]} games
 */
function profileSection({ ratings, focus, event, sprt, history }, name, games) {
  const peak = [...history.lines, ...history.others].find((line) => line.name === name)?.peak;
  const rated = [...focus, ...ratings.players].find((player) => player.name === name);
  /** @type {[string, Content][]} */
  const facts = [];
  const notes = [];
  const standing = event?.standings.rows[event.names.indexOf(name)];
  if (event && standing?.[0] && !sprt) {
    const place = event.champions.includes(name) ? "Champion" : standing[0];
    facts.push(["Place in the event", place]);
  }
  if (rated && !sprt?.replacesRatings) {
    facts.push(["Rating", `${spell(rated.elo)} Elo`]);
    if (rated.low < rated.high) facts.push(["95% interval", intervalText(rated)]);
    facts.push(["Rank by rating", `${rated.rank}${ratings.groups > 1 ? ` in group ${rated.group}` : ""}`]);
    if (peak) facts.push(["Peak", `${spell(peak.elo)} Elo ${peak.when}`]);
    if (ratings.showsStatus && rated.last_played) facts.push(["Last game", rated.last_played]);
    if (ratings.showsStatus && statusText(rated)) facts.push(["Status", statusText(rated)]);
    notes.push(`The rating is that of the whole pool of ${counted(ratings.rated, "player")}.`);
  }
  if (rated) {
    facts.push(["Rated games", spell(rated.games)], ["Score", percent(rated.wins / rated.games, 1)]);
    const listed = games.filter((game) => !game.unrated).length;
    if (listed < rated.games) {
      notes.push(
        `The tables below count only the ${counted(listed, "game")} that this report lists. ` +
          "A report with --player is about one player's games.",
      );
    }
  }
  const profile = section("player", "", notes, html("dl", { class: "facts" }, ...factItems(facts)));
  profile.querySelector("h2")?.append(playerName(name));
  return profile;
}

/**
 * @param {ReportData} data
 * @param {string} name
 */
export function playerSections(data, name) {
  if (!isKnownPlayer(data, name)) {
    return [section("player", "No such player", [], "Nobody here is called ", playerName(name), ".")];
  }
  const { history, ratings, sprt } = data;
  const games = data.games.list.filter(({ first, second }) => first === name || second === name);
  const lines = [...history.lines, ...history.others].filter((line) => line.name === name);
  const monthly = lines[0]?.monthly;
  const chart =
    !sprt?.replacesRatings &&
    (monthly
      ? historyChart({ ...history, unit: "month", labels: monthly.labels }, [{ name, elo: monthly.elo }], monthly)
      : historyChart(history, lines));
  const historyNotes = monthly
    ? ["Each rating rests on all games, later ones too. The band is its 95% interval."]
    : history.notes.slice(0, 1);

  const elos = new Map(ratings.players.map((player) => [player.name, spell(player.elo)]));
  /** @type {Column<ScoreLine>[]} */
  const opponentColumns = [
    { heading: "Opponent", cell: (row) => playerLink(row.label), key: (row) => row.label },
    { heading: "Elo", kind: "figure faint", cell: (row) => elos.get(row.label) ?? "" },
  ];
  if (sprt?.replacesRatings) opponentColumns.pop();
  const scores = data.scores.find((player) => player.name === name);
  /** @type {(heading: string) => Column<ScoreLine>[]} */
  const labelled = (heading) => [{ heading, cell: (row) => row.label, key: (row) => row.label }];
  const faults = games.filter(
    (game) => scoreOf(name, game) === 0 && faultReasons.includes(game.replay?.reason ?? ""),
  );
  const faultCounts = faultReasons
    .map((reason) => [faults.filter((game) => game.replay?.reason === reason).length, reason])
    .flatMap(([count, reason]) => (count ? [`${reason}: ${count}`] : []));
  const faultText = html("p", {}, faults.length > 0 ? `Games lost by ${faultCounts.join(", ")}.` : "None.");
  return [
    profileSection(data, name, games),
    chart && section("player-history", "History", historyNotes, chart),
    scoreSection("player-opponents", "Opponents", opponentColumns, scores?.opponents),
    scoreSection("player-boards", "Boards", labelled("Board"), scores?.boards),
    scoreSection("player-openings", "Openings", labelled("Opening"), scores?.openings),
    scoreSection("player-swaps", "Swaps", labelled("Choice"), scores?.swaps),
    games.some((game) => game.replay) &&
      section("player-faults", "Faults", [], faultText, faults.length > 0 && gameTable("faults", faults)),
    games.length > 0 && section("player-games", "Games", [], gameTable("own games", games)),
  ];
}
