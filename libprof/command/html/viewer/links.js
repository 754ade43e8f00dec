// SPDX-License-Identifier: GPL-2.0-or-later
// The links and lists that change the route.
import { breakable, element } from "./dom.js";
import { placeText } from "./format.js";
import { profile } from "./profile.js";
import { addressWith, go } from "./route.js";

/**
 * Makes a link that changes part of the route. The rest of the route may change while the link is
 * shown, so its address is refreshed on hover and on focus.
 * @param {Partial<Route>} changes
 * @param {Content | Content[]} label
 * @param {boolean} isReturn as for `go`
 */
export function routeLink(changes, label, isReturn = false) {
  const link = element("a", { href: addressWith(changes) }, label);
  link.onpointerenter = link.onfocus = () => (link.href = addressWith(changes));
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes, isReturn);
  };
  return link;
}

/** @param {Fn} fn */
export function functionKey(fn) {
  return profile.functionNames.keyOf(fn);
}

/** @param {Fn} fn */
export function functionLink(fn) {
  const link = routeLink({ fn: functionKey(fn) }, breakable(fn.name));
  link.dataset.fn = String(fn.id);
  return Object.assign(link, { className: `function ${fn.kind}`, title: fn.fullName });
}

/**
 * Shows a file and line. It is a link to the source view if the page holds that line.
 * @param {Place} place
 */
export function placeLink(place) {
  if (!place.line) return undefined;
  const source = profile.sourceByPath.get(place.file);
  const isHeld =
    source && (profile.lineDetail || source.lines.some(({ line }) => line === place.line));
  const made = isHeld
    ? routeLink(
        { view: "source", file: profile.sourceNames.keyOf(source), line: String(place.line) },
        placeText(place),
      )
    : element("span", {}, placeText(place));
  return Object.assign(made, { className: "place", title: `${place.file}:${place.line}` });
}

/**
 * A function, and a line in it.
 * @param {number} fn
 * @param {Place} place
 */
export function siteLinks(fn, place) {
  return [functionLink(profile.functions[fn]), " ", placeLink(place)];
}

/**
 * Lists a caller. If the caller is inlined or folded, the calls that led to it follow, out to a
 * real function. A line that two of those calls share is shown once.
 * @param {CallSite} site
 */
export function callerLinks(site) {
  const lines = [];
  for (let at = site; at;) {
    const outer = profile.outerSites[at.route - 1];
    const isRepeated = outer?.line === at.line && outer.file === at.file;
    const links = siteLinks(at.caller, isRepeated ? { file: "", line: 0 } : at);
    lines.push(
      at === site
        ? element("span", {}, links)
        : element("div", { className: "outer" }, "from ", links),
    );
    at = outer;
  }
  return lines;
}

/**
 * Makes a drop-down list that sets one member of the route.
 * @param {keyof Route} member
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {Partial<Route>} alsoChanges
 */
export function routeSelect(member, label, choices, chosen, alsoChanges = {}) {
  const select = document.createElement("select");
  select.id = `choose-${member}`;
  for (const choice of choices) select.add(new Option(choice.label, choice.id));
  select.value = chosen;
  select.onchange = () => go({ ...alsoChanges, [member]: select.value });
  return element("label", {}, label, " ", select);
}
