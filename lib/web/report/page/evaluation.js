// What the engines think of a game: a bar for one moment, and a curve for all.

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

/**
 * Black's chance after each move, as each player saw it.
 * @param {ShownGame} game
 * @param {Moves} replay
 * @param {number | null} step The move to mark.
 */
export function evaluationChart({ first, second }, replay, step) {
  if (!replay.evaluations) return null;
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
  const label = "Black's chance of winning after each move, as each player saw it";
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
