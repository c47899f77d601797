// The part of the address after #. It may start with a section's id, and then has fields: the
// place (`player`, `game` and `move`), and the reader's choices, as in `#games&year=2017`.

const placeKeys = ["player", "game", "move"];

/** @param {string} hash */
function parseAddress(hash) {
  const [, section = null, rest] = /^#?(?:([\w-]+)(?:&|$))?(.*)$/s.exec(hash) ?? [];
  return { section, fields: new URLSearchParams(rest) };
}

/**
 * @param {string | null} section
 * @param {Record<string, string | number | null>} fields Those that are null are left out.
 */
export function addressWith(section, fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const rest = `${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
  return `#${[section, rest].filter(Boolean).join("&")}`;
}

export function addressedSection() {
  return parseAddress(location.hash).section;
}

/** @param {string} key */
export function addressed(key) {
  return parseAddress(location.hash).fields.get(key);
}

/** @returns {Record<string, string>} */
export function addressedFields() {
  return Object.fromEntries(parseAddress(location.hash).fields);
}

/** The fields but for the place. */
export function addressedChoices() {
  const fields = Object.entries(addressedFields());
  return Object.fromEntries(fields.filter(([key]) => !placeKeys.includes(key)));
}

/**
 * Goes to an address, as a step that Back undoes, and scrolls to its section.
 * @param {string} address
 */
export function goTo(address) {
  if (address !== location.hash) history.pushState("seen", "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  document.getElementById(addressedSection() ?? "#")?.scrollIntoView();
}

/**
 * A browser finds no section in an address with fields, and a plain link to a section would drop
 * the reader's choices.
 * @param {MouseEvent} event
 */
function followSectionLink(event) {
  const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!href || !href.startsWith("#") || opensElsewhere || event.defaultPrevented) return;
  const { section, fields } = parseAddress(href);
  if (section === null || placeKeys.some((key) => fields.has(key))) return;
  const isPlain = `${fields}` === "";
  const address =
    isPlain && document.getElementById(section) ? addressWith(section, addressedChoices()) : href;
  if (!address.includes("&")) return;
  event.preventDefault();
  goTo(address);
}

/** Where the reader has been before, the browser restores the scrolling by itself. */
function scrollToSharedSection() {
  const section = addressedSection();
  if (section === null || !location.hash.includes("&") || history.state !== null) return;
  if (addressed("game") !== null) return;
  history.replaceState("seen", "");
  document.getElementById(section)?.scrollIntoView();
}

addEventListener("click", followSectionLink);
addEventListener("load", scrollToSharedSection);
addEventListener("hashchange", scrollToSharedSection);
