import { addressed } from "./address.js";
import { isPrinting } from "./choices.js";
import { html, section } from "./dom.js";
import { percent, spell, spellWins, tint } from "./figures.js";
import { showPairing } from "./games.js";
import { markOf, markedName, playerLink } from "./links.js";

/**
 * @param {string[]} names
 * @param {(row: number, column: number) => HTMLElement} cellOf
 */
function matrixTable(names, cellOf) {
  // Where the names do not fit side by side, a column bears the number of its player's row.
  const lengths = names.map((name) => Math.max(name.length, markOf(name) ? 14 : 0));
  const isNumbered = names.length > 6 || lengths.reduce((a, b) => a + b, 0) > 30;
  const headings = names.map((name, column) =>
    isNumbered
      ? html("th", { scope: "col", title: name, "aria-label": name }, `${column + 1}`)
      : html("th", { scope: "col" }, markedName(name)),
  );
  /** @param {number} row */
  const numberOf = (row) => isNumbered && html("span", { class: "faint" }, `${row + 1}`);
  const rows = names.map((name, row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("div", {}, numberOf(row), playerLink(name))),
      ...names.map((_, column) =>
        row === column ? html("td", { class: "self" }) : cellOf(row, column),
      ),
    ),
  );
  const size = names.length <= 6 ? "small" : names.length <= 12 ? "" : "dense";
  const table = html(
    "table",
    { class: `matrix ${size}` },
    html("thead", {}, html("tr", {}, html("td"), ...headings)),
    html("tbody", {}, ...rows),
  );
  return html("div", { class: "scroll", tabindex: 0 }, table);
}

/**
 * @param {MatrixData} matrix
 * @param {boolean} hasGames Whether there is a list of games for a cell to narrow.
 */
export function crosstableSection({ names, wins, notes }, hasGames) {
  const [pair, against] = ["pair", "against"].map(addressed);
  const table = matrixTable(names, (row, column) => {
    const [won, lost] = [wins[row][column], wins[column][row]];
    if (won + lost === 0) return html("td");
    const score = `${spellWins(won)}–${spellWins(lost)}`;
    const title = `${names[row]} ${score} ${names[column]}`;
    const click = () => showPairing(names[row], names[column]);
    // A single win should not look like a rout.
    const style = `background:${tint((won + 1) / (won + lost + 2))}`;
    if (!hasGames) return html("td", { style, title }, score);
    const isChosen = names[row] === pair && names[column] === against;
    const button = { title, "aria-label": title, "aria-current": isChosen, click };
    return html("td", { style }, html("button", button, score));
  });
  const offer = hasGames && !isPrinting() ? " Choose a cell to see its games." : "";
  const key = `Wins and losses of the player in the row.${offer}`;
  return section("crosstable", "Crosstable", [key, ...notes], table);
}

/** @param {MatrixData} matrix */
export function superioritySection({ names, superiority, notes }) {
  const table = matrixTable(names, (row, column) => {
    const chance = superiority[row][column];
    if (chance === null) return html("td", { title: "No games connect them" });
    const title = `${names[row]} over ${names[column]}: ${percent(chance, 1)}`;
    const text = chance > 0.99 ? ">99" : chance < 0.01 ? "<1" : spell(100 * chance);
    return html("td", { title, style: `background:${tint(chance)}` }, text);
  });
  const key = "The chance, in per cent, that the player in the row is the stronger.";
  return section("superiority", "Superiority", [key, ...notes], table);
}
