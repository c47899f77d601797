// Finds what only makes sense at a terminal in the text that a page shows.

import assert from "node:assert/strict";

const jargon = [
  /(^|[\s(])--?[a-z]{2}\S*/, // a flag
  /\b[a-z]+_[a-z_]+\b/, // a key
  /\b(illegal-move|round-robin|self-play|true|false|null|undefined|NaN|sha256|elo[01])\b/,
  /[{}]|":/, // JSON, or a placeholder
  /\bhex-(rate|tourney|record|analyze)\b/,
];

/** The names on the page must themselves look like none of these. */
export async function assertPlainWords(browser) {
  const [address, text] = await browser.run(() => [location.href, document.body.innerText]);
  assert.ok(text.length > 100, address);
  const lines = text.split("\n").filter((line) => jargon.some((pattern) => pattern.test(line)));
  assert.deepEqual(lines, [], address);
}

/** The text of the first element that matches, without what is hidden. */
export function visibleText(browser, selector) {
  return browser.run((one) => {
    const element = document.querySelector(one);
    return element?.checkVisibility() ? element.innerText.replace(/\s+/g, " ").trim() : "";
  }, selector);
}

/** The labelled figures of a player's page. */
export async function profileFacts(browser) {
  const values = await browser.texts("#player dd");
  return (await browser.texts("#player dt")).map((label, index) => `${label}: ${values[index]}`);
}

/** Goes to a player's page without loading the report again. */
export async function visitPlayer(browser, player) {
  await browser.run((hash) => void (location.hash = hash), `${new URLSearchParams({ player })}`);
  await browser.until((name) => document.querySelector("#player h2")?.textContent === name, player);
}
