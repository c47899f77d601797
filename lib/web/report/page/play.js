import { chartFrame, tickLabels } from "./charts.js";
import { html, section, subsection, svg } from "./dom.js";
import { counted, duration, percent, roundScale, spell } from "./figures.js";
import { playerLink } from "./links.js";
import { sortableTable } from "./table.js";

/** @param {number} share */
function shareBar(share) {
  return html("div", { class: "bar", style: `width:${100 * share}%` });
}

/** @param {number[]} lengths */
function lengthChart(lengths) {
  // Bars span an even number of moves, as the winner's seat decides whether a length is odd.
  const width = 2 * Math.ceil(lengths.length / 80);
  /** @type {number[]} */
  const bars = new Array(Math.ceil(lengths.length / width)).fill(0);
  lengths.forEach((games, moves) => (bars[Math.floor(moves / width)] += games));
  const x = roundScale(0, bars.length * width, 8);
  const y = roundScale(0, Math.max(...bars), 5);
  const marks = bars.map((games, index) => {
    const [from, height] = [index * width, 100 * y.place(games)];
    const box = { x: 100 * x.place(from), y: 100 - height, width: 88 * x.place(width), height };
    const title = `${from} to ${from + width - 1} moves: ${counted(games, "game")}`;
    return svg("rect", box, svg("title", {}, title));
  });
  return chartFrame("Games by their number of moves", tickLabels(x), y, marks);
}

/** @param {PlayData["endings"]} endings */
function endingsTable(endings) {
  const total = endings.reduce((sum, ending) => sum + ending.games, 0);
  /** @type {Column<PlayData["endings"][0]>[]} */
  const columns = [
    { heading: "Reason", cell: (row) => row.reason },
    { heading: "", kind: "fill", cell: (row) => shareBar(row.games / total) },
    { heading: "Games", kind: "figure", cell: (row) => spell(row.games) },
    { heading: "Share", kind: "figure faint", cell: (row) => percent(row.games / total, 1) },
  ];
  const rows = [...endings].sort((a, b) => b.games - a.games);
  return sortableTable("endings", columns, rows);
}

/**
 * Only the columns of which some player has anything to show.
 * @param {Conduct[]} conduct
 */
function conductTable(conduct) {
  /** @type {(heading: string, field: "perMove" | "perGame" | "longest") => Column<Conduct>} */
  const timeColumn = (heading, field) => ({
    heading,
    cell: (row) => duration(row[field]),
    key: (row) => row[field] ?? 0,
  });
  /** @type {Column<Conduct>[]} */
  const figures = [
    {
      heading: "",
      kind: "fill wide-only",
      cell: (row) => row.swaps > 0 && shareBar(row.swaps / row.swapChances),
    },
    {
      heading: "Swapped",
      cell: (row) => row.swapChances > 0 && percent(row.swaps / row.swapChances),
      key: (row) => row.swaps / Math.max(row.swapChances, 1),
    },
    {
      heading: "Chances",
      cell: (row) => row.swapChances > 0 && spell(row.swapChances),
      key: (row) => row.swapChances,
    },
    timeColumn("Mean move", "perMove"),
    timeColumn("Longest move", "longest"),
    timeColumn("Mean game", "perGame"),
    {
      heading: "Lost on time",
      cell: (row) => row.timeLosses > 0 && spell(row.timeLosses),
      key: (row) => row.timeLosses,
    },
  ];
  const shown = figures.filter((column) => conduct.some(column.cell));
  if (shown.length === 0) return null;
  /** @type {Column<Conduct>[]} */
  const columns = [
    { heading: "Player", cell: (row) => playerLink(row.name), key: (row) => row.name },
    ...shown.map((column) => ({ kind: "figure", ...column })),
  ];
  return sortableTable("conduct", columns, conduct, { pageSize: 12 });
}

/** @param {PlayData} play */
export function playSection({ lengths, endings, conduct, notes }) {
  if (endings.length === 0) return null;
  const halves = html(
    "div",
    { class: "halves" },
    subsection("Game lengths, in moves", lengthChart(lengths)),
    subsection("Endings", endingsTable(endings)),
  );
  const players = subsection("Swaps and time", conductTable(conduct));
  return section("play", "Play", notes, halves, players);
}
