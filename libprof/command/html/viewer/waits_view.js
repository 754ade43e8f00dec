// SPDX-License-Identifier: GPL-2.0-or-later
// What the threads waited for: by lock, by the user's line, or call by call.
import { functionColumn, nameColumn, numberColumn, shareColumn, siteColumn } from "./columns.js";
import { breakable, element, hint, unfolder } from "./dom.js";
import { duration } from "./format.js";
import { callerLinks, routeSelect } from "./links.js";
import { nothingRecorded } from "./notes.js";
import { profile, sum } from "./profile.js";
import { route } from "./route.js";
import { Table, tableView } from "./table.js";

const WAITS_AT_FIRST = 4;
const WAIT_TABLE = { sortBy: "Total", className: "waits cards" };

/** @param {WaitTotal} total */
export function lockName({ subject }) {
  return subject || "(unknown)";
}

/**
 * A cell that lists a row's waits, the longest first.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => WaitTotal[] | undefined} totalsOf
 * @param {(total: WaitTotal) => string} nameOf
 * @returns {Column<Row>}
 */
export function waitListColumn(title, totalsOf, nameOf) {
  const item = (/** @type {WaitTotal} */ total) =>
    element(
      "div",
      { className: "wait" },
      breakable(nameOf(total)),
      " ",
      hint(duration(total.totalNs)),
    );
  return {
    ...nameColumn(title, (row) => (totalsOf(row) ?? []).map(nameOf).join("\n")),
    show(row) {
      const shown = [...(totalsOf(row) ?? [])];
      const rest = shown.length > WAITS_AT_FIRST + 1 ? shown.splice(WAITS_AT_FIRST) : [];
      const more = rest.length
        ? unfolder(`${title} ${rest[0].id}`, rest.length, () => rest.map(item))
        : [];
      return [...shown.map(item), ...more];
    },
  };
}

/**
 * @template {WaitFigures} Row
 * @param {Row[]} rows
 * @returns {Column<Row>[]}
 */
function waitFigures(rows) {
  const total = (/** @type {Row} */ { totalNs }) => totalNs;
  return [
    numberColumn("Total", total, duration),
    { ...shareColumn("Pct.", total, sum(rows, total)), hint: "Share of the waiting in this table" },
    numberColumn("Count", ({ count }) => count),
  ];
}

/** @param {number} index */
function threadName(index) {
  const { tid, name } = profile.threads[index];
  return `${tid} ${name}`.trim();
}

/** @type {Column<WaitFigures>} */
const longestColumn = numberColumn("Longest", ({ longestNs }) => longestNs, duration);

/**
 * The longest single wait may be on another line than the one with the largest total wait.
 * @param {WaitTotal} total
 * @returns {OwnLine}
 */
function lineOfLongest({ longestCaller, longestFile, longestLine }) {
  return { caller: longestCaller, file: longestFile, line: longestLine };
}

/** @returns {Column<WaitTotal>} */
function longestWaitColumn() {
  const site = siteColumn("Longest at");
  return {
    ...site,
    value: (row) => `${site.value(lineOfLongest(row))}\n${threadName(row.longestThread)}`,
    show: (row) => [
      element("span", {}, site.show?.(lineOfLongest(row))),
      element("div", { className: "faint" }, `in thread ${threadName(row.longestThread)}`),
    ],
  };
}

/** @type {Column<{kind: string}>} */
const waitKindColumn = { title: "Kind", value: ({ kind }) => kind };

/** @param {WaitTotal[]} rows */
function tableOfLocks(rows) {
  const { processes, waitTotals } = profile;
  const keyOf = (/** @type {WaitTotal} */ { pid, kind, subject }) => [pid, kind, subject].join();
  const waiters = Map.groupBy(waitTotals.lockAndThread, keyOf);
  /** @type {(Column<WaitTotal> | false)[]} */
  const columns = [
    nameColumn("On", lockName),
    processes.length > 1 && { title: "Process", value: ({ pid }) => String(pid) },
    ...waitFigures(rows),
    waitListColumn(
      "Threads that waited",
      (row) => waiters.get(keyOf(row)),
      ({ thread }) => threadName(thread),
    ),
    siteColumn("Mostly at"),
    longestColumn,
    longestWaitColumn(),
  ];
  if (rows.some(({ kind }) => kind !== "lock")) columns.splice(1, 0, waitKindColumn);
  return new Table(rows, columns, WAIT_TABLE);
}

/** @param {WaitTotal[]} rows */
function tableOfSites(rows) {
  /** @type {Column<WaitTotal>[]} */
  const columns = [
    siteColumn("Waits at"),
    waitKindColumn,
    ...waitFigures(rows),
    numberColumn("Threads", ({ threads }) => threads),
    longestColumn,
    nameColumn("Longest in thread", ({ longestThread }) => threadName(longestThread)),
  ];
  return new Table(rows, columns, WAIT_TABLE);
}

function tableOfCalls() {
  const { waits, functions } = profile;
  /** @type {Column<Wait>[]} */
  const columns = [
    functionColumn("Function", (wait) => functions[wait.fn]),
    waitKindColumn,
    nameColumn("On", ({ subject }) => subject),
    ...waitFigures(waits),
    longestColumn,
    { ...functionColumn("Called from", (wait) => functions[wait.caller]), show: callerLinks },
  ];
  return new Table(waits, columns, WAIT_TABLE);
}

/** @returns {View} */
export function waitsView() {
  const { lock, site } = profile.waitTotals;
  // Locks are listed apart from conditions and the like. A thread that waits on a condition is
  // merely idle, and its waits would bury the locks that hold other threads up.
  const locks = lock.filter(({ kind }) => kind === "lock");
  const others = lock.filter(({ kind }) => kind !== "lock");
  const groupings = [
    { id: "lock", label: "lock", rows: locks, make: () => tableOfLocks(locks) },
    { id: "site", label: "line", rows: site, make: () => tableOfSites(site) },
    {
      id: "condition",
      label: "condition, semaphore or barrier",
      rows: others,
      make: () => tableOfLocks(others),
    },
    { id: "call", label: "call and subject", rows: profile.waits, make: tableOfCalls },
  ].filter(({ rows }) => rows.length);
  if (!groupings.length) return { element: nothingRecorded("waits") };
  const by = groupings.find(({ id }) => id === route.by) ?? groupings[0];
  return tableView(
    /** @type {Table<any>} */ (by.make()),
    routeSelect("by", "A row for each", groupings, by.id),
    hint("Waits are real time. Those of different threads can overlap."),
  );
}
