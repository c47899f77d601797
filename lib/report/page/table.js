import { html } from "./dom.js";
import { spell } from "./figures.js";

const nameOrder = new Intl.Collator("en", { numeric: true });

/**
 * A table that sorts by a click on a heading, and draws its rows a page at a time.
 * @template Row
 */
export class SortableTable {
  /**
   * @param {Column<Row>[]} columns
   * @param {Row[]} rows
   * @param {number} pageSize
   * @param {(row: Row) => number} [groupOf] Groups get headings, and no sorting mixes them.
   */
  constructor(columns, rows, pageSize, groupOf) {
    this.columns = columns;
    this.allRows = rows;
    this.rows = rows;
    this.pageSize = pageSize;
    this.limit = pageSize;
    this.groupOf = groupOf;
    /** @type {(row: Row) => boolean} */
    this.isWanted = () => true;
    /** @type {(a: Row, b: Row) => number} */
    this.order = () => 0;
    this.headings = columns.map((column) => this.headingOf(column));
    this.body = html("tbody");
    this.footer = html("p", { class: "more" });
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...this.headings)), this.body);
    this.element = html("div", {}, html("div", { class: "scroll" }, table), this.footer);
    this.draw();
  }

  /** @param {(row: Row) => boolean} isWanted */
  filter(isWanted) {
    this.isWanted = isWanted;
    this.limit = this.pageSize;
    this.draw();
  }

  /** @param {Column<Row>} column */
  headingOf({ heading, key, kind = "" }) {
    const cell = html("th", { class: kind, scope: "col" }, heading);
    if (key) {
      cell.replaceChildren(html("button", { click: () => this.sortBy(key, cell) }, heading));
    }
    return cell;
  }

  /**
   * Names start from A and numbers from the largest; a second click turns the order round.
   * @param {(row: Row) => string | number} key
   * @param {HTMLElement} heading
   */
  sortBy(key, heading) {
    const before = heading.getAttribute("aria-sort");
    const isText = this.allRows.some((row) => typeof key(row) === "string");
    const ascending = before === null ? isText : before === "descending";
    this.headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    this.order = (a, b) =>
      (ascending ? 1 : -1) *
      (isText ? nameOrder.compare(`${key(a)}`, `${key(b)}`) : Number(key(a)) - Number(key(b)));
    this.draw();
  }

  draw() {
    /** @type {(row: Row) => number} */
    const groupOf = this.groupOf ?? (() => 0);
    this.rows = this.allRows
      .filter(this.isWanted)
      .sort((a, b) => groupOf(a) - groupOf(b) || this.order(a, b));
    this.body.replaceChildren();
    let group = 0;
    for (const row of this.rows.slice(0, this.limit)) {
      if (groupOf(row) !== group) {
        group = groupOf(row);
        const title = html("th", { colspan: this.columns.length }, `Group ${group}`);
        this.body.append(html("tr", { class: "group" }, title));
      }
      const cells = this.columns.map(({ cell, kind = "" }) =>
        html("td", { class: kind }, cell(row)),
      );
      this.body.append(html("tr", {}, ...cells));
    }
    this.drawFooter();
  }

  drawFooter() {
    const showMore = () => {
      this.limit *= 4;
      this.draw();
    };
    this.footer.replaceChildren(this.rows.length === 0 ? "Nothing matches." : "");
    if (this.rows.length > this.limit) {
      this.footer.append(
        `The first ${spell(this.limit)} of ${spell(this.rows.length)}. `,
        html("button", { class: "plain", click: showMore }, "Show more"),
      );
    }
  }
}
