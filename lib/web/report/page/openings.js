import { cellLabel, cellName, drawBoard, hexagon } from "./board.js";
import { chosen, isPrinting, menu } from "./choices.js";
import { html, section, svg } from "./dom.js";
import { counted, percent, spell, tint } from "./figures.js";

/**
 * What a heat map can show. Colours are drawn towards neutral by a few imagined games, so that a
 * cell tried once does not shout.
 * @type {{name: string, text: (cell: FirstMoveCell) => number,
 *         shade: (cell: FirstMoveCell, most: number) => number}[]}
 */
const heatMeasures = [
  {
    name: "Won by the opener, %",
    text: ({ wins, games }) => (100 * wins) / games,
    shade: ({ wins, games }) => Math.min(1, Math.max(0, 0.5 + (2 * wins - games) / (games + 8))),
  },
  {
    name: "Swapped, %",
    text: ({ swaps, games }) => (100 * swaps) / games,
    shade: ({ swaps, games }) => 0.5 + swaps / (games + 1) / 2,
  },
  {
    name: "Games",
    text: ({ games }) => games,
    shade: ({ games }, most) => 0.5 + Math.sqrt(games / most) / 2,
  },
];

/**
 * @param {FirstMoveMap} map
 * @param {(typeof heatMeasures)[0]} measure
 */
function heatMap(map, measure) {
  const most = Math.max(...map.cells.map((counts) => counts.games));
  return drawBoard(map, `${measure.name}, by first move on ${map.name}`, (cell) => {
    const counts = map.cells[cell.y * map.columns + cell.x];
    if (counts.games === 0) return [];
    const detail =
      `${cellName(cell)}: ${counted(counts.games, "game")}, ` +
      `${percent(counts.wins / counts.games)} won by the opener, ` +
      `${percent(counts.swaps / counts.games)} swapped`;
    return [
      svg("title", {}, detail),
      hexagon(cell, { style: `fill:${tint(measure.shade(counts, most))}` }),
      cellLabel(cell, spell(measure.text(counts)), counts.games < 10 ? "heat few" : "heat"),
    ];
  });
}

/** @param {ReportData["boards"]} boards */
export function openingsSection({ maps, notes }) {
  if (!maps.some((map) => map.cells.some((counts) => counts.games > 0))) return null;
  /** @type {(map: FirstMoveMap, measure: (typeof heatMeasures)[0]) => HTMLElement} */
  const figure = (map, measure) => {
    const caption = html("figcaption", { class: "print-only" }, `${map.name}: ${measure.name}`);
    return html("figure", {}, caption, heatMap(map, measure));
  };
  const figures = isPrinting()
    ? maps.flatMap((map) => heatMeasures.map((measure) => figure(map, measure)))
    : [figure(maps[chosen("board", 0)] ?? maps[0], heatMeasures[chosen("measure", 0)])];
  const boardNames = maps.map((map) => `${map.name}, ${counted(map.games, "game")}`);
  const measureNames = heatMeasures.map((measure) => measure.name);
  const controls = html(
    "div",
    { class: "controls" },
    menu("board", "Board", boardNames),
    menu("measure", "Measure", measureNames),
  );
  const key =
    "The opener is the player who made the first move, also when it was swapped. A cell is " +
    "counted together with its image under half a turn. Faint figures rest on under ten games.";
  const pictures = html("div", { class: "heat-maps" }, ...figures);
  return section("openings", "First moves", [key, ...notes], controls, pictures);
}
