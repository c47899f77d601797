// What the reader has chosen. The page is drawn from the data and the choices, so they outlast
// every update. Searches, filters, menus and sorting are in the address, where a link, Back and a
// reload find them. The rest, such as how much of a list is unfolded, is only remembered.

import { addressWith, addressed, addressedFields, addressedSection } from "./address.js";
import { html } from "./dom.js";
import { counted, spell } from "./figures.js";

/** @type {Map<string, unknown>} */
const readerChoices = new Map();

/** Fires `change` after each choice. */
export const choiceEvents = new EventTarget();

/**
 * @template Value
 * @param {string} key
 * @param {Value} initial
 */
export function chosen(key, initial) {
  return /** @type {Value} */ (readerChoices.has(key) ? readerChoices.get(key) : initial);
}

/** @param {Record<string, unknown>} changes */
export function choose(changes) {
  for (const [key, value] of Object.entries(changes)) readerChoices.set(key, value);
  choiceEvents.dispatchEvent(new Event("change"));
}

/**
 * Changes fields of the address. Changes of the same fields in a row, such as the letters of a
 * search, are one step for Back.
 * @param {string | null} section The one that a link should then open at, or null to keep it.
 * @param {Record<string, string | null>} changes Null removes a field.
 */
export function chooseInAddress(section, changes) {
  const step = `changing ${Object.keys(changes)}`;
  const address = addressWith(section ?? addressedSection(), { ...addressedFields(), ...changes });
  history[history.state === step ? "replaceState" : "pushState"](step, "", address);
  choose({});
}

/** On paper nothing can be chosen, so everything is shown. */
export function isPrinting() {
  return chosen("printing", false) || matchMedia("print").matches;
}

/**
 * The option that the address names, or else the first.
 * @template {{key: string}} Option
 * @param {string} field
 * @param {Option[]} options
 */
export function menuChoice(field, options) {
  return options.find(({ key }) => key === addressed(field)) ?? options[0];
}

/**
 * @param {string} section
 * @param {string} field
 * @param {string} purpose
 * @param {{key: string, label: string}[]} options
 */
export function menu(section, field, purpose, options) {
  const items = options.map((option) =>
    html("option", { selected: option === menuChoice(field, options) }, option.label),
  );
  /** @param {Event} event */
  const change = ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    chooseInAddress(section, { [field]: options[target.selectedIndex].key });
  };
  return html("select", { "aria-label": purpose, change }, ...items);
}

let isTyping = false;

/**
 * A box whose text is a field of the address.
 * @param {string} section
 * @param {string} field
 * @param {string} type
 * @param {string} purpose
 */
export function inputBox(section, field, type, purpose) {
  /** @param {Event} event */
  const input = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    isTyping = true;
    try {
      chooseInAddress(section, { [field]: target.value || null });
    } finally {
      isTyping = false;
    }
  };
  const value = addressed(field) ?? "";
  return html("input", { type, value, placeholder: purpose, "aria-label": purpose, input });
}

/**
 * Builds a section, unless it is on the page and the reader is typing in another.
 * @param {string} id
 * @param {() => Content} build
 */
export function unlessTypingElsewhere(id, build) {
  return isTyping && id !== addressedSection() ? document.getElementById(id) : build();
}

/**
 * The names that a search finds. A whole name finds only itself, and other text finds every name
 * that contains it, in either case.
 * @param {string} text
 * @param {string[]} names
 */
export function namesFound(text, names) {
  if (names.includes(text)) return new Set([text]);
  const lower = text.toLowerCase();
  const found = names.filter((name) => name.toLowerCase().includes(lower));
  const whole = found.filter((name) => name.toLowerCase() === lower);
  return new Set(whole.length > 0 ? whole : found);
}

/**
 * States what narrows a list, on the screen and on paper. Nothing if no choice does.
 * @template Row
 * @param {string} section
 * @param {Narrowing<Row>[]} narrowings
 * @param {Row[]} rows Those that are left.
 * @param {number} total
 * @param {string} noun
 */
export function narrowingNote(section, narrowings, rows, total, noun) {
  if (narrowings.length === 0) return null;
  const fields = narrowings.flatMap((one) => one.fields);
  const click = () => {
    history.replaceState("seen", "");
    chooseInAddress(section, Object.fromEntries(fields.map((field) => [field, null])));
  };
  const words = narrowings.flatMap((one, index) => [index > 0 && "; ", ...one.words]);
  return html(
    "p",
    { class: "narrowed", role: "status" },
    html("span", {}, `Showing ${spell(rows.length)} of ${counted(total, noun)}: `, ...words, "."),
    html("button", { class: "plain screen-only", click }, "Show all"),
  );
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Narrowing<Row>[]} narrowings
 */
export function narrowedRows(rows, narrowings) {
  return rows.filter((row) => narrowings.every((one) => one.keeps(row)));
}

/** A reader's or a record's text within a sentence. @param {string} text */
export function quotedText(text) {
  return html("span", {}, "“", html("bdi", {}, text), "”");
}
