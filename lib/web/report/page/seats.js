// The two players of a game, with their ratings, their match's score and their clocks.

import { html } from "./dom.js";
import { clockText, spell } from "./figures.js";
import { isClockRunning, matchOf } from "./game_state.js";
import { markedName } from "./links.js";
import { showsRatings } from "./ratings.js";
import { newsTime, pageTime } from "./signal.js";

/**
 * @param {number} zero The `pageTime` at which it reads nothing.
 * @param {boolean} countsUp
 */
function runningText(zero, countsUp) {
  return clockText(countsUp ? pageTime() - zero : zero - pageTime());
}

/** Moves on every clock that runs, without drawing anything else. */
export function tickClocks() {
  for (const clock of document.querySelectorAll("[data-zero]")) {
    const text = runningText(Number(clock.getAttribute("data-zero")), clock.matches(".elapsed"));
    if (clock.firstChild && clock.textContent !== text) clock.firstChild.nodeValue = text;
  }
}

/**
 * A player without a clock shows how long it has thought about its move.
 * @param {LiveGame} game
 * @param {0 | 1} seat
 * @param {boolean} isRunning
 */
function clockFace({ clocks, thought }, seat, isRunning) {
  const left = clocks[seat];
  if (!isRunning) return left !== null && html("span", { class: "clock" }, clockText(left));
  const zero = newsTime() + (left ?? -thought);
  const face = left === null ? "elapsed" : "clock";
  const title = left === null && "The time spent on this move";
  return html("span", { class: face, title, "data-zero": zero }, runningText(zero, left === null));
}

/**
 * @param {ReportData} data
 * @param {string} name
 */
function ratingOf(data, name) {
  const rated = showsRatings(data) && data.ratings.players.find((one) => one.name === name);
  return rated ? html("span", { class: "elo" }, `${spell(rated.elo)} Elo`) : null;
}

/**
 * A player beside a stone of its colour, with its clock or its result.
 * @param {ReportData} data
 * @param {ShownGame} game
 * @param {0 | 1} seat
 * @param {(name: string) => HTMLElement} drawName
 */
export function seatLabel(data, game, seat, drawName = markedName) {
  const name = seat === 0 ? game.first : game.second;
  const isRunning = "mover" in game && game.mover === seat && isClockRunning(data, game);
  const score = "score" in game && game.score !== null ? Math.abs(seat - game.score) : null;
  const kinds = ["seat", ["black", "white"][seat], isRunning && "to-move", score === 1 && "won"];
  return html(
    "div",
    { class: kinds.filter(Boolean).join(" ") },
    html("span", { class: "who" }, drawName(name), ratingOf(data, name)),
    "clocks" in game && clockFace(game, seat, isRunning),
    score !== null && html("span", { class: "point" }, ["0", "½", "1"][2 * score]),
  );
}

/**
 * Both players, with the score of their match between them.
 * @param {ReportData} data
 * @param {ShownGame} game
 * @param {(name: string) => HTMLElement} [drawName]
 */
export function scoreboard(data, game, drawName) {
  const { points } = matchOf(data, game);
  const score = points && [
    html("small", {}, "Match "),
    html("b", {}, points.map((p) => spell(p)).join("–")),
  ];
  return html(
    "div",
    { class: "scoreboard" },
    seatLabel(data, game, 0, drawName),
    html("div", { class: "match-score" }, ...(score ?? [])),
    seatLabel(data, game, 1, drawName),
  );
}
