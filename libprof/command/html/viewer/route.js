// SPDX-License-Identifier: GPL-2.0-or-later
// The route is the page's state. It is kept in the URL after the #, so that Back works and a link
// leads to the same view.
import { profile } from "./profile.js";

/** These members belong to one view, and are dropped when another view opens. */
const VIEW_MEMBERS = /** @type {const} */ ([
  "kind",
  "by",
  "measure",
  "root",
  "zoom",
  "file",
  "line",
  "sort",
  "search",
]);
/** These members belong to the function panel, which stays open from one view to the next. */
export const PANEL_MEMBERS = /** @type {const} */ ([
  "fn",
  "callers",
  "callees",
  "inner",
  "syscalls",
  "paths",
]);
const MEMBERS = /** @type {const} */ (["process", "view", ...VIEW_MEMBERS, ...PANEL_MEMBERS]);

/**
 * @param {readonly (keyof Route)[]} members
 * @param {(member: keyof Route) => string} valueOf
 */
function routeOf(members, valueOf) {
  return /** @type {Route} */ (Object.fromEntries(members.map((name) => [name, valueOf(name)])));
}

export let route = routeOf(MEMBERS, () => "");

/** @type {RouteListener} */
let listener;

/**
 * @param {Route} of
 * @returns {Partial<Route>}
 */
export function viewMembers(of) {
  return { ...routeOf(VIEW_MEMBERS, (name) => of[name]), view: of.view };
}

/** @param {Partial<Route>} changes */
function routeWith(changes) {
  return { ...route, ...("view" in changes && routeOf(VIEW_MEMBERS, () => "")), ...changes };
}

/** @param {Partial<Route>} changes */
export function addressWith(changes) {
  const members = Object.entries(routeWith(changes)).filter(([, value]) => value);
  // The characters / : ; and @ need no escaping after a #, and names are easier to read without it.
  return `#${new URLSearchParams(members)}`.replace(/%(2F|3A|3B|40)/g, decodeURIComponent);
}

/**
 * Makes a change that Back undoes.
 * @param {Partial<Route>} changes
 * @param {boolean} isReturn the view was seen before, and is to be as it was left
 */
export function go(changes, isReturn = false) {
  const previous = route;
  if (addressWith(changes) !== location.hash) history.pushState(null, "", addressWith(changes));
  route = routeWith(changes);
  listener(previous, { isReturn, isJump: Boolean(changes.line) });
}

/**
 * Records in the URL a change that is already shown, and is too small to deserve a step in the
 * history.
 * @param {Partial<Route>} changes
 */
export function amend(changes) {
  route = { ...route, ...changes };
  history.replaceState(null, "", addressWith({}));
}

/** @param {RouteListener} show is called at once, and after each change except by `amend` */
export function followRoute(show) {
  listener = show;
  const read = () => {
    const previous = route;
    const parameters = new URLSearchParams(location.hash.slice(1));
    route = routeOf(MEMBERS, (name) => parameters.get(name) ?? "");
    show(previous, { isReturn: true, isJump: false });
  };
  addEventListener("popstate", read);
  read();
}

/**
 * Chooses the view if the URL names none. That is the table of functions, except that a URL which
 * names nothing else opens the findings, if there are any.
 */
export function nameView() {
  const isBare = [...VIEW_MEMBERS, ...PANEL_MEMBERS].every((name) => !route[name]);
  const opensOnFindings = isBare && profile.findings.length > 0;
  route = { ...route, view: route.view || (opensOnFindings ? "findings" : "functions") };
}

/**
 * Pages of earlier releases put indexes in the URL. Those are valid for the same profile, so they
 * are converted to names.
 */
export function nameIndexes() {
  const { functions, functionNames, sources, sourceNames } = profile;
  /** @type {<T>(key: string, items: T[], names: import("./name_index.js").NameIndex<T>) => string} */
  const named = (key, items, names) =>
    /^\d+$/.test(key) && !names.find(key) && items[Number(key)]
      ? names.keyOf(items[Number(key)])
      : key;
  const steps = /^[\d.]+$/.test(route.zoom) ? route.zoom.split(".") : [route.zoom];
  const changes = {
    fn: named(route.fn, functions, functionNames),
    root: named(route.root, functions, functionNames),
    zoom: steps.map((step) => named(step, functions, functionNames)).join(";"),
    file: named(route.file, sources, sourceNames),
  };
  if (addressWith(changes) !== addressWith({})) amend(changes);
}
