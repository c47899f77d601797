import { cellLabel, cellName, centreOf, drawBoard, parseCell } from "./board.js";
import { html, playerName, svg } from "./dom.js";

/**
 * The position after some moves. A swap reflects the first stone, and the board, and turns it white.
 * @param {Replay} replay
 * @param {string[]} moves
 * @param {boolean} isFinal
 */
function positionPicture({ columns, rows, chain }, moves, isFinal) {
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

/** @param {ListedGame} game */
function outcomeOf({ first, second, score, replay }) {
  const reason = replay && replay.reason !== "unknown" ? `: ${replay.reason}` : "";
  return html("p", { class: "faint" }, playerName(score === 1 ? first : second), ` won${reason}`);
}

/**
 * Opens a dialog that steps through a game, from its last position.
 * @param {ListedGame} game
 * @param {Replay} replay
 */
export function openViewer(game, replay) {
  const moves = replay.moves === "" ? [] : replay.moves.split(" ");
  const figure = html("figure");
  const status = html("output");
  const slider = html("input", { type: "range", max: moves.length, "aria-label": "Move" });
  let step = 0;
  /** @param {number} wanted */
  const show = (wanted) => {
    step = Math.min(Math.max(wanted, 0), moves.length);
    figure.replaceChildren(positionPicture(replay, moves.slice(0, step), step === moves.length));
    status.textContent = `Move ${step} of ${moves.length}${step > 0 ? `: ${moves[step - 1]}` : ""}`;
    slider.valueAsNumber = step;
  };
  slider.addEventListener("input", () => show(slider.valueAsNumber));

  const actions = [
    { key: "Home", sign: "«", title: "Start (Home)", click: () => show(0) },
    { key: "ArrowLeft", sign: "‹", title: "Back (left arrow)", click: () => show(step - 1) },
    { key: "ArrowRight", sign: "›", title: "On (right arrow)", click: () => show(step + 1) },
    { key: "End", sign: "»", title: "End (End)", click: () => show(moves.length) },
  ];
  const buttons = actions.map(({ sign, title, click }) =>
    html("button", { class: "plain", title, "aria-label": title, click }, sign),
  );
  const sgf = `data:application/x-go-sgf;charset=utf-8,${encodeURIComponent(replay.sgf)}`;
  /** @type {(colour: string, name: string) => Content} */
  const seat = (colour, name) => html("span", { class: `seat ${colour}` }, playerName(name));
  const close = html("button", { class: "plain" }, "Close");
  const dialog = html(
    "dialog",
    { id: "viewer", "aria-label": `Game ${game.number}` },
    html("div", { class: "title" }, seat("black", game.first), seat("white", game.second), close),
    outcomeOf(game),
    figure,
    html("div", { class: "controls" }, ...buttons, slider),
    html(
      "div",
      { class: "controls" },
      status,
      html("a", { href: sgf, download: `game-${game.number}.sgf` }, "Download SGF"),
      html("a", { href: replay.url, target: "_blank", rel: "noreferrer" }, "Open in HexWorld"),
    ),
  );
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => {
    const action = actions.find(({ key }) => key === event.key);
    if (action && !event.altKey) {
      event.preventDefault();
      action.click();
    }
  });
  show(moves.length);
  document.body.append(dialog);
  dialog.showModal();
}
