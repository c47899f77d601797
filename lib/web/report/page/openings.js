import { cellLabel, cellName, drawBoard, hexagon } from "./board.js";
import { isPrinting, menu, menuChoice } from "./choices.js";
import { html, section, svg } from "./dom.js";
import { counted, spell } from "./figures.js";

/** @type {{label: string, key: keyof FirstMoveCell}[]} */
const heatMeasures = [
  { label: "Won by the opener, %", key: "wins" },
  { label: "Swapped, %", key: "swaps" },
  { label: "Games", key: "games" },
];

/**
 * @param {FirstMoveMap} map
 * @param {(typeof heatMeasures)[0]} measure
 */
function heatMap(map, measure) {
  return drawBoard(map, `${measure.label}, by first move on ${map.name}`, (cell) => {
    const figures = map.cells[cellName(cell)];
    if (!figures) return [];
    const { games, wins, swaps } = figures;
    const detail = [
      counted(games.games, "game"),
      wins.value !== null && `${spell(wins.value)}% won by the opener`,
      swaps.value !== null && `${spell(swaps.value)}% swapped`,
    ];
    const heat = figures[measure.key];
    // A rate from a few games is drawn faintly, so that a cell tried once does not stand out.
    const kind = heat !== games && heat.games < 10 ? "heat few" : "heat";
    return [
      svg("title", {}, `${cellName(cell)}: ${detail.filter(Boolean).join(", ")}`),
      hexagon(cell, { class: kind, style: `fill:rgb(${heat.rgb.join(" ")} / ${heat.opacity})` }),
      heat.value !== null && cellLabel(cell, spell(heat.value), kind),
    ];
  });
}

/** @param {ReportData["boards"]} boards */
export function openingsSection({ maps, notes }) {
  if (!maps.some((map) => Object.keys(map.cells).length > 0)) return null;
  /** @type {(map: FirstMoveMap, measure: (typeof heatMeasures)[0]) => HTMLElement} */
  const figure = (map, measure) => {
    const caption = html("figcaption", { class: "print-only" }, `${map.name}: ${measure.label}`);
    return html("figure", {}, caption, heatMap(map, measure));
  };
  const boards = maps.map((map) => ({
    map,
    key: map.name,
    label: `${map.name}, ${counted(map.games, "game")}`,
  }));
  const figures = isPrinting()
    ? maps.flatMap((map) => heatMeasures.map((measure) => figure(map, measure)))
    : [figure(menuChoice("map", boards).map, menuChoice("measure", heatMeasures))];
  const controls = html(
    "div",
    { class: "controls" },
    menu("openings", "map", "Board", boards),
    menu("openings", "measure", "Measure", heatMeasures),
  );
  const key =
    "The opener is the player who made the first move, also when it was swapped. A cell is " +
    "counted together with its image under half a turn. Swaps are counted in the games that " +
    "allowed one. Faint rates rest on under ten games.";
  const pictures = html("div", { class: "heat-maps" }, ...figures);
  return section("openings", "First moves", [key, ...notes], controls, pictures);
}
