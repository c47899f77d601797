// The picture of one position, for the viewer and the boards of a broadcast.

import { cellLabel, cellName, centreOf, drawBoard, hexagon, parseCell } from "./board.js";
import { svg } from "./dom.js";

/** @param {Moves | undefined} replay */
export function movesOf(replay) {
  return replay?.moves ? replay.moves.split(" ") : [];
}

/**
 * The position after some moves. A swap reflects the first stone, and the board, and turns it white.
 * @param {Moves} replay
 * @param {string[]} moves
 * @param {{isFinal: boolean, isSmall?: boolean, better?: string}} style A small board has no
 *   numbers. `better` is an empty cell to ring.
 */
export function positionPicture({ columns, rows, chain = "" }, moves, style) {
  const { isFinal, isSmall = false, better } = style;
  const isSwapped = moves[1] === "swap";
  const numbers = new Map(moves.map((move, index) => [move, index + 1]));
  const opening = isSwapped && parseCell(moves[0]);
  if (opening) {
    if (numbers.get(moves[0]) === 1) numbers.delete(moves[0]);
    numbers.set(cellName({ x: opening.y, y: opening.x }), 2);
  }
  const winning = new Set(isFinal ? chain.split(" ") : []);
  const shape = isSwapped ? { columns: rows, rows: columns } : { columns, rows };
  /** @param {import("./board.js").BoardCell} cell */
  const contentOf = (cell) => {
    const name = cellName(cell);
    const number = numbers.get(name);
    const { x: cx, y: cy } = centreOf(cell);
    if (number === undefined) {
      return [name === better && svg("circle", { cx, cy, r: 12, class: "better" })];
    }
    const colour = number % 2 === 1 ? "black" : "white";
    const mark = number === moves.length ? " last" : winning.has(name) ? " chain" : "";
    return [
      winning.has(name) && hexagon(cell, { class: "winning" }),
      svg("circle", { cx, cy, r: 16, class: `stone ${colour}${mark}`, "data-cell": name }),
      !isSmall && cellLabel(cell, `${number}`, `on-${colour}`),
    ];
  };
  const picture = drawBoard(shape, `The board after move ${moves.length}`, contentOf);
  picture.classList.add("position");
  return picture;
}
