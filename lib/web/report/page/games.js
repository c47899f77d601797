import { choose, chosen, inputBox, nameSearch } from "./choices.js";
import { html, playerName, section } from "./dom.js";
import { counted } from "./figures.js";
import { playerLink } from "./links.js";
import { movesOf } from "./position.js";
import { sortableTable } from "./table.js";
import { openViewer } from "./viewer.js";

/** @param {ListedGame | LiveGame} game */
export function viewButton({ replay, number }) {
  if (!replay) return null;
  const click = () => openViewer(number);
  return html("button", { class: "plain", "aria-label": `View game ${number}`, click }, "View");
}

/** @param {ListedGame} game */
function resultText({ score, unrated }) {
  if (score === null) return "undecided";
  return ["0–1", "½–½", "1–0"][2 * score] + (unrated ? ", unrated" : "");
}

/**
 * Only the columns of which some game has anything to show.
 * @param {ListedGame[]} games
 */
function gameColumns(games) {
  /** @type {(heading: string, seat: "first" | "second", score: number) => Column<ListedGame>} */
  const seatColumn = (heading, seat, score) => ({
    heading,
    cell: (row) => html("span", { class: row.score === score && "strong" }, playerLink(row[seat])),
    key: (row) => row[seat],
  });
  /** @type {(heading: string, text: (row: ListedGame) => string) => Column<ListedGame>} */
  const textColumn = (heading, text) => ({ heading, kind: "faint wide-only", cell: text, key: text });
  /** @type {Column<ListedGame>[]} */
  const columns = [
    { heading: "#", kind: "figure faint", cell: (row) => `${row.number}`, key: (row) => row.number },
    seatColumn("First", "first", 1),
    seatColumn("Second", "second", 0),
    { heading: "Result", cell: resultText },
    textColumn("Ending", (row) => (row.score === null ? "" : (row.replay?.reason ?? ""))),
    textColumn("Opening", (row) => row.replay?.moves.split(" ", 2).join(" ") ?? ""),
    {
      heading: "Moves",
      kind: "figure wide-only",
      cell: (row) => row.replay !== undefined && `${movesOf(row.replay).length}`,
      key: (row) => movesOf(row.replay).length,
    },
    textColumn("Date", (row) => row.date),
    { heading: "", kind: "figure screen-only", cell: viewButton },
  ];
  return columns.filter((column) => games.some(column.cell));
}

/**
 * @param {string} name See `sortableTable`.
 * @param {ListedGame[]} games
 * @param {ListedGame[]} all Those that decide which columns there are.
 */
export function gameTable(name, games, all = games) {
  const table = sortableTable(name, gameColumns(all), games, {
    pageSize: 20,
    keyOf: (row) => row.number,
  });
  table.classList.add("game-table");
  return table;
}

/**
 * Narrows the game list to the games between two players.
 * @param {string} a
 * @param {string} b
 */
export function showPairing(a, b) {
  choose({ pairing: [a, b], "game search": "" });
  document.getElementById("all-games")?.focus({ preventScroll: true });
  document.getElementById("games")?.scrollIntoView();
}

/** @param {ListedGame[]} list */
function searchedGames(list) {
  const names = [...new Set(list.flatMap((game) => [game.first, game.second]))];
  const text = chosen("game search", "").trim();
  const number = /^#?\d+$/.test(text) ? Number(text.replace("#", "")) : null;
  if (number !== null && !names.includes(text)) return list.filter((game) => game.number === number);
  const isNamed = nameSearch("game search", names);
  return list.filter((game) => isNamed(game.first) || isNamed(game.second));
}

/** @param {ReportData["games"]} games */
export function gamesSection({ list, notes }) {
  const search = inputBox("game search", "search", "Player or game number", { pairing: [] });
  const controls = html("div", { class: "controls" }, search);
  const pairing = chosen("pairing", /** @type {string[]} */ ([]));
  let rows = searchedGames(list);
  if (pairing.length > 0) {
    const [a, b] = pairing;
    rows = list.filter(
      ({ first, second }) => (first === a && second === b) || (first === b && second === a),
    );
    const click = () => choose({ pairing: [] });
    const clear = html("button", { id: "all-games", class: "plain", click }, "Show all");
    const count = `: ${counted(rows.length, "game")} `;
    controls.append(html("span", {}, playerName(a), " against ", playerName(b), count, clear));
  }
  return section("games", "Games", notes, controls, gameTable("games", rows, list));
}
