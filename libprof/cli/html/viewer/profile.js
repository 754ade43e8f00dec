// SPDX-License-Identifier: GPL-2.0-or-later
// The profile, as page_data.c wrote it into the page.

/** @type {PageData} */
const data = JSON.parse(document.getElementById("profile")?.textContent ?? "");

/** The parent of a root context: LP_NONE. */
export const NO_PARENT = 0xffffffff;

/**
 * Turns columns into records, each with its index as `id`.
 * @param {DataColumn[]} columns
 * @returns {any[]}
 */
export function records(columns) {
  return columns[0].values.map((_, id) => {
    /** @type {Record<string, string | number>} */
    const record = { id };
    for (const { name, isText, values } of columns) {
      record[name] = isText ? data.texts[values[id]] : values[id];
    }
    return record;
  });
}

export const { metricType, foreign, callStats, lineDetail, totals, sources } = data;

/** @type {Fn[]} */
export const functions = records([...data.functions, ...data.figures, ...data.labels]);
for (const fn of functions) {
  fn.fullName ||= "???";
  fn.name ||= fn.fullName;
}
/** @type {CallSite[]} */
export const outerSites = records(data.routes);
/** @type {Arc[]} */
export const arcs = records(data.arcs);
/** @type {Context[]} */
export const contexts = records([...data.contexts, ...data.paths]);
/** @type {Bucket[]} */
export const buckets = records(data.buckets);
/** @type {Syscalls[]} */
export const syscalls = records(data.syscalls);
/** @type {Wait[]} */
export const waits = records(data.waits);
/** @type {Thread[]} */
export const threads = records(data.threads);
/** @type {Process[]} */
export const processes = records(data.processes);
/** @type {{text: string}[]} */
export const warnings = records(data.warnings);

/**
 * What a function is sorted and searched by.
 * @param {Fn} fn
 */
export function bothNames(fn) {
  return `${fn.name}\n${fn.fullName}`;
}

/**
 * The part of a cost that the tables show.
 * @param {Cost} cost
 */
export function metric(cost) {
  return cost[metricType.event];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} value
 */
export function sum(items, value) {
  return items.reduce((total, item) => total + value(item), 0);
}
