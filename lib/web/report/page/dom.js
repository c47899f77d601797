// Builds elements. Nothing on the page is parsed as HTML, so a name can only ever be text.

/** The names of the listeners of each element. @type {WeakMap<Node, string[]>} */
const listenerNames = new WeakMap();

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes A function listens to the event of its name.
 * @param {Content[]} children
 */
function fillNode(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(node, `on${name}`, value);
      listenerNames.set(node, [...(listenerNames.get(node) ?? []), `on${name}`]);
    } else if (value !== null && value !== false) {
      node.setAttribute(name, String(value));
    }
  }
  for (const child of children) {
    if (child) node.append(child);
  }
  return node;
}

/**
 * What tells a node from its siblings.
 * @param {Node} node
 */
function identityOf(node) {
  const key = node instanceof Element ? node.id || node.getAttribute("data-key") : "";
  return `${node.nodeName} ${key ?? ""}`;
}

/**
 * Makes a node that is on the page look and act like a new one.
 * @param {Node} shown
 * @param {Node} wanted
 */
function updateNode(shown, wanted) {
  if (shown === wanted) return;
  if (!(shown instanceof Element && wanted instanceof Element)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const names = listenerNames.get(wanted) ?? [];
  for (const name of [...(listenerNames.get(shown) ?? []), ...names]) {
    Reflect.set(shown, name, Reflect.get(wanted, name));
  }
  listenerNames.set(shown, names);
  if (shown instanceof HTMLInputElement && shown.value !== shown.defaultValue) {
    shown.value = shown.defaultValue;
  }
  if (shown instanceof HTMLOptionElement && shown.defaultSelected) shown.selected = true;
  updateChildren(shown, [...wanted.childNodes]);
}

/**
 * Gives an element new content, and keeps the nodes that it already has wherever it can. So an
 * update disturbs neither the focus, nor a selection, nor how far anything is scrolled.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function updateChildren(parent, content) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const alike = spare.get(identityOf(node)) ?? [];
    spare.set(identityOf(node), alike);
    alike.push(node);
  }
  const nodes = content.flatMap((part) => {
    if (!part) return [];
    const wanted = typeof part === "string" ? new Text(part) : part;
    const shown = spare.get(identityOf(wanted))?.pop();
    if (shown) updateNode(shown, wanted);
    return [shown ?? wanted];
  });
  for (const node of [...spare.values()].flat()) parent.removeChild(node);
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fillNode(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fillNode(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/**
 * A player's name, isolated so that its writing direction cannot disturb its neighbours.
 * @param {string} name
 */
export function playerName(name) {
  return html("bdi", { class: "name" }, name);
}

/**
 * The reasons for the marks on the names in an element, since a finger and paper have no tooltip.
 * @param {Element} element
 */
function markNotes(element) {
  /** @type {Map<string, {badge: HTMLElement, names: Set<string>}>} */
  const reasons = new Map();
  for (const badge of element.querySelectorAll("[data-marked]")) {
    if (!(badge instanceof HTMLElement)) continue;
    const key = `${badge.className} ${badge.title}`;
    const names = reasons.get(key)?.names ?? new Set();
    reasons.set(key, { badge, names: names.add(badge.dataset.marked ?? "") });
  }
  return [...reasons.values()].map(({ badge, names }) =>
    html(
      "li",
      { class: "mark-note" },
      html("span", { class: badge.className }, badge.textContent),
      ...[...names].flatMap((name, index) => [index > 0 ? ", " : " ", html("bdi", {}, name)]),
      `: ${badge.title}`,
    ),
  );
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string[]} notes
 * @param {Content[]} children
 */
export function section(id, title, notes, ...children) {
  const part = html("section", { id }, html("h2", {}, title), ...children);
  const items = [...markNotes(part), ...notes.map((note) => html("li", {}, note))];
  if (items.length > 0) part.append(html("ul", { class: "notes" }, ...items));
  return part;
}

/**
 * A part of a section, under a heading of its own; nothing without content.
 * @param {string} title
 * @param {Content} content
 */
export function subsection(title, content) {
  return content && html("div", {}, html("h3", {}, title), content);
}

/** @param {[string, Content][]} facts */
export function factItems(facts) {
  return facts.map(([key, value]) => html("div", {}, html("dt", {}, key), html("dd", {}, value)));
}
