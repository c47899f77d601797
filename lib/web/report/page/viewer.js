// The dialog that steps through a game. The address says which game it shows, and at which move.

import { choose } from "./choices.js";
import { html, updateChildren } from "./dom.js";
import { basisOf, evaluationBar, evaluationChart, opinionOf, turningPointList } from "./evaluation.js";
import { describeGame, findGame, matchOf } from "./game_state.js";
import { addressOf, currentPlace } from "./links.js";
import { movesOf, positionPicture } from "./position.js";
import { scoreboard } from "./seats.js";

const viewerDialog = html("dialog", { id: "viewer", cancel: closeViewer });

/** The game and the move that the list of moves was last scrolled to. */
let listScrolledTo = "";

/**
 * The present address with another game and move. The reader's other choices stay in it.
 * @param {number | null} game
 * @param {number | null} move
 */
function viewerAddress(game, move = null) {
  return addressOf({ ...currentPlace(), game, move });
}

/** @param {number} game */
export function openViewer(game) {
  history.pushState("opened here", "", viewerAddress(game));
  choose({});
}

/**
 * @param {number} game
 * @param {Attributes} attributes
 * @param {string} text
 */
export function gameLink(game, attributes, text) {
  /** @param {Event} event */
  const click = (event) => {
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    openViewer(game);
  };
  return html("a", { ...attributes, href: `#game=${game}`, click }, text);
}

/** Goes back, unless the reader has come from elsewhere. */
function closeViewer() {
  viewerDialog.close();
  if (history.state === "opened here") {
    history.back();
  } else {
    history.replaceState(null, "", viewerAddress(null));
    choose({});
  }
}

/**
 * @param {ReportData} data
 * @param {number} game
 * @param {number | null} move
 */
function turnViewerTo(data, game, move = null) {
  history.replaceState(history.state, "", viewerAddress(game, move));
  updateViewer(data);
}

/**
 * The games before and after this one: in its match if that has any, and otherwise among all, or on
 * a player's page among that player's.
 * @param {ReportData} data
 * @param {number} number
 */
function neighbourButtons(data, number) {
  const { player } = currentPlace();
  const match = findGame(data, number)?.match;
  const games = [...data.games.list, ...(data.progress?.playing ?? [])]
    .filter(({ first, second, replay }) => replay && [null, first, second].includes(player))
    .sort((a, b) => a.number - b.number);
  const earlier = games.filter((game) => game.number < number).reverse();
  const later = games.filter((game) => game.number > number);
  return Object.entries({ "Previous game": earlier, "Next game": later }).map(([text, own]) => {
    const next = own.find((game) => game.match === match) ?? own.at(0);
    const click = () => next && turnViewerTo(data, next.number);
    const id = text.toLowerCase().replace(" ", "-");
    return html("button", { id, class: "plain", "aria-disabled": next ? null : "true", click }, text);
  });
}

/** @param {ShownGame} game */
function downloadLinks(game) {
  if (!("score" in game) || !game.replay) return [];
  const sgf = `data:application/x-go-sgf;charset=utf-8,${encodeURIComponent(game.replay.sgf)}`;
  return [
    html("a", { href: sgf, download: `game-${game.number}.sgf` }, "Download SGF"),
    html("a", { href: game.replay.url, target: "_blank", rel: "noreferrer" }, "Open in HexWorld"),
  ];
}

/**
 * @param {Moves} replay
 * @param {number} step
 * @param {(step: number) => () => void} show
 */
function moveList(replay, step, show) {
  const items = movesOf(replay).map((move, index) => {
    const point = replay.turningPoints?.find((one) => one.move === index + 1);
    const mark = point && { class: basisOf(point), title: `Turning point, ${basisOf(point)}` };
    // The arrow keys go through the moves, so only one of them is a stop for the Tab key.
    const state = {
      "aria-current": index + 1 === step && "step",
      tabindex: index + 1 === step ? 0 : -1,
    };
    return html(
      "li",
      {},
      html("button", { "data-number": index + 1, click: show(index + 1), ...state, ...mark }, move),
    );
  });
  return html("div", { class: "move-list" }, html("ol", { "aria-label": "Moves" }, ...items));
}

/**
 * @param {ReportData} data
 * @param {ShownGame} game
 */
function occasionOf(data, game) {
  const { event = "", round = "", date = "" } = "score" in game ? game : {};
  const own = /^\d/.test(round) ? `Round ${round}` : round;
  // The round that a run writes into a record is only the number of a stage.
  const named = data.event?.hasBeenRun ? matchOf(data, game).round : own;
  return [event !== data.title && event, named, date].filter(Boolean).join(" · ");
}

/**
 * @param {ReportData} data
 * @param {ShownGame} game
 * @param {Moves} replay
 */
function gamePanels(data, game, replay) {
  const moves = movesOf(replay);
  const step = Math.min(currentPlace().move ?? moves.length, moves.length);
  /** At the last move the address names none, so a game in progress is followed. */
  const show = (/** @type {number} */ wanted) => () =>
    turnViewerTo(data, game.number, wanted < moves.length ? Math.max(wanted, 0) : null);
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
  const picture = positionPicture(replay, moves.slice(0, step), {
    isFinal: step === moves.length,
    better: replay.turningPoints?.find(({ move }) => move === step)?.better,
  });
  return html(
    "div",
    { class: "panels" },
    html(
      "figure",
      {},
      scoreboard(data, game),
      html("div", { class: "table-top" }, picture),
      evaluationBar(replay, step),
      evaluationChart(game, replay, step),
    ),
    html(
      "div",
      { class: "notation" },
      html("div", { class: "steps" }, ...buttons, html("input", slider)),
      html("output", {}, status),
      opinionOf(game, step),
      turningPointList(replay, step, show),
      moveList(replay, step, show),
      html("div", { class: "downloads" }, ...downloadLinks(game)),
    ),
  );
}

/**
 * @param {ReportData} data
 * @param {number} number
 * @returns {Content[]}
 */
function viewerContent(data, number) {
  const game = findGame(data, number);
  const isSetAside = data.event?.setAside.includes(number);
  const { headline, remarks } = game
    ? describeGame(data, game)
    : {
        headline: isSetAside && html("span", { class: "tag halted" }, "Set aside"),
        remarks: /** @type {string[]} */ ([]),
      };
  viewerDialog.onkeydown = null;
  if (!game && isSetAside) {
    remarks.push(
      "Its result was set aside and no longer counts. If it is played again, it will show here.",
    );
  } else if (!game?.replay && !data.gameParts) {
    remarks.push(`The moves of game ${number} are not on this page.`);
  }
  const close = html(
    "button",
    { id: "close-viewer", class: "plain", autofocus: "", click: closeViewer },
    "Close",
  );
  const heading = html(
    "p",
    {},
    html("b", {}, `Game ${number}`),
    headline ? ": " : "",
    headline ?? null,
  );
  const occasion = html("p", { class: "occasion" }, game ? occasionOf(data, game) : "");
  return [
    html(
      "div",
      { class: "top" },
      html("div", {}, heading, occasion),
      ...neighbourButtons(data, number),
      close,
    ),
    remarks.length > 0 && html("p", { class: "remarks" }, remarks.join(" ")),
    game?.replay ? gamePanels(data, game, game.replay) : null,
  ];
}

/** Only when the move has changed, so that the reader can scroll the list of a game in progress. */
function revealCurrentMove() {
  const list = viewerDialog.querySelector(".move-list ol");
  const current = viewerDialog.querySelector("[aria-current]");
  const place = `${viewerDialog.ariaLabel} ${current?.getAttribute("data-number")}`;
  if (list && place !== listScrolledTo) {
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  }
  listScrolledTo = list ? place : "";
}

/**
 * Opens, updates or closes the dialog, as the address says.
 * @param {ReportData} data
 */
export function updateViewer(data) {
  const number = currentPlace().game;
  if (number === null) {
    viewerDialog.close();
    return;
  }
  const hadFocus = viewerDialog.contains(document.activeElement);
  updateChildren(viewerDialog, viewerContent(data, number));
  viewerDialog.ariaLabel = `Game ${number}`;
  if (!viewerDialog.open) {
    listScrolledTo = "";
    document.body.append(viewerDialog);
    viewerDialog.showModal();
  } else if (hadFocus && !viewerDialog.contains(document.activeElement)) {
    // The move that had the focus was taken back, and the keys must still reach the dialog.
    document.getElementById("close-viewer")?.focus();
  }
  revealCurrentMove();
}
