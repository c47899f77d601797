import { goTo } from "./address.js";
import { inputBox, narrowedRows, narrowingNote } from "./choices.js";
import { html, section } from "./dom.js";
import { gameNarrowings, gamesAddress, namesInGames } from "./game_choices.js";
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
 * An exported game says that it was overruled, but not why.
 * @param {Rulings} rulings
 * @returns {Column<ListedGame>}
 */
function rulingColumn(rulings) {
  /** @param {ListedGame} game */
  const cell = ({ number, isOverruled }) => {
    if (!isOverruled && !(number in rulings)) return null;
    const badge = html("span", { class: "mark overruled" }, "overruled");
    return html("span", {}, badge, " ", html("bdi", {}, rulings[number] ?? ""));
  };
  return { heading: "Ruling", kind: "detail ruling", cell };
}

/**
 * When and where games were played. A phone shows these on a second line.
 * @param {ListedGame[]} games
 * @returns {Column<ListedGame>[]}
 */
function occasionColumns(games) {
  const hasEvents = namesInGames(games).events.length > 1;
  const hasDays = games.some((game) => game.date !== games[0].date);
  const hasRounds = games.some((game) => game.round !== games[0].round);
  return [
    {
      heading: "Date",
      kind: `faint ${hasDays || hasEvents ? "detail" : "wide-only"}`,
      cell: (row) => row.date,
      key: (row) => row.day ?? 0,
    },
    {
      heading: "Event",
      kind: "faint detail event-name",
      cell: ({ event }) =>
        hasEvents &&
        event !== undefined &&
        html("a", { href: gamesAddress("games", { event }) }, event),
      key: (row) => row.event ?? "",
    },
    {
      heading: "Round",
      kind: `faint round ${hasEvents ? "detail" : "wide-only"}`,
      cell: (row) => (hasRounds || hasEvents) && (row.round ?? ""),
      key: (row) => row.round ?? "",
    },
  ];
}

/**
 * Only the columns of which some game has anything to show.
 * @param {ListedGame[]} games
 * @param {Column<ListedGame>[]} remarks
 */
function gameColumns(games, remarks) {
  /** @type {(heading: string, seat: "first" | "second", score: number) => Column<ListedGame>} */
  const seatColumn = (heading, seat, score) => ({
    heading,
    kind: "side",
    cell: (row) => html("span", { class: row.score === score && "strong" }, playerLink(row[seat])),
    key: (row) => row[seat],
  });
  const occasion = occasionColumns(games).filter((column) => games.some(column.cell));
  const isCrowded = occasion.some((column) => column.heading === "Event");
  /** @type {(heading: string, text: (row: ListedGame) => string) => Column<ListedGame>} */
  const textColumn = (heading, text) => ({ heading, kind: "faint wide-only", cell: text, key: text });
  /** @type {Column<ListedGame>[]} */
  const columns = [
    {
      heading: "#",
      kind: "figure faint number",
      cell: (row) => `${row.number}`,
      key: (row) => row.number,
    },
    seatColumn("First", "first", 1),
    seatColumn("Second", "second", 0),
    { heading: "Result", kind: "result", cell: resultText },
    textColumn("Ending", (row) => (row.score === null ? "" : (row.replay?.reason ?? ""))),
    {
      ...textColumn("Opening", (row) => row.replay?.moves.split(" ", 2).join(" ") ?? ""),
      kind: `faint wide-only${isCrowded ? " screen-only" : ""}`,
    },
    {
      heading: "Moves",
      kind: "figure wide-only",
      cell: (row) => row.replay !== undefined && `${movesOf(row.replay).length}`,
      key: (row) => movesOf(row.replay).length,
    },
    ...occasion,
    ...remarks,
    { heading: "", kind: "figure screen-only view", cell: viewButton },
  ];
  return columns.filter((column) => games.some(column.cell));
}

/**
 * @param {string} name See `sortableTable`.
 * @param {ListedGame[]} games
 * @param {ListedGame[]} all Those that decide which columns there are.
 * @param {Rulings} rulings
 */
export function gameTable(name, games, all = games, rulings = {}) {
  const remarks = [rulingColumn(rulings)].filter((column) => games.some(column.cell));
  const table = sortableTable(name, gameColumns(all, remarks), games, {
    pageSize: 20,
    keyOf: (row) => row.number,
  });
  table.classList.add("game-table");
  return table;
}

/**
 * Narrows the game list to the games between two players.
 * @param {string} pair
 * @param {string} against
 */
export function showPairing(pair, against) {
  goTo(gamesAddress("games", { pair, against }));
  const clear = document.querySelector("#games .narrowed button");
  if (clear instanceof HTMLElement) clear.focus({ preventScroll: true });
}

/** @param {ReportData} data */
export function gamesSection({ games: { list, notes }, event }) {
  const hasEvents = namesInGames(list).events.length > 1;
  const purpose = hasEvents ? "Player, event or number" : "Player or game number";
  const narrowings = gameNarrowings(list);
  const rows = narrowedRows(list, narrowings);
  return section(
    "games",
    "Games",
    notes,
    html("div", { class: "controls" }, inputBox("games", "search", "search", purpose)),
    narrowingNote("games", narrowings, rows, list.length, "game"),
    gameTable("games", rows, list, event?.rulings),
  );
}
