// SPDX-License-Identifier: GPL-2.0-or-later
// The call paths that lead to a function, as `libprof paths` has them.
import { isCutRoot, pathOf } from "./call_tree.js";
import { button, element, note, unfolder } from "./dom.js";
import { costText, counted, duration, grouped, percent } from "./format.js";
import { routeSelect, siteLinks } from "./links.js";
import { metricType, profile, sum, waitingOf } from "./profile.js";
import { route } from "./route.js";

const PATHS_AT_A_TIME = 5;
const FRAMES_AT_FIRST = 6;
const NEAREST_FRAMES = 2;

/**
 * Nearest first. A context holds the place of its call, which lies in the next function up.
 * @param {Context} context
 * @returns {Step[]}
 */
function stepsOf(context) {
  const path = pathOf(context);
  return path
    .slice(1)
    .map(({ fn }, index) => ({ fn, file: path[index].file, line: path[index].line }));
}

/**
 * The index of the first step at which a path parts from another, or -1.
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
 * A long path keeps its nearest frames and its forks in view, and folds the runs between them.
 * @param {Step[]} steps
 * @param {Step[][]} others
 */
function stepList(steps, others) {
  const forks = new Set(others.map((other) => forkOf(steps, other)).filter((index) => index >= 0));
  const nearest = Math.max(NEAREST_FRAMES, FRAMES_AT_FIRST - forks.size);
  const isKept = (/** @type {number} */ index) =>
    index < nearest || index >= steps.length || forks.has(index);
  const item = (/** @type {Step} */ step, /** @type {number} */ index) =>
    element("li", { className: forks.has(index) ? "fork" : "" }, siteLinks(step.fn, step));

  const list = element("ol", { className: "steps" });
  for (let start = 0, end = 1; start < steps.length; start = end++) {
    while (!isKept(start) && !isKept(end)) end++;
    const first = start;
    const run = steps.slice(start, end);
    const items = () => run.map((step, index) => item(step, first + index));
    if (run.length === 1) list.append(...items());
    else list.append(element("li", { className: "folded" }, unfolder(run.length, items)));
  }
  return list;
}

/** @param {Context} context */
export function pathList(context) {
  return stepList(stepsOf(context), []);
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
  // Right under the root of cut paths, a function only gathers its callees: no call leads there.
  const found = all
    .filter(({ parent }) => !isCutRoot(parent))
    .sort((one, other) => order.weight(other) - order.weight(one));
  if (!found.length) return [];
  const whole = sum(all, order.weight);

  const list = element("ol");
  const showMore = () => {
    const start = list.children.length;
    const steps = found.slice(0, start + PATHS_AT_A_TIME).map(stepsOf);
    for (let index = start; index < steps.length; index++) {
      const heading = pathHeading(found[index], percent(order.weight(found[index]), whole));
      list.append(element("li", { className: "path" }, heading, stepList(steps[index], steps)));
    }
    const left = found.length - steps.length;
    Object.assign(more, { hidden: !left, textContent: `Show more (${grouped(left)} left)` });
  };
  const more = Object.assign(button("", showMore), { className: "more" });
  showMore();
  return [
    found.length > 1 && orders.length > 1 && routeSelect("paths", "Order", orders, order.id),
    found.length < all.length && note("Paths were cut, so these lack a part of its callees' cost."),
    list,
    more,
  ];
}
