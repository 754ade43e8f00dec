// SPDX-License-Identifier: GPL-2.0-or-later
// Builds elements. Strings only ever become text nodes, so no name can turn into markup.
import { remembered } from "./memory.js";
import { route } from "./route.js";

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
 * Returns an "N more" button, which replaces itself with the elements that `make` returns. If the
 * button was pressed earlier, this returns those elements straight away.
 * @param {string} key identifies this list among those of the profile
 * @param {number} count
 * @param {() => HTMLElement[]} make
 * @param {(button: HTMLElement) => HTMLElement} wrap puts the button in an element like the others
 */
export function unfolder(key, count, make, wrap = (made) => made) {
  const memoryKey = `unfolded ${route.process} ${key}`;
  if (remembered.has(memoryKey)) return make();
  const made = button(`${count} more`, () => {
    remembered.set(memoryKey, true);
    const unfolded = make();
    wrapped.replaceWith(...unfolded);
    unfolded[0].querySelector("a")?.focus();
  });
  made.className = "unfolder";
  const wrapped = wrap(made);
  return [wrapped];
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
 * Lays out a view: its controls, above the part that scrolls.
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
