// SPDX-License-Identifier: GPL-2.0-or-later
// The profile, as page_data.c wrote it into the page.
import { NameIndex, basename } from "./name_index.js";

/** The parent of a root context: LP_NONE. */
export const NO_PARENT = 0xffffffff;

/**
 * Turns columns into records, each with its index as `id`.
 * @param {{texts: string[]}} data
 * @param {DataColumn[][]} tables side by side
 * @returns {any[]}
 */
function records({ texts }, ...tables) {
  const columns = tables.flat();
  return columns[0].values.map((_, id) => {
    /** @type {Record<string, string | number>} */
    const record = { id };
    for (const { name, isText, values } of columns) {
      record[name] = isText ? texts[values[id]] : values[id];
    }
    return record;
  });
}

/** @param {PageData} data */
function readSources(data) {
  /** @type {SourceLine[]} */
  const lines = records(data, data.lines);
  const calls = records(data, data.lineCalls);
  let next = 0;
  for (const line of lines) line.calls = calls.slice(next, (next += line.callCount));
  const byFile = Map.groupBy(lines, ({ file }) => file);
  /** @type {SourceFile[]} */
  const files = records(data, data.files);
  for (const file of files) {
    file.lines = byFile.get(file.path) ?? [];
    file.content = data.contents[file.id];
  }
  return files;
}

class Profile {
  /** @param {PageData} data */
  constructor(data) {
    this.foreign = data.foreign;
    this.callStats = data.callStats;
    this.lineDetail = data.lineDetail;
    /** @type {Totals} */
    this.totals = records(data, data.totals)[0];
    /** @type {Fn[]} */
    this.functions = records(data, data.functions, data.figures, data.labels);
    for (const fn of this.functions) {
      fn.fullName ||= "???";
      fn.name ||= fn.fullName;
      fn.bareName ||= fn.fullName;
    }
    /** @type {CallSite[]} */
    this.outerSites = records(data, data.routes);
    /** @type {Arc[]} */
    this.arcs = records(data, data.arcs);
    /** @type {Context[]} */
    this.contexts = records(data, data.contexts, data.paths);
    /** @type {Bucket[]} */
    this.buckets = records(data, data.buckets);
    /** @type {Syscalls[]} */
    this.syscalls = records(data, data.syscalls);
    /** @type {Wait[]} */
    this.waits = records(data, data.waits);
    /** @type {Thread[]} */
    this.threads = records(data, data.threads);
    /** @type {Process[]} */
    this.processes = records(data, data.processes);
    /** @type {{text: string}[]} */
    this.warnings = records(data, data.warnings);
    this.sources = readSources(data);
    this.sourceByPath = new Map(this.sources.map((source) => [source.path, source]));

    this.functionNames = new NameIndex(
      this.functions.toSorted((one, other) => other.inclusive - one.inclusive),
      ({ bareName }) => bareName,
      ({ fullName, inlined, file, object }) => [
        [fullName, inlined, basename(file), basename(object)].join(),
        [fullName, inlined, file, object].join(),
      ],
    );
    this.sourceNames = new NameIndex(
      this.sources,
      ({ path }) => basename(path),
      ({ path }) => [path.split("/").slice(-2).join(), path],
    );
  }
}

/** @type {PageData} */
const wholeData = JSON.parse(document.getElementById("profile")?.textContent ?? "");

export const { metricType } = wholeData;

export const profile = new Profile(wholeData);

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

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} value
 */
export function largest(items, value) {
  return items.reduce((most, item) => Math.max(most, value(item)), 0);
}
