// SPDX-License-Identifier: GPL-2.0-or-later
// All that is known of one function: figures, histogram, callers, callees and paths.
import { isCutRoot, pathOf } from "./call_tree.js";
import {
  button,
  chainLinks,
  code,
  element,
  functionLink,
  note,
  placeLink,
  routeLink,
} from "./dom.js";
import { noPathsNote } from "./flame_view.js";
import {
  basename,
  byteSize,
  costText,
  costTitle,
  counted,
  duration,
  grouped,
  percent,
  ratio,
} from "./format.js";
import {
  arcs,
  buckets,
  callStats,
  contexts,
  foreign,
  functions,
  metric,
  metricType,
  sum,
  syscalls,
  totals,
} from "./profile.js";
import { go } from "./route.js";
import { Table, numberColumn, shareColumn } from "./table.js";

const ROWS_AT_FIRST = 6;
const PATHS_AT_A_TIME = 5;
const FRAMES_AT_FIRST = 6;

/**
 * @param {string} id
 * @param {string} title
 * @param {Content[]} content
 */
function section(id, title, ...content) {
  return element("section", { id }, element("h3", {}, title), content);
}

/** @param {Fn} fn */
function systemCalls(fn) {
  const rows = syscalls
    .filter((row) => row.fn === fn.id)
    .sort((one, other) => other.count - one.count);
  const failures = rows
    .filter(({ error }) => error)
    .map(({ error, count }) => `${grouped(count)} ${error}`);
  const total = grouped(sum(rows, ({ count }) => count));
  return rows.length > 0 && (failures.length ? `${total} (failed: ${failures.join(", ")})` : total);
}

/** @param {Fn} fn */
function figures(fn) {
  const self = metric(fn);
  const withShare = (/** @type {number} */ cost) =>
    `${costText(cost)} (${percent(cost, totals.total)})`;
  /** @type {[string, string | false][]} */
  const pairs = [
    [fn.inclusive === self ? costTitle : "Self", (!fn.inlined || self > 0) && withShare(self)],
    ["Inclusive", fn.inclusive !== self && withShare(fn.inclusive)],
    ["Calls", !fn.inlined && grouped(fn.calls)],
    [
      fn.inclusive === self ? "Per call" : "Self per call",
      fn.calls > 0 && costText(self / fn.calls),
    ],
    ["Longest", fn.longest > 0 && costText(fn.longest)],
    ["In kernel", fn.kernelNs > 0 && duration(fn.kernelNs)],
    ["Bytes", fn.bytes > 0 && byteSize(fn.bytes)],
    ["System calls", systemCalls(fn)],
  ];
  return element(
    "dl",
    {},
    pairs.map(
      ([term, text]) =>
        text && element("div", {}, element("dt", {}, term), element("dd", {}, text)),
    ),
  );
}

/** @param {Fn} fn */
function histogram(fn) {
  if (fn.kind !== "library" || foreign) return undefined;
  const title = `${costTitle} per call`;
  if (!callStats)
    return section(
      "histogram",
      title,
      note("For a histogram, profile with ", code("--call-stats=yes"), "."),
    );
  const counts = new Map(
    buckets.filter((bucket) => bucket.fn === fn.id).map(({ bits, calls }) => [bits, calls]),
  );
  if (!counts.size) return undefined;

  const most = Math.max(...counts.values());
  const rows = [];
  for (let bits = Math.min(...counts.keys()); bits <= Math.max(...counts.keys()); bits++) {
    const calls = counts.get(bits) ?? 0;
    const [least, greatest] = [Math.floor(2 ** (bits - 1)), 2 ** bits - 1].map(costText);
    const bar = element("td", { className: calls ? "count" : "" });
    bar.style.setProperty("--share", percent(calls, most));
    const range = element(
      "th",
      { scope: "row" },
      least === greatest ? least : `${least} – ${greatest}`,
    );
    rows.push(
      element(
        "tr",
        {},
        range,
        element("td", { className: "number" }, calls > 0 && grouped(calls)),
        bar,
      ),
    );
  }
  return section("histogram", title, element("table", {}, element("tbody", {}, rows)));
}

/**
 * One row for each function and line at the other end.
 * @param {Fn} fn
 * @param {"caller" | "callee"} other
 */
function arcTable(fn, other) {
  /** @type {Map<string, Arc>} */
  const merged = new Map();
  for (const arc of arcs) {
    if ((other === "caller" ? arc.callee : arc.caller) !== fn.id) continue;
    const key = `${arc[other]} ${other === "caller" ? arc.route : 0} ${arc.line} ${arc.file}`;
    const known = merged.get(key);
    if (!known) merged.set(key, { ...arc });
    else
      for (const member of /** @type {const} */ (["calls", metricType.event]))
        known[member] += arc[member];
  }
  if (!merged.size) return undefined;
  /** @type {Column<Arc>[]} */
  const columns = [
    {
      title: "Function",
      value: (arc) => functions[arc[other]].name,
      show: (arc) => [
        functionLink(functions[arc[other]]),
        " ",
        placeLink(arc),
        ...(other === "caller" ? chainLinks(arc) : []),
      ],
      className: "name",
    },
    {
      ...numberColumn("Calls", ({ calls }) => calls),
      show: ({ callee, calls }) => (functions[callee].inlined ? "-" : grouped(calls)),
    },
    {
      ...numberColumn("Cost", metric, costText),
      hint: "Inclusive. A recursive call is counted, but costs nothing.",
    },
    shareColumn("Pct.", metric, fn.inclusive),
  ];
  const table = new Table([...merged.values()], columns, {
    sortBy: "Cost",
    pageSize: ROWS_AT_FIRST,
  });
  return section(`${other}s`, other === "caller" ? "Callers" : "Callees", table.element);
}

/**
 * @param {Context} context
 * @param {number} cost
 * @param {number} whole
 */
function pathItem(context, cost, whole) {
  const path = pathOf(context);
  // A context holds the place of its call, which lies in the next function up.
  const callers = path
    .slice(1)
    .map((caller, index) =>
      element("li", {}, functionLink(functions[caller.fn]), " ", placeLink(path[index])),
    );
  const outer = callers.length > FRAMES_AT_FIRST + 1 ? callers.splice(FRAMES_AT_FIRST) : [];
  const heading = element(
    "p",
    { className: "bar" },
    element("b", {}, percent(cost, whole)),
    ` ${costText(cost)}${metricType.suffix}`,
    !functions[context.fn].inlined && ` in ${counted(context.calls, "call")}`,
  );
  heading.style.setProperty("--share", percent(ratio(cost, whole), 1));
  const rest = element(
    "details",
    {},
    element("summary", {}, `${outer.length} more`),
    element("ol", {}, outer),
  );
  return element(
    "li",
    { className: "path" },
    heading,
    element("ol", {}, callers),
    outer.length > 0 && rest,
  );
}

/** @param {Fn} fn */
function paths(fn) {
  if (foreign || !contexts.length) return section("paths", "Paths", noPathsNote());
  const all = contexts.filter((each) => each.fn === fn.id && (each.pathCost || each.calls));
  // Right under the root of cut paths, a function only gathers its callees: no call leads there.
  const found = all
    .filter(({ parent }) => !isCutRoot(parent))
    .sort((one, other) => other.pathCost - one.pathCost);
  if (!found.length) return undefined;
  const whole = sum(all, ({ pathCost }) => pathCost);
  const cut =
    found.length < all.length && note("Paths were cut, so these lack a part of its callees' cost.");

  const list = element("ol");
  const showMore = () => {
    const next = found.slice(list.children.length, list.children.length + PATHS_AT_A_TIME);
    list.append(...next.map((context) => pathItem(context, context.pathCost, whole)));
    const left = found.length - list.children.length;
    Object.assign(more, { hidden: !left, textContent: `Show more (${grouped(left)} left)` });
  };
  const more = Object.assign(button("", showMore), { className: "more" });
  showMore();
  return section("paths", "Paths, nearest caller first", cut, list, more);
}

/** @param {Fn} fn */
export function functionPanel(fn) {
  const close = button("×", () => go({ fn: "" }));
  Object.assign(close, { id: "close", ariaLabel: "Close", title: "Close (Esc)" });
  const root = String(fn.id);
  const graphs = element(
    "p",
    { className: "links" },
    routeLink({ view: "inverse", root, zoom: "" }, "Graph its callers"),
    routeLink({ view: "flame", root, zoom: "" }, "Graph its callees"),
  );
  return element(
    "div",
    {},
    element(
      "div",
      { className: "title" },
      element("h2", { className: `function ${fn.kind}`, title: fn.fullName }, fn.name),
      close,
    ),
    element(
      "p",
      { className: "links" },
      fn.object && element("span", { title: fn.object }, basename(fn.object)),
      placeLink(fn),
    ),
    figures(fn),
    !foreign && graphs,
    arcTable(fn, "caller"),
    arcTable(fn, "callee"),
    histogram(fn),
    paths(fn),
  );
}
