// What the engines think of a game: a bar for one moment, a curve for all, and where it turned.

import { chartFrame, chartLine } from "./charts.js";
import { html, playerName } from "./dom.js";
import { counted, percent, roundScale } from "./figures.js";
import { movesOf } from "./position.js";

/** @typedef {NonNullable<Moves["evaluations"]>[number]} MoveEvaluation */

const seatColours = ["black", "white"];

/** @param {MoveEvaluation} evaluation */
function blacksChance([, seat, rate]) {
  return seat === 0 ? rate : 1 - rate;
}

/**
 * Those up to a move, oldest first.
 * @param {Moves} replay
 * @param {number} step
 */
function evaluationsUntil({ evaluations = [] }, step) {
  return evaluations.filter(([move]) => move <= step);
}

/**
 * Each side's chance in the latest evaluation, by whichever engine made it.
 * @param {Moves} replay
 * @param {number} step
 */
export function evaluationBar(replay, step) {
  if (!replay.evaluations) return null;
  const latest = evaluationsUntil(replay, step).at(-1);
  if (!latest) return html("div", { class: "evaluation-bar unknown" });
  const share = Math.round(100 * blacksChance(latest)) / 100;
  const [black, white] = [`Black ${percent(share)}`, `White ${percent(1 - share)}`];
  return html(
    "div",
    { class: "evaluation-bar", role: "img", "aria-label": `Chance of winning: ${black}, ${white}` },
    html("span", {}, black),
    html("div", {}, html("i", { style: `width:${100 * share}%` })),
    html("span", {}, white),
  );
}

/** @param {TurningPoint} point */
export function basisOf({ isProven }) {
  return isProven ? "proven" : "estimated";
}

/**
 * A line for each turning point, from Black's chance before the move to that after it.
 * @param {TurningPoint[]} turningPoints
 * @param {(move: number) => number} place
 */
function turningMarks(turningPoints, place) {
  return turningPoints.flatMap((point) => {
    const { move, before, after } = point;
    /** @type {Point[]} */
    const ends = [before, after].map((chance, index) => [
      place(move - 1 + index),
      move % 2 === 1 ? chance : 1 - chance,
    ]);
    return [
      chartLine(ends, { class: `turn ${basisOf(point)}` }),
      chartLine(ends.slice(1), { class: `point turn-end ${basisOf(point)}` }),
    ];
  });
}

/**
 * Black's chance after each move, as each player saw it, and the turning points.
 * @param {ShownGame} game
 * @param {Moves} replay
 * @param {number | null} step The move to mark.
 */
export function evaluationChart({ first, second }, replay, step) {
  const { turningPoints = [] } = replay;
  if (!replay.evaluations && turningPoints.length === 0) return null;
  const length = movesOf(replay).length;
  const x = roundScale(0, Math.max(length, 10), 8);
  const legend = html("ul", { class: "legend" });
  const marks = seatColours.flatMap((colour, seat) => {
    const own = evaluationsUntil(replay, length).filter(([, mover]) => mover === seat);
    if (own.length === 0) return [];
    /** @type {Point[]} */
    const points = own.map((one) => [x.place(one[0]), blacksChance(one)]);
    const name = playerName(seat === 0 ? first : second);
    legend.append(
      html("li", {}, html("i", { class: colour }), html("span", {}, "as ", name, " sees it")),
    );
    return [
      chartLine(points, { class: colour }),
      chartLine(points.slice(-1), { class: `point by-${colour}` }),
    ];
  });
  marks.push(...turningMarks(turningPoints, x.place));
  for (const basis of new Set(turningPoints.map(basisOf))) {
    legend.append(html("li", {}, html("i", { class: basis }), `${basis} turning point`));
  }
  if (step !== null) {
    const cursor = [0, 1].map((end) => /** @type {Point} */ ([x.place(step), end]));
    marks.push(chartLine(cursor, { class: "stop" }));
  }
  const y = {
    ticks: [0, 0.5, 1],
    place: (/** @type {number} */ chance) => chance,
    text: (/** @type {number} */ chance) => ["White", "50%", "Black"][2 * chance],
  };
  const moves = x.ticks.map((tick) => ({ at: x.place(tick), text: `${tick}` }));
  const label = "Black's chance of winning after each move";
  return html(
    "div",
    { class: "evaluations", title: label },
    chartFrame(label, moves, y, marks),
    legend,
  );
}

/**
 * What the player of a move thought of it.
 * @param {ShownGame} game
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

/**
 * The moves at which the game turned, each as a button that shows it.
 * @param {Moves} replay
 * @param {number} step
 * @param {(step: number) => () => void} show
 */
export function turningPointList(replay, step, show) {
  if (!replay.turningPoints) return null;
  const moves = movesOf(replay);
  const items = replay.turningPoints.map((point) => {
    const { move, better, before, after, isProven } = point;
    const mover = move % 2 === 1 ? "Black" : "White";
    const button = html(
      "button",
      { class: basisOf(point), "aria-pressed": `${move === step}`, click: show(move) },
      html("b", {}, `${move}. ${moves[move - 1]}`),
      better && ` (${better} ${before === 1 ? "wins" : "looks better"})`,
      html(
        "small",
        {},
        `${isProven ? "Proven" : "Estimated"}: ${mover} from ${percent(before)} to ${percent(after)}`,
      ),
    );
    return html("li", {}, button);
  });
  return html("ul", { class: "turning-points", "aria-label": "Turning points" }, ...items);
}
