// SPDX-License-Identifier: GPL-2.0-or-later
// The page's state lives in its address, so that Back works and a link leads to the same view.

/** @returns {Route} */
export function currentRoute() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const get = (/** @type {keyof Route} */ name) => parameters.get(name) ?? "";
  return {
    view: get("view"),
    fn: get("fn"),
    kind: get("kind"),
    measure: get("measure"),
    root: get("root"),
    zoom: get("zoom"),
    file: get("file"),
    line: get("line"),
  };
}

/** @param {Partial<Route>} changes */
export function addressWith(changes) {
  const members = Object.entries({ ...currentRoute(), ...changes });
  return `#${new URLSearchParams(members.filter(([, value]) => value))}`;
}

/** @param {Partial<Route>} changes */
export function go(changes) {
  location.hash = addressWith(changes);
}

/**
 * The item that a member of the route names by its index, if there is one.
 * @template T
 * @param {T[]} items
 * @param {string} index
 * @returns {T | undefined}
 */
export function routed(items, index) {
  return /^\d+$/.test(index) ? items[Number(index)] : undefined;
}
