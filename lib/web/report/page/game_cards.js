// A game as the featured board, and as a small one beside it.

import { html } from "./dom.js";
import { evaluationBar, evaluationChart } from "./evaluation.js";
import { describeGame, matchOf } from "./game_state.js";
import { viewButton } from "./games.js";
import { playerLink } from "./links.js";
import { movesOf, positionPicture } from "./position.js";
import { scoreboard, seatLabel } from "./seats.js";

/**
 * @param {ShownGame} game
 * @param {string} size
 */
function cardAttributes(game, size) {
  return { class: `${size} ${"score" in game ? "ended-game" : "live-game"}`, "data-game": game.number };
}

/**
 * A faded board under a few words.
 * @param {BoardShape | undefined} shape
 * @param {string} words
 */
export function bareBoard(shape, words) {
  const picture = shape && positionPicture({ ...shape, moves: "" }, [], { isFinal: false });
  return html("div", { class: "table-top bare" }, picture ?? null, html("p", {}, words));
}

/**
 * @param {ShownGame} game
 * @param {boolean} isSmall
 */
function lastPosition(game, isSmall) {
  const [isFinal, moves] = ["score" in game, movesOf(game.replay)];
  if (!game.replay || (isFinal && moves.length === 0)) return bareBoard(game.replay, "No moves");
  return html("div", { class: "table-top" }, positionPicture(game.replay, moves, { isFinal, isSmall }));
}

/**
 * @param {ReportData} data
 * @param {ShownGame} game
 */
export function featuredCard(data, game) {
  const { replay } = game;
  const moves = movesOf(replay);
  const { headline, remarks } = describeGame(data, game);
  const last = moves.length > 0 ? `, move ${moves.length}: ${moves.at(-1)}` : "";
  const { round = "" } = matchOf(data, game);
  const caption = [
    `Game ${game.number}${last}`,
    round !== "" && html("span", { class: "round" }, ` · ${round}`),
  ];
  return html(
    "figure",
    cardAttributes(game, "featured"),
    html("figcaption", {}, html("span", { class: "faint" }, ...caption), headline, viewButton(game)),
    scoreboard(data, game, playerLink),
    remarks.length > 0 && html("p", { class: "remarks" }, remarks.join(" ")),
    lastPosition(game, false),
    (replay && evaluationBar(replay, moves.length)) ?? null,
    (replay && evaluationChart(game, replay, null)) ?? null,
  );
}

/**
 * @param {ReportData} data
 * @param {ShownGame} game
 * @param {() => void} click
 */
export function gameTile(data, game, click) {
  const { number, replay } = game;
  const { headline, remarks } = describeGame(data, game);
  const grounds = data.event?.rulings[number];
  const isRuled = grounds !== undefined;
  const ending = html("span", { class: isRuled && "mark overruled" }, isRuled ? "overruled" : "Ended");
  const points = matchOf(data, game).points?.join("–");
  const state = headline.matches(".running")
    ? html("span", { class: "tag running" }, "Live")
    : headline;
  const title = [headline.textContent, ...remarks].join(". ");
  return html(
    "figure",
    { ...cardAttributes(game, "tile"), "data-key": number },
    html(
      "figcaption",
      {},
      html("button", { click, title }, `Game ${number}`),
      points !== undefined &&
        html("span", { class: "faint", title: "The score of their match" }, points),
      "score" in game ? ending : state,
    ),
    lastPosition(game, true),
    (replay && evaluationBar(replay, movesOf(replay).length)) ?? null,
    seatLabel(data, game, 0),
    seatLabel(data, game, 1),
    isRuled && html("p", { class: "faint" }, grounds),
  );
}
