// SPDX-License-Identifier: GPL-2.0-or-later
// Builds elements. Strings only ever become text nodes, so no name can turn into markup.
import { placeText } from "./format.js";
import { functions, outerSites, sources } from "./profile.js";
import { addressWith, go } from "./route.js";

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
 * A link that changes part of the route. The rest may change while the link is on show.
 * @param {Partial<Route>} changes
 * @param {Content} label
 */
export function routeLink(changes, label) {
  const link = element("a", { href: addressWith(changes) }, label);
  link.onclick =
    link.onauxclick =
    link.oncontextmenu =
      () => {
        link.href = addressWith(changes);
      };
  return link;
}

/** @param {Fn} fn */
export function functionLink(fn) {
  const link = routeLink({ fn: String(fn.id) }, fn.name);
  link.dataset.fn = String(fn.id);
  return Object.assign(link, { className: `function ${fn.kind}`, title: fn.fullName });
}

const sourceIndexes = new Map(sources.map((source, index) => [source.path, index]));

/**
 * Leads to the line if the page holds its file.
 * @param {Place} place
 */
export function placeLink(place) {
  if (!place.line) return undefined;
  const file = sourceIndexes.get(place.file);
  const made =
    file === undefined
      ? element("span", {}, placeText(place))
      : routeLink(
          { view: "source", file: String(file), line: String(place.line) },
          placeText(place),
        );
  return Object.assign(made, { className: "place", title: `${place.file}:${place.line}` });
}

/**
 * The calls that led to an inlined or folded caller, a line for each, out to a real function.
 * @param {CallSite} site
 */
export function chainLinks(site) {
  const lines = [];
  while (site.route) {
    site = outerSites[site.route - 1];
    const links = [functionLink(functions[site.caller]), " ", placeLink(site)];
    lines.push(element("div", { className: "outer" }, "from ", links));
  }
  return lines;
}

/**
 * A list that sets a member of the route.
 * @param {keyof Route} member
 * @param {string} label
 * @param {{id: string, label: string}[]} options
 * @param {string} chosen
 * @param {Partial<Route>} alsoChanges
 */
export function routeSelect(member, label, options, chosen, alsoChanges = {}) {
  const select = document.createElement("select");
  select.id = `choose-${member}`;
  for (const option of options) select.add(new Option(option.label, option.id));
  select.value = chosen;
  select.onchange = () => go({ ...alsoChanges, [member]: select.value });
  return element("label", {}, label, " ", select);
}
