// Builds elements. Nothing on the page is parsed as HTML, so a name can only ever be text.

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes A function listens to the event of its name.
 * @param {Content[]} children
 */
function fillNode(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      node.addEventListener(name, value);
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
  return html("bdi", { class: "name", title: name }, name);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string[]} notes
 * @param {Content[]} children
 */
export function section(id, title, notes, ...children) {
  const items = notes.map((note) => html("li", {}, note));
  const footer = items.length > 0 && html("ul", { class: "notes" }, ...items);
  return html("section", { id }, html("h2", {}, title), ...children, footer);
}

/**
 * A menu that reports the index of the chosen label.
 * @param {string} purpose
 * @param {string[]} labels
 * @param {(index: number) => void} choose
 */
export function menu(purpose, labels, choose) {
  const options = labels.map((label) => html("option", {}, label));
  const select = html("select", { "aria-label": purpose }, ...options);
  select.addEventListener("change", () => choose(select.selectedIndex));
  return select;
}

/**
 * A box that reports its text whenever that changes.
 * @param {string} type
 * @param {string} purpose
 * @param {(text: string) => void} change
 */
export function inputBox(type, purpose, change) {
  const box = html("input", { type, placeholder: purpose, "aria-label": purpose });
  box.addEventListener("input", () => change(box.value.trim().toLowerCase()));
  return box;
}
