// SPDX-License-Identifier: GPL-2.0-or-later
// Builds elements. Strings only ever become text nodes, so no name can turn into markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Content | Content[])[]} children false and undefined are left out
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Content[]} words */
export function note(...words) {
  return element("p", { className: "note" }, words);
}

/** @param {Content[]} words */
export function hint(...words) {
  return element("span", { className: "hint" }, words);
}

/** @param {string} text */
export function code(text) {
  return element("code", {}, text);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

/**
 * A button that gives way to what it stands for.
 * @param {number} count
 * @param {() => HTMLElement[]} make
 */
export function unfolder(count, make) {
  const made = button(`${count} more`, () => {
    const unfolded = make();
    (made.closest(".folded") ?? made).replaceWith(...unfolded);
    unfolded[0].querySelector("a")?.focus();
  });
  return Object.assign(made, { className: "unfolder" });
}

/**
 * A name or a path that wraps after its separators.
 * @param {string} text
 */
export function breakable(text) {
  return text
    .split(/(?<=::|\/)/)
    .flatMap((part, index) => (index ? [element("wbr"), part] : [part]));
}

/**
 * The frame of a view: its controls, above the part that scrolls.
 * @param {Content[]} controls
 * @param {Content | Content[]} content
 * @param {Content} [foot]
 */
export function viewElement(controls, content, foot) {
  return element(
    "div",
    { className: "view" },
    element("div", { className: "controls" }, controls),
    element("div", { className: "scroll" }, content),
    foot,
  );
}
