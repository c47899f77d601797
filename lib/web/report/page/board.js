// The hexagonal board, for the heat map and the viewer. Cells are {x, y}, from a1 at the top left.

import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} BoardCell */

const cellPitch = 40;
const rowPitch = (cellPitch * Math.sqrt(3)) / 2;

/** @param {number} x */
function columnName(x) {
  const letter = (/** @type {number} */ index) => String.fromCharCode(97 + index);
  return (x < 26 ? "" : letter(Math.floor(x / 26) - 1)) + letter(x % 26);
}

/** @param {BoardCell} cell */
export function cellName({ x, y }) {
  return columnName(x) + (y + 1);
}

/**
 * @param {string} name
 * @returns {BoardCell | null} Nothing for `swap` and `pass`.
 */
export function parseCell(name) {
  const parts = /^([a-z]+)(\d+)$/.exec(name);
  if (!parts) return null;
  const column = [...parts[1]].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0);
  return { x: column - 1, y: Number(parts[2]) - 1 };
}

/** @param {BoardCell} cell */
export function centreOf({ x, y }) {
  return { x: cellPitch * (x + y / 2), y: rowPitch * y };
}

/**
 * @param {BoardCell} cell
 * @param {number} corner Clockwise, from 0 at the top.
 */
function cornerOf(cell, corner) {
  const { x, y } = centreOf(cell);
  const [angle, radius] = [(Math.PI / 3) * corner, cellPitch / Math.sqrt(3)];
  return `${(x + radius * Math.sin(angle)).toFixed(1)},${(y - radius * Math.cos(angle)).toFixed(1)}`;
}

/**
 * @param {BoardCell} cell
 * @param {Attributes} attributes
 */
export function hexagon(cell, attributes) {
  const points = [0, 1, 2, 3, 4, 5].map((corner) => cornerOf(cell, corner)).join(" ");
  return svg("polygon", { points, ...attributes });
}

/**
 * @param {BoardCell} cell
 * @param {string} text
 * @param {string} kind
 */
export function cellLabel(cell, text, kind) {
  return svg("text", { ...centreOf(cell), dy: "0.35em", class: kind }, text);
}

/**
 * The four sides in their owners' colours, and the coordinates.
 * @param {BoardShape} shape
 */
function boardRim({ columns, rows }) {
  const across = Array.from({ length: columns }, (_, x) => x);
  const down = Array.from({ length: rows }, (_, y) => y);
  /** @type {(cells: BoardCell[], corners: number[], owner: string) => SVGElement} */
  const side = (cells, corners, owner) => {
    const points = cells.flatMap((cell) => corners.map((corner) => cornerOf(cell, corner)));
    return svg("polyline", { points: points.join(" "), class: `side ${owner}` });
  };
  const left = down.map((y) => ({ x: 0, y }));
  const right = down.map((y) => ({ x: columns - 1, y }));
  const top = across.map((x) => ({ x, y: 0 }));
  const bottom = across.map((x) => ({ x, y: rows - 1 }));
  return [
    ...["outline", "white"].flatMap((owner) => [
      side(left, [5, 4, 3], owner),
      side(right, [0, 1, 2], owner),
    ]),
    ...["outline", "black"].flatMap((owner) => [
      side(top, [5, 0, 1], owner),
      side(bottom, [4, 3, 2], owner),
    ]),
    ...across.map((x) => cellLabel({ x: x + 0.25, y: -1.15 }, columnName(x), "coordinate")),
    ...down.map((y) => cellLabel({ x: -1.05, y }, `${y + 1}`, "coordinate")),
  ];
}

/**
 * @param {BoardShape} shape
 * @param {string} label For screen readers.
 * @param {(cell: BoardCell) => (SVGElement | false)[]} contentOf What lies on each cell.
 */
export function drawBoard(shape, label, contentOf) {
  const far = centreOf({ x: shape.columns - 1, y: shape.rows - 1 });
  const viewBox = `-56 -54 ${far.x + 86} ${far.y + 86}`;
  const style = `max-width:${1.4 * (far.x + 86)}px`;
  const kind = shape.columns + shape.rows <= 22 ? "board small" : "board";
  const attributes = { class: kind, viewBox, style, role: "img", "aria-label": label };
  const board = svg("svg", attributes, ...boardRim(shape));
  for (let y = 0; y < shape.rows; ++y) {
    for (let x = 0; x < shape.columns; ++x) {
      board.append(svg("g", {}, hexagon({ x, y }, { class: "cell" }), ...contentOf({ x, y })));
    }
  }
  return board;
}
