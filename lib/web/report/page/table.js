import { addressed } from "./address.js";
import { choose, chooseInAddress, chosen, isPrinting } from "./choices.js";
import { html } from "./dom.js";
import { spell } from "./figures.js";

const nameOrder = new Intl.Collator("en", { numeric: true });

/**
 * The address names a column's heading, after a minus if the largest come first.
 * @param {string} name
 */
function sortingOf(name) {
  const text = addressed(`sort-${name}`) ?? "";
  return { heading: text.replace(/^-/, ""), ascending: !text.startsWith("-") };
}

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
  const sorting = sortingOf(name);
  const now = sorting.heading === heading ? sorting : null;
  const ascending = now ? !now.ascending : rows.length > 0 && typeof key(rows[0]) === "string";
  const click = () => chooseInAddress(null, { [`sort-${name}`]: `${ascending ? "" : "-"}${heading}` });
  const direction = now && (now.ascending ? "ascending" : "descending");
  const attributes = { class: kind, scope: "col", "aria-sort": direction };
  return html("th", attributes, html("button", { click }, heading));
}

/**
 * @template Row
 * @param {string} name
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function inChosenOrder(name, columns, rows) {
  const { heading, ascending } = sortingOf(name);
  const key = columns.find((column) => heading !== "" && column.heading === heading)?.key;
  if (!key) return [...rows];
  const keys = rows.map(key);
  // Collating is slow, and a long list has far fewer different texts than rows.
  const texts = [...new Set(keys.filter((one) => typeof one === "string"))].sort(nameOrder.compare);
  const places = new Map(texts.map((text, place) => [text, place]));
  const values = keys.map((one) => (typeof one === "string" ? Number(places.get(one)) : one));
  const order = [...rows.keys()].sort((a, b) => (ascending ? 1 : -1) * (values[a] - values[b]));
  return order.map((index) => rows[index]);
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
  const limit = isPrinting() ? rows.length : chosen(`${name} limit`, pageSize);
  const shown = inChosenOrder(name, columns, rows)
    .sort((a, b) => group(a) - group(b))
    .slice(0, limit);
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

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupedBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}
