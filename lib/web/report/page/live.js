// The broadcast of an event that is not over: a featured board, the other games and the standings.

import { sprtVerdict } from "./charts.js";
import { choose, chosen, isPrinting } from "./choices.js";
import { html, subsection } from "./dom.js";
import { standingsSection } from "./event.js";
import { clockText, counted, spell } from "./figures.js";
import { bareBoard, featuredCard, gameTile } from "./game_cards.js";
import { findGame, latelyInPlay, latestGames } from "./game_state.js";
import { gameTable } from "./games.js";
import { describeSignal } from "./signal.js";
import { openViewer } from "./viewer.js";

/** How many seconds a game keeps its place after it has ended. */
const lingering = 12;
const tilesAtFirst = 6;

/** @type {ShownGame | undefined} */
let featuredGame;

/**
 * Keeps to a game until a while after its end. Then it turns to the next game of the same match, or
 * to that of the best placed player.
 * @param {ReportData} data
 * @param {ShownGame[]} current The games in play, and those that have just ended.
 */
function chooseFeatured(data, current) {
  const before = featuredGame;
  const playing = data.progress?.playing ?? [];
  const going = playing.filter((game) => game.activity !== "interrupted");
  const kept = current.find((game) => game.number === before?.number);
  const isIdle = kept && "activity" in kept && kept.activity === "interrupted" && going.length > 0;
  if (kept && (!isIdle || chosen("featured", 0) === kept.number)) return kept;
  const names = data.event?.names ?? [];
  const order = (/** @type {LiveGame} */ game) =>
    game.match === before?.match ? -1 : Math.min(names.indexOf(game.first), names.indexOf(game.second));
  return (
    [...(going.length > 0 ? going : playing)].sort((a, b) => order(a) - order(b))[0] ??
    latestGames(data)[0]
  );
}

/**
 * @param {ReportData} data
 * @param {ShownGame[]} current
 */
function otherGames(data, current) {
  const others = current.filter((game) => game !== featuredGame);
  const earlier = latestGames(data).filter((game) => game !== featuredGame && !others.includes(game));
  const limit = isPrinting() || chosen("all boards", false) ? others.length : 0;
  const shown = [...others, ...earlier].slice(0, Math.max(limit, tilesAtFirst));
  /** @param {ShownGame} game */
  const open = (game) => () => {
    if ("score" in game) return openViewer(game.number);
    featuredGame = game;
    choose({ featured: game.number });
    document.querySelector(".featured")?.scrollIntoView({ block: "nearest" });
  };
  const click = () => choose({ "all boards": true });
  const more = html("button", { class: "plain", click }, `Show all ${others.length + 1} boards`);
  if (shown.length === 0) return null;
  return html(
    "div",
    { id: "other-games" },
    html(
      "div",
      { class: "heading" },
      html("h3", {}, "Other games"),
      others.length > shown.length && more,
    ),
    html("div", { class: "tiles" }, ...shown.map((game) => gameTile(data, game, open(game)))),
  );
}

/**
 * @param {ReportData} data
 * @param {ProgressData} progress
 */
function stateLine(data, progress) {
  const { played, left, secondsLeft, round, verdict } = progress;
  const { signal, label, remark } = describeSignal(data, progress);
  const games =
    left === null ? counted(played, "game") : `${spell(played)} of ${counted(played + left, "game")}`;
  const time = signal === "running" && secondsLeft !== null && `about ${clockText(secondsLeft)} left`;
  return html(
    "div",
    { class: "state" },
    html("span", { class: `badge ${signal}`, role: "status" }, label),
    html("span", {}, [round, games, time, verdict, remark].filter(Boolean).join(" · ")),
    left !== null && html("progress", { max: played + left, value: played, "aria-label": "Games" }),
  );
}

/**
 * The standings, or what an experiment has found so far.
 * @param {ReportData} data
 */
function findingsSoFar(data) {
  const { event, sprt, tuning } = data;
  if (event?.hasStandings) return standingsSection(data, event);
  if (sprt) return sprtVerdict(sprt);
  return tuning ? html("p", { class: "verdict open" }, tuning.headline) : null;
}

/** @param {ReportData} data */
export function liveSection(data) {
  const { progress } = data;
  if (!progress || progress.state === "finished") return null;
  const numbers = new Set([...progress.playing.map((game) => game.number), ...latelyInPlay(lingering)]);
  const current = [...numbers].sort((a, b) => a - b).flatMap((number) => findGame(data, number) ?? []);
  featuredGame = chooseFeatured(data, current);
  // Games that have ended give way where those in play need the room.
  const isCrowded = current.length > tilesAtFirst + 1;
  const beside = isCrowded ? current.filter((game) => !("score" in game)) : current;
  const latest = latestGames(data).slice(0, 5);
  const table = latest.length > 0 && gameTable("latest", latest, latest, data.event?.rulings);
  return html(
    "section",
    { id: "live" },
    html("h2", { class: "unseen" }, "Now"),
    stateLine(data, progress),
    html(
      "div",
      { class: "stage" },
      featuredGame
        ? featuredCard(data, featuredGame)
        : html("div", { class: "featured" }, bareBoard(data.event?.board, "No game to show yet")),
      html("div", { class: "beside" }, otherGames(data, beside), findingsSoFar(data)),
    ),
    table && html("div", { id: "latest" }, subsection("Latest games", table)),
  );
}
