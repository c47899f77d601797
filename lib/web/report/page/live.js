// An event that is not over: its progress, its boards and its latest results.

import { choose, chosen, isPrinting } from "./choices.js";
import { html, section, subsection } from "./dom.js";
import { clockText, counted, spell } from "./figures.js";
import { gameTable, viewButton } from "./games.js";
import { evaluationChart, movesOf, positionPicture, seatLabel } from "./position.js";

/** @param {LiveGame} game */
function liveBoard(game) {
  const moves = movesOf(game.replay);
  const last = moves.length > 0 ? `, move ${moves.length}: ${moves.at(-1)}` : "";
  const caption = `Game ${game.number}${last}${game.isInterrupted ? " (interrupted)" : ""}`;
  return html(
    "figure",
    { class: "live-game", "data-key": game.number },
    html("figcaption", {}, html("span", { class: "faint" }, caption), viewButton(game)),
    seatLabel(game, 0),
    seatLabel(game, 1),
    positionPicture(game.replay, moves, false),
    evaluationChart(game.replay, null),
  );
}

/** @param {ProgressData} progress */
function progressText({ played, left, secondsLeft, round, verdict }) {
  const games =
    left === null ? counted(played, "game") : `${spell(played)} of ${counted(played + left, "game")}`;
  const time = secondsLeft !== null && `about ${clockText(secondsLeft)} left`;
  return [round, games, time, verdict].filter(Boolean).join(" · ");
}

/**
 * @param {ReportData} data
 * @param {boolean} isCutOff Whether the last attempt to get news has failed.
 */
export function liveSection({ progress, games, revision }, isCutOff) {
  if (!progress || progress.state === "finished") return null;
  const { state, played, left, playing, at } = progress;
  const latest = games.list.slice(-5).reverse();
  const limit = isPrinting() || chosen("all boards", false) ? playing.length : 12;
  const click = () => choose({ "all boards": true });
  const more = html("button", { class: "plain", click }, `Show all ${playing.length} boards`);
  const badge = { running: "Live", paused: "Paused", stopped: "Not running" }[state];
  const moment = new Date(1000 * at).toLocaleString("en-GB");
  const notes = revision === undefined ? [`As of ${moment}. This page refreshes itself.`] : [];
  return section(
    "live",
    "Now",
    isCutOff ? [`As of ${moment}. There is no connection; still trying.`] : notes,
    html(
      "p",
      { class: "state" },
      html("span", { class: `badge ${isCutOff ? "" : state}` }, isCutOff ? "No connection" : badge),
      progressText(progress),
    ),
    left !== null && html("progress", { max: played + left, value: played, "aria-label": "Games" }),
    html("div", { class: "live-games" }, ...playing.slice(0, limit).map(liveBoard)),
    playing.length > limit && more,
    subsection("Latest games", latest.length > 0 && gameTable("latest", latest)),
  );
}
