// What the reader has chosen: sorting, searches and menus. The page is drawn from the data and
// these, so they outlast every update.

import { html } from "./dom.js";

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

/** On paper nothing can be chosen, so everything is shown. */
export function isPrinting() {
  return chosen("printing", false) || matchMedia("print").matches;
}

/**
 * A menu whose choice is the index of a label.
 * @param {string} key
 * @param {string} purpose
 * @param {string[]} labels
 */
export function menu(key, purpose, labels) {
  const options = labels.map((label, index) =>
    html("option", { selected: index === chosen(key, 0) }, label),
  );
  /** @param {Event} event */
  const change = ({ target }) => {
    if (target instanceof HTMLSelectElement) choose({ [key]: target.selectedIndex });
  };
  return html("select", { "aria-label": purpose, change }, ...options);
}

/**
 * A box whose choice is its text.
 * @param {string} key
 * @param {string} type
 * @param {string} purpose
 * @param {Record<string, unknown>} further Other choices that typing makes.
 */
export function inputBox(key, type, purpose, further = {}) {
  /** @param {Event} event */
  const input = ({ target }) => {
    if (target instanceof HTMLInputElement) choose({ [key]: target.value, ...further });
  };
  const value = chosen(key, "");
  return html("input", { type, value, placeholder: purpose, "aria-label": purpose, input });
}

/**
 * A test of names for what was typed into a box. A whole name finds only that player, and other
 * text finds every name that contains it.
 * @param {string} key
 * @param {string[]} names
 * @returns {(name: string) => boolean}
 */
export function nameSearch(key, names) {
  const text = chosen(key, "").trim();
  const lower = text.toLowerCase();
  if (text !== "" && names.includes(text)) return (name) => name === text;
  const isWhole = text !== "" && names.some((name) => name.toLowerCase() === lower);
  return (name) => (isWhole ? name.toLowerCase() === lower : name.toLowerCase().includes(lower));
}
