// The pictures of one game, for the viewer and the live boards.

import { cellLabel, cellName, centreOf, drawBoard, parseCell } from "./board.js";
import { chartLine } from "./charts.js";
import { html, playerName, svg } from "./dom.js";
import { clockText, counted, percent } from "./figures.js";

/** @param {Moves | undefined} replay */
export function movesOf(replay) {
  return replay?.moves ? replay.moves.split(" ") : [];
}

/**
 * The position after some moves. A swap reflects the first stone, and the board, and turns it white.
 * @param {Moves} replay
 * @param {string[]} moves
 * @param {boolean} isFinal
 */
export function positionPicture({ columns, rows, chain = "" }, moves, isFinal) {
  const isSwapped = moves[1] === "swap";
  const numbers = new Map(moves.map((move, index) => [move, index + 1]));
  const opening = isSwapped && parseCell(moves[0]);
  if (opening) {
    if (numbers.get(moves[0]) === 1) numbers.delete(moves[0]);
    numbers.set(cellName({ x: opening.y, y: opening.x }), 2);
  }
  const winning = new Set(isFinal ? chain.split(" ") : []);
  const shape = isSwapped ? { columns: rows, rows: columns } : { columns, rows };
  return drawBoard(shape, `The board after move ${moves.length}`, (cell) => {
    const name = cellName(cell);
    const number = numbers.get(name);
    if (number === undefined) return [];
    const colour = number % 2 === 1 ? "black" : "white";
    const mark = number === moves.length ? " last" : winning.has(name) ? " chain" : "";
    const { x: cx, y: cy } = centreOf(cell);
    return [
      svg("circle", { cx, cy, r: 16, class: `stone ${colour}${mark}`, "data-cell": name }),
      cellLabel(cell, `${number}`, `on-${colour}`),
    ];
  });
}

/**
 * A player beside a stone of its colour, and its clock if the game is in progress.
 * @param {ListedGame | LiveGame} game
 * @param {0 | 1} seat
 */
export function seatLabel(game, seat) {
  const clock = "clocks" in game ? game.clocks[seat] : null;
  const isToMove = "mover" in game && game.mover === seat && !game.isInterrupted;
  return html(
    "span",
    { class: `seat ${["black", "white"][seat]}${isToMove ? " to-move" : ""}` },
    playerName(seat === 0 ? game.first : game.second),
    clock !== null && html("span", { class: "clock" }, clockText(clock)),
  );
}

/**
 * Black's chance after each move, as each player saw it.
 * @param {Moves} replay
 * @param {number | null} step The move to mark.
 */
export function evaluationChart(replay, step) {
  if (!replay.evaluations) return null;
  const length = Math.max(movesOf(replay).length, 1);
  const marks = ["black", "white"].flatMap((colour, seat) => {
    /** @type {Point[]} */
    const points = (replay.evaluations ?? [])
      .filter(([, mover]) => mover === seat)
      .map(([move, , rate]) => [move / length, seat === 0 ? rate : 1 - rate]);
    return [chartLine(points, { class: "outline" }), chartLine(points, { class: colour })];
  });
  if (step !== null) {
    const cursor = [0, 1].map((end) => /** @type {Point} */ ([step / length, end]));
    marks.push(chartLine(cursor, { class: "stop" }));
  }
  const label = "Black's chance of winning after each move, as each player saw it";
  return html(
    "div",
    { class: "evaluations", role: "img", "aria-label": label, title: label },
    html("span", {}, "Black wins"),
    html("span", {}, "White wins"),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...marks),
  );
}

/**
 * What the player of a move thought of it.
 * @param {ListedGame | LiveGame} game
 * @param {number} step
 */
export function opinionOf({ first, second, replay }, step) {
  if (!replay?.evaluations) return null;
  const found = replay.evaluations.find(([move]) => move === step);
  if (!found) return html("p", { class: "opinion" });
  const [, seat, rate, visits, line] = found;
  return html(
    "p",
    { class: "opinion" },
    playerName(seat === 0 ? first : second),
    ` gives itself ${percent(rate)}`,
    visits > 0 && ` after ${counted(visits, "visit")}`,
    line.includes(" ") && `, and expects ${line}`,
  );
}
