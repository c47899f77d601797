import { choose, chosen, isPrinting } from "./choices.js";
import { html } from "./dom.js";
import { spell } from "./figures.js";

const nameOrder = new Intl.Collator("en", { numeric: true });

/** @typedef {{heading: Content, ascending: boolean}} Sorting */

/**
 * Names start from A and numbers from the largest; a second click turns the order round.
 * @template Row
 * @param {string} name
 * @param {Column<Row>} column
 * @param {Row[]} rows
 */
function headingCell(name, { heading, key, kind = "" }, rows) {
  // Chromium leaves buttons out of the headings that it repeats on each sheet.
  if (!key || isPrinting()) return html("th", { class: kind, scope: "col" }, heading);
  const sorting = chosen(`${name} sorting`, /** @type {Sorting | null} */ (null));
  const now = sorting?.heading === heading ? sorting : null;
  const ascending = now ? !now.ascending : rows.length > 0 && typeof key(rows[0]) === "string";
  const click = () => choose({ [`${name} sorting`]: { heading, ascending } });
  const direction = now && (now.ascending ? "ascending" : "descending");
  const attributes = { class: kind, scope: "col", "aria-sort": direction };
  return html("th", attributes, html("button", { click }, heading));
}

/**
 * @template Row
 * @param {string} name
 * @param {Column<Row>[]} columns
 * @returns {(a: Row, b: Row) => number}
 */
function chosenOrder(name, columns) {
  const sorting = chosen(`${name} sorting`, /** @type {Sorting | null} */ (null));
  const key = columns.find((column) => column.heading === sorting?.heading)?.key;
  if (!sorting || !key) return () => 0;
  return (a, b) => {
    const [one, other] = sorting.ascending ? [key(a), key(b)] : [key(b), key(a)];
    return typeof one === "string" ? nameOrder.compare(one, `${other}`) : one - Number(other);
  };
}

/**
 * A table that sorts by a click on a heading, and shows its rows a page at a time.
 * @template Row
 * @param {string} name What its sorting and its length are remembered by.
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {TableOptions<Row>} options
 */
export function sortableTable(name, columns, rows, { pageSize = 30, groupOf, keyOf } = {}) {
  /** @type {(row: Row) => number} */
  const group = groupOf ?? (() => 0);
  const order = chosenOrder(name, columns);
  const limit = isPrinting() ? rows.length : chosen(`${name} limit`, pageSize);
  const shown = [...rows].sort((a, b) => group(a) - group(b) || order(a, b)).slice(0, limit);
  const body = html("tbody");
  shown.forEach((row, index) => {
    if (group(row) !== (index === 0 ? 0 : group(shown[index - 1]))) {
      const title = html("th", { colspan: columns.length }, `Group ${group(row)}`);
      body.append(html("tr", { class: "group" }, title));
    }
    const cells = columns.map(({ cell, kind = "" }) => html("td", { class: kind }, cell(row)));
    body.append(html("tr", { "data-key": keyOf?.(row) ?? null }, ...cells));
  });
  const headings = columns.map((column) => headingCell(name, column, rows));
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...headings)), body);

  const footer = html("p", { class: "more" }, rows.length === 0 && "Nothing matches.");
  if (rows.length > limit) {
    const click = () => choose({ [`${name} limit`]: 4 * limit });
    footer.append(
      `The first ${spell(limit)} of ${spell(rows.length)}. `,
      html("button", { class: "plain", click }, "Show more"),
    );
  }
  return html("div", {}, html("div", { class: "scroll" }, table), footer);
}
