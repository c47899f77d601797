// The dialog that steps through a game. The address says which game it shows, and at which move.

import { choose } from "./choices.js";
import { html, playerName, updateChildren } from "./dom.js";
import { addressOf, currentPlace } from "./links.js";
import { evaluationChart, movesOf, opinionOf, positionPicture, seatLabel } from "./position.js";

const viewerDialog = html("dialog", { id: "viewer", cancel: closeViewer });

/** @param {number} game */
export function openViewer(game) {
  history.pushState("opened here", "", addressOf({ ...currentPlace(), game, move: null }));
  choose({});
}

/** Goes back, unless the reader has come from elsewhere. */
function closeViewer() {
  viewerDialog.close();
  if (history.state === "opened here") {
    history.back();
  } else {
    history.replaceState(null, "", addressOf({ player: currentPlace().player }));
    choose({});
  }
}

/**
 * @param {ListedGame | LiveGame} game
 * @param {string | undefined} grounds Of a ruling.
 * @returns {Content[]}
 */
function outcomeOf(game, grounds) {
  if (!("score" in game)) return [game.isInterrupted ? "interrupted" : "in progress"];
  const reason = game.replay && game.replay.reason !== "unknown" ? `: ${game.replay.reason}` : "";
  const remark = grounds !== undefined && ` (${grounds})`;
  if (game.score === null) return ["undecided", remark];
  return [playerName(game.score === 1 ? game.first : game.second), ` won${reason}`, remark];
}

/** @param {ListedGame | LiveGame} game */
function downloadLinks(game) {
  if (!("score" in game) || !game.replay) return [];
  const sgf = `data:application/x-go-sgf;charset=utf-8,${encodeURIComponent(game.replay.sgf)}`;
  return [
    html("a", { href: sgf, download: `game-${game.number}.sgf` }, "Download SGF"),
    html("a", { href: game.replay.url, target: "_blank", rel: "noreferrer" }, "Open in HexWorld"),
  ];
}

/**
 * @param {ListedGame | LiveGame} game
 * @param {Moves} replay
 * @param {string | undefined} grounds
 */
function viewerContent(game, replay, grounds) {
  const moves = movesOf(replay);
  const step = Math.min(currentPlace().move ?? moves.length, moves.length);
  /** At the last move the address names none, so a game in progress is followed. */
  const show = (/** @type {number} */ wanted) => () => {
    const move = wanted < moves.length ? Math.max(wanted, 0) : null;
    history.replaceState(history.state, "", addressOf({ ...currentPlace(), move }));
    updateChildren(viewerDialog, viewerContent(game, replay, grounds));
  };
  const actions = [
    { key: "Home", sign: "«", title: "Start (Home)", click: show(0) },
    { key: "ArrowLeft", sign: "‹", title: "Back (left arrow)", click: show(step - 1) },
    { key: "ArrowRight", sign: "›", title: "On (right arrow)", click: show(step + 1) },
    { key: "End", sign: "»", title: "End (End)", click: show(moves.length) },
  ];
  viewerDialog.onkeydown = (event) => {
    const action = actions.find(({ key }) => key === event.key);
    if (action && !event.altKey) {
      event.preventDefault();
      action.click();
    }
  };
  const buttons = actions.map(({ sign, title, click }) =>
    html("button", { class: "plain", title, "aria-label": title, click }, sign),
  );
  /** @param {Event} event */
  const input = ({ target }) => target instanceof HTMLInputElement && show(target.valueAsNumber)();
  const slider = { type: "range", max: moves.length, value: step, "aria-label": "Move", input };
  const status = `Move ${step} of ${moves.length}${step > 0 ? `: ${moves[step - 1]}` : ""}`;
  const close = html("button", { class: "plain", click: closeViewer }, "Close");
  return [
    html("div", { class: "title" }, seatLabel(game, 0), seatLabel(game, 1), close),
    html("p", { class: "faint" }, `Game ${game.number}: `, ...outcomeOf(game, grounds)),
    html("figure", {}, positionPicture(replay, moves.slice(0, step), step === moves.length)),
    html("div", {}, evaluationChart(replay, step), opinionOf(game, step)),
    html("div", { class: "controls" }, ...buttons, html("input", slider)),
    html("div", { class: "controls" }, html("output", {}, status), ...downloadLinks(game)),
  ];
}

/**
 * Opens, updates or closes the dialog, as the address says.
 * @param {ReportData} data
 */
export function updateViewer({ games, progress, event }) {
  const number = currentPlace().game;
  if (number === null) {
    viewerDialog.close();
    return;
  }
  const game = [...games.list, ...(progress?.playing ?? [])].find((one) => one.number === number);
  // A game that has just ended may be in neither list for a moment.
  const isShown = viewerDialog.open && viewerDialog.ariaLabel === `Game ${number}`;
  if (game?.replay) {
    updateChildren(viewerDialog, viewerContent(game, game.replay, event?.rulings[number]));
  } else if (!isShown) {
    const text = `The moves of game ${number} are not on this page.`;
    const close = html("button", { class: "plain", click: closeViewer }, "Close");
    viewerDialog.onkeydown = null;
    updateChildren(viewerDialog, [html("div", { class: "title" }, text, close), html("br")]);
  }
  viewerDialog.ariaLabel = `Game ${number}`;
  if (!viewerDialog.open) {
    document.body.append(viewerDialog);
    viewerDialog.showModal();
  }
}
