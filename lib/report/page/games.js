import { html, inputBox, playerName, section } from "./dom.js";
import { counted } from "./figures.js";
import { SortableTable } from "./table.js";
import { openViewer } from "./viewer.js";

/** @param {ListedGame} game */
function moveCount({ replay }) {
  return replay?.moves ? replay.moves.split(" ").length : 0;
}

/** @param {ListedGame} game */
function viewButton(game) {
  const { replay, number } = game;
  if (!replay) return null;
  const click = () => openViewer(game, replay);
  return html("button", { class: "plain", "aria-label": `View game ${number}`, click }, "View");
}

/**
 * Only the columns of which some game has anything to show.
 * @param {ListedGame[]} games
 */
function gameColumns(games) {
  /** @type {(heading: string, seat: "first" | "second", score: number) => Column<ListedGame>} */
  const seatColumn = (heading, seat, score) => ({
    heading,
    cell: (row) => html("span", { class: row.score === score && "strong" }, playerName(row[seat])),
    key: (row) => row[seat],
  });
  /** @type {Column<ListedGame>[]} */
  const columns = [
    {
      heading: "#",
      kind: "figure faint wide-only",
      cell: (row) => `${row.number}`,
      key: (row) => row.number,
    },
    seatColumn("First", "first", 1),
    seatColumn("Second", "second", 0),
    { heading: "Result", cell: (row) => ["0–1", "½–½", "1–0"][2 * row.score] },
    {
      heading: "Ending",
      kind: "faint wide-only",
      cell: (row) => row.replay?.reason ?? null,
      key: (row) => row.replay?.reason ?? "",
    },
    {
      heading: "Opening",
      kind: "faint wide-only",
      cell: (row) => row.replay?.moves.split(" ", 2).join(" ") ?? null,
      key: (row) => row.replay?.moves.split(" ", 2).join(" ") ?? "",
    },
    {
      heading: "Moves",
      kind: "figure wide-only",
      cell: (row) => row.replay !== undefined && `${moveCount(row)}`,
      key: moveCount,
    },
    { heading: "Date", kind: "faint wide-only", cell: (row) => row.date, key: (row) => row.date },
    { heading: "", kind: "figure screen-only", cell: viewButton },
  ];
  return columns.filter((column) => games.some(column.cell));
}

/** The game list, which a search or a pairing narrows. */
export class GameList {
  /** @param {ReportData["games"]} games */
  constructor({ list, notes }) {
    this.table = new SortableTable(gameColumns(list), list, 20);
    this.pairing = html("span", { class: "pairing" });
    this.search = inputBox("search", "Find a player", (text) => this.showPlayer(text));
    const controls = html("div", { class: "controls" }, this.search, this.pairing);
    this.element = section("games", "Games", notes, controls, this.table.element);
  }

  /** @param {string} text Part of a name, in lower case. */
  showPlayer(text) {
    this.pairing.replaceChildren();
    this.table.filter((game) => `${game.first}\n${game.second}`.toLowerCase().includes(text));
  }

  /**
   * @param {string} a
   * @param {string} b
   */
  showPairing(a, b) {
    this.search.value = "";
    this.table.filter(
      ({ first, second }) => (first === a && second === b) || (first === b && second === a),
    );
    const clear = html("button", { class: "plain", click: () => this.showPlayer("") }, "Show all");
    const count = `: ${counted(this.table.rows.length, "game")} `;
    this.pairing.replaceChildren(playerName(a), " against ", playerName(b), count, clear);
    clear.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }
}
