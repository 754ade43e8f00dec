// SPDX-License-Identifier: GPL-2.0-or-later
// The panel for one function: its figures, histogram, callers, callees and paths.
import { nameColumn, numberColumn, shareColumn, waitingColumn } from "./columns.js";
import { breakable, button, code, element, note } from "./dom.js";
import { byteSize, costText, costTitle, duration, grouped, percent } from "./format.js";
import { callerLinks, functionKey, placeLink, routeLink, siteLinks } from "./links.js";
import { basename } from "./name_index.js";
import { noPathsNote } from "./notes.js";
import { pathsTo } from "./paths.js";
import { causeTypes, costOf, job, metricType, profile, sum, waitingOf } from "./profile.js";
import { go, route } from "./route.js";
import { Table } from "./table.js";

const ROWS_AT_FIRST = 6;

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
  const rows = profile.syscalls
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
  const self = costOf(fn);
  const withShare = (/** @type {number} */ cost) =>
    `${costText(cost)} (${percent(cost, profile.totals.total)})`;
  /** @type {[string, string | false][]} */
  const pairs = [
    [fn.inclusive === self ? costTitle : "Self", (!fn.inlined || self > 0) && withShare(self)],
    ["Inclusive", fn.inclusive !== self && withShare(fn.inclusive)],
    ["Waiting", waitingOf(fn) > 0 && duration(waitingOf(fn))],
    ["Calls", !fn.inlined && grouped(fn.calls)],
    [
      fn.inclusive === self ? "Per call" : "Self per call",
      fn.calls > 0 && costText(self / fn.calls),
    ],
    ["Longest", fn.longest > 0 && costText(fn.longest)],
    [
      metricType.includesWaits ? "In kernel" : "Measured in kernel",
      !metricType.isEstimate && fn.kernelNs > 0 && duration(fn.kernelNs),
    ],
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

/**
 * Shows the causes that make up a function's estimated time, as `libprof show` does.
 * @param {Fn} fn
 */
function causeTable(fn) {
  if (!metricType.isEstimate || !fn.cost) return undefined;
  const known = profile.causes.filter((share) => share.fn === fn.id);
  const rest = Math.max(0, fn.cost - sum(known, ({ ns }) => ns));
  const shares = [{ cause: causeTypes[0].word, count: fn.instructions ?? 0, ns: rest }, ...known];
  const rows = shares
    .sort((one, other) => other.ns - one.ns)
    .map(({ cause, count, ns }) =>
      element(
        "tr",
        {},
        element("td", {}, causeTypes.find(({ word }) => word === cause)?.label ?? cause),
        [grouped(count), duration(ns), percent(ns, fn.cost)].map((text) =>
          element("td", { className: "number" }, text),
        ),
      ),
    );
  const table = element("table", {}, element("tbody", {}, rows));
  return section("causes", "Estimated self time goes on", table);
}

/**
 * Shows the inner functions in which a library function ran, as `libprof show` does.
 * @param {Fn} fn
 */
function innerTable(fn) {
  const rows = profile.innerShares.filter((share) => share.fn === fn.id);
  if (!rows.length) return undefined;
  const samples = sum(rows, (share) => share.samples);
  const all = sum(rows, (share) => share.instructions);
  /** @type {(Column<InnerShare> | false)[]} */
  const columns = [
    nameColumn("Inner function", ({ name }) => name),
    !samples && numberColumn("Calls", ({ calls }) => calls),
    !samples && numberColumn("Instructions", ({ instructions }) => instructions),
    shareColumn("Pct.", ({ instructions }) => instructions, all),
  ];
  const table = new Table(rows, columns, {
    sortBy: "Pct.",
    member: "inner",
    memoryKey: `inner ${route.process} ${fn.id}`,
    pageSize: ROWS_AT_FIRST,
  });
  const advice = rows.find((share) => share.advice)?.advice;
  const option = code(`--inside=${fn.bareName}`);
  return section(
    "inner",
    `Its instructions by inner function${samples ? ", sampled" : ""}`,
    table.element,
    samples > 0 &&
      note(option, ` gives exact figures. These come from ${grouped(samples)} samples.`),
    advice && note(advice),
  );
}

/** @param {Fn} fn */
function histogram(fn) {
  if (fn.kind !== "library" || fn.inner || profile.foreign) return undefined;
  const title = `${metricType.heading} per call${job.waitingNs ? ", with waiting" : ""}`;
  if (!profile.callStats)
    return section(
      "histogram",
      title,
      note("For a histogram, profile with ", code("--call-stats=yes"), "."),
    );
  const counts = new Map(
    profile.buckets.filter((bucket) => bucket.fn === fn.id).map(({ bits, calls }) => [bits, calls]),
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
 * Lists a function's callers or its callees, with one row for each function and line.
 * @param {Fn} fn
 * @param {"caller" | "callee"} other
 */
function arcTable(fn, other) {
  /** @type {Map<string, Arc>} */
  const merged = new Map();
  for (const arc of profile.arcs) {
    if ((other === "caller" ? arc.callee : arc.caller) !== fn.id) continue;
    const key = `${arc[other]} ${other === "caller" ? arc.route : 0} ${arc.line} ${arc.file}`;
    const known = merged.get(key);
    merged.set(key, {
      ...arc,
      calls: arc.calls + (known?.calls ?? 0),
      cost: arc.cost + (known?.cost ?? 0),
      waitingNs: waitingOf(arc) + (known?.waitingNs ?? 0),
    });
  }
  const rows = [...merged.values()];
  if (!rows.length) return undefined;
  /** @type {(Column<Arc> | false)[]} */
  const columns = [
    {
      title: "Function",
      value: (arc) => profile.functions[arc[other]].name,
      show: (arc) => (other === "caller" ? callerLinks(arc) : siteLinks(arc.callee, arc)),
      className: "name",
    },
    {
      ...numberColumn("Calls", ({ calls }) => calls),
      show: ({ callee, calls }) => (profile.functions[callee].inlined ? "-" : grouped(calls)),
    },
    {
      ...numberColumn("Cost", costOf, costText),
      hint: "Inclusive. A recursive call is counted, but costs nothing.",
    },
    shareColumn("Pct.", costOf, fn.inclusive),
    waitingColumn(rows),
  ];
  const table = new Table(rows, columns, {
    sortBy: "Cost",
    member: `${other}s`,
    memoryKey: `${other}s ${route.process} ${fn.id}`,
    pageSize: ROWS_AT_FIRST,
  });
  return section(`${other}s`, other === "caller" ? "Callers" : "Callees", table.element);
}

/** @param {Fn} fn */
function syscallTable(fn) {
  const rows = profile.syscallSums.function.filter((row) => row.fn === fn.id);
  /** @type {Column<SyscallSum>[]} */
  const columns = [
    nameColumn("Name", ({ name, subject }) => (subject ? `${name} on ${subject}` : name)),
    numberColumn("Calls", ({ count }) => count),
    numberColumn("Est. time", ({ estimatedNs }) => estimatedNs, duration),
  ];
  const table = new Table(rows, columns, {
    sortBy: "Est. time",
    member: "syscalls",
    memoryKey: `syscalls ${route.process} ${fn.id}`,
    pageSize: ROWS_AT_FIRST,
  });
  return rows.length > 0 && section("syscalls", "System calls", table.element);
}

/** @param {Fn} fn */
function paths(fn) {
  if (profile.foreign || !profile.contexts.length) return section("paths", "Paths", noPathsNote());
  const content = pathsTo(fn);
  return content.length > 0 && section("paths", "Paths, nearest caller first", ...content);
}

/** @param {HTMLElement} heading */
function titleBar(heading) {
  const close = button("×", () => go({ fn: "" }));
  Object.assign(close, { id: "close", ariaLabel: "Close", title: "Close (Esc)" });
  return element("div", { className: "title" }, heading, close);
}

/** @param {Fn | undefined} fn the one that the route names, if the profile has it */
export function functionPanel(fn) {
  if (!fn) {
    const heading = element("h2", {}, route.fn);
    return element("div", {}, titleBar(heading), note("This profile has no such function."));
  }
  const root = functionKey(fn);
  const graphs = element(
    "p",
    { className: "links" },
    routeLink({ view: "inverse", root }, "Graph its callers"),
    routeLink({ view: "flame", root }, "Graph its callees"),
  );
  return element(
    "div",
    {},
    titleBar(
      element("h2", { className: `function ${fn.kind}`, title: fn.fullName }, breakable(fn.name)),
    ),
    element(
      "p",
      { className: "links" },
      fn.object && element("span", { title: fn.object }, basename(fn.object)),
      placeLink(fn),
    ),
    figures(fn),
    !profile.foreign && graphs,
    arcTable(fn, "caller"),
    innerTable(fn),
    arcTable(fn, "callee"),
    causeTable(fn),
    syscallTable(fn),
    histogram(fn),
    paths(fn),
  );
}
