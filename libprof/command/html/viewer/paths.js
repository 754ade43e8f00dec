// SPDX-License-Identifier: GPL-2.0-or-later
// The call paths that lead to a function, as `libprof paths` has them.
import { isCutRoot, pathOf } from "./call_tree.js";
import { button, element, note, unfolder } from "./dom.js";
import { costText, counted, duration, grouped, percent } from "./format.js";
import { routeSelect, siteLinks } from "./links.js";
import { remembered } from "./memory.js";
import { metricType, profile, sum, waitingOf } from "./profile.js";
import { route } from "./route.js";

const PATHS_AT_A_TIME = 5;
const FRAMES_AT_FIRST = 6;
const NEAREST_FRAMES = 2;

/**
 * Returns the calls on a context's path, innermost first. A context holds the place of the call to
 * it, so each place is paired with the next function up.
 * @param {Context} context
 * @returns {Step[]}
 */
export function stepsOf(context) {
  const path = pathOf(context);
  return path
    .slice(1)
    .map(({ fn }, index) => ({ fn, file: path[index].file, line: path[index].line }));
}

/**
 * Returns the index of the first step at which two paths differ, or -1.
 * @param {Step[]} steps
 * @param {Step[]} other
 */
function forkOf(steps, other) {
  return steps.findIndex(
    ({ fn, file, line }, index) =>
      fn !== other[index]?.fn || line !== other[index].line || file !== other[index].file,
  );
}

/**
 * Makes a path a single stop for the Tab key, however many links it has. The Left and Right keys
 * move among the links.
 * @param {HTMLElement} list
 */
function makeOneTabStop(list) {
  const controls = () => [...list.querySelectorAll(/** @type {"a"} */ ("a, button"))];
  const stopAt = (/** @type {EventTarget | null} */ chosen) => {
    for (const control of controls()) control.tabIndex = control === chosen ? 0 : -1;
  };
  stopAt(controls()[0]);
  list.addEventListener("focusin", ({ target }) => stopAt(target));
  list.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    const all = controls();
    all[all.findIndex((control) => control === event.target) + step]?.focus();
    event.preventDefault();
  };
}

/**
 * Lists a path. A long path shows its innermost frames and the frames at which it differs from
 * `others`, and folds the rest.
 * @param {Context} context
 * @param {Step[][]} others
 */
export function pathList(context, others = []) {
  const steps = stepsOf(context);
  const forks = new Set(others.map((other) => forkOf(steps, other)).filter((index) => index >= 0));
  const nearest = Math.max(NEAREST_FRAMES, FRAMES_AT_FIRST - forks.size);
  const isKept = (/** @type {number} */ index) =>
    index < nearest || index >= steps.length || forks.has(index);
  const item = (/** @type {Step} */ step, /** @type {number} */ index) =>
    element("li", { className: forks.has(index) ? "fork" : "" }, siteLinks(step.fn, step));

  const foldedItem = (/** @type {HTMLElement} */ made) =>
    element("li", { className: "folded" }, made);

  const list = element("ol", { className: "steps" });
  for (let start = 0, end = 1; start < steps.length; start = end++) {
    while (!isKept(start) && !isKept(end)) end++;
    const first = start;
    const run = steps.slice(start, end);
    const items = () => run.map((step, index) => item(step, first + index));
    const key = `path ${context.id} ${first}`;
    list.append(...(run.length === 1 ? items() : unfolder(key, run.length, items, foldedItem)));
  }
  makeOneTabStop(list);
  return list;
}

const pathOrders = [
  { id: "cost", label: "by cost", weight: (/** @type {Context} */ { pathCost }) => pathCost },
  { id: "calls", label: "by calls", weight: (/** @type {Context} */ { calls }) => calls },
  { id: "waiting", label: "by waiting", weight: waitingOf },
];

/**
 * @param {Context} context
 * @param {string} share
 */
function pathHeading({ fn, pathCost, calls, waitingNs = 0 }, share) {
  const heading = element(
    "p",
    { className: "bar" },
    element("b", {}, share),
    ` ${costText(pathCost)}${metricType.suffix}`,
    !profile.functions[fn].inlined && ` in ${counted(calls, "call")}`,
    waitingNs > 0 && `, and ${duration(waitingNs)} waiting`,
  );
  heading.style.setProperty("--share", share);
  return heading;
}

/**
 * @param {Fn} fn
 * @returns {Content[]} empty if no path leads there
 */
export function pathsTo(fn) {
  const all = profile.contexts.filter((each) => each.fn === fn.id && (each.pathCost || each.calls));
  const orders = pathOrders.filter(({ weight }, index) => !index || all.some(weight));
  const order = orders.find(({ id }) => id === route.paths) ?? orders[0];
  // A context directly under "(paths cut)" only holds that function's callees. No call leads to it,
  // so it is not a path.
  const found = all
    .filter(({ parent }) => !isCutRoot(parent))
    .sort((one, other) => order.weight(other) - order.weight(one));
  if (!found.length) return [];
  const whole = sum(all, order.weight);

  const list = element("ol");
  const memoryKey = `paths ${route.process} ${fn.id} ${order.id}`;
  const addPaths = () => {
    const start = list.children.length;
    const steps = found.slice(0, start + PATHS_AT_A_TIME).map(stepsOf);
    for (let index = start; index < steps.length; index++) {
      const heading = pathHeading(found[index], percent(order.weight(found[index]), whole));
      list.append(element("li", { className: "path" }, heading, pathList(found[index], steps)));
    }
    const left = found.length - steps.length;
    Object.assign(more, { hidden: !left, textContent: `Show more (${grouped(left)} left)` });
  };
  const showMore = () => {
    const start = list.children.length;
    addPaths();
    remembered.set(memoryKey, list.children.length);
    list.children[start].querySelector("a")?.focus();
  };
  const more = Object.assign(button("", showMore), { className: "more" });
  do addPaths();
  while (list.children.length < Math.min(found.length, remembered.get(memoryKey) ?? 0));
  return [
    found.length > 1 && orders.length > 1 && routeSelect("paths", "Order", orders, order.id),
    found.length < all.length && note("Paths were cut, so these lack a part of its callees' cost."),
    list,
    more,
  ];
}
