// SPDX-License-Identifier: GPL-2.0-or-later
// The profiles that job_data.c wrote into the page, and the one that is on show.
import { NameIndex, basename } from "./name_index.js";
import { dataOf, hasDataOf } from "./page_data.js";

/** An index that stands for nothing, such as the parent of a root context: LP_NONE. */
export const NONE = 0xffffffff;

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

const wholeData = dataOf(0);

/** @type {Map<string, SourceContent | undefined>} */
const sourceContents = new Map(
  records(wholeData, wholeData.files).map(({ id, path }) => [path, wholeData.contents[id]]),
);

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
    file.content = sourceContents.get(file.path);
  }
  return files;
}

class Profile {
  /** @param {PageData} data */
  constructor(data) {
    this.foreign = data.foreign;
    this.callStats = data.callStats;
    this.lineDetail = data.lineDetail;
    this.waitingNs = data.waitingNs;
    /** @type {Totals} */
    this.totals = records(data, data.totals)[0];
    /** @type {Fn[]} */
    this.functions = records(data, data.functions, data.figures, data.kernelTimes, data.labels);
    for (const fn of this.functions) {
      fn.fullName ||= "???";
      fn.name ||= fn.fullName;
      fn.bareName ||= fn.fullName;
      if (fn.inner) fn.cost = fn.innerInstructions;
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
    /** @type {Record<"lock" | "lockAndThread" | "site", WaitTotal[]>} */
    this.waitTotals = {
      lock: records(data, data.waitsByLock),
      lockAndThread: records(data, data.waitsByLockAndThread),
      site: records(data, data.waitsBySite),
    };
    /** @type {Thread[]} */
    this.threads = records(data, data.threads, data.threadTimes);
    /** @type {CauseShare[]} */
    this.causes = records(data, data.causes);
    /** @type {InnerShare[]} */
    this.innerShares = records(data, data.innerShares);
    /** @type {LoadedLibrary[]} */
    this.libraries = records(data, data.libraries);
    /** @type {Process[]} */
    this.processes = records(data, data.processes);
    /** @type {{text: string}[]} */
    this.warnings = records(data, data.warnings);
    /** @type {Finding[]} */
    this.findings = records(data, data.findings);
    this.estimatedNs = data.estimatedNs;
    this.stalledRunNs = data.stalledRunNs;
    this.heldBack = data.heldBack;
    /** @type {CostlyLine[]} */
    this.costlyLines = records(data, data.costlyLines);
    this.costlyLinesTotal = data.costlyLinesTotal;
    /** @type {Record<"name" | "function" | "line" | "subject", SyscallSum[]>} */
    this.syscallSums = {
      name: records(data, data.syscallsByName),
      function: records(data, data.syscallsByFunction),
      line: records(data, data.syscallsByLine),
      subject: records(data, data.syscallsBySubject),
    };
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

export const { metricType, largerJob } = wholeData;

/** @type {{word: string, label: string}[]} */
export const causeTypes = records(metricType, metricType.causeTypes);

/** The sum of all the page's processes. */
export const job = new Profile(wholeData);

export let profile = job;

/** The process that is on show alone. @type {Process | undefined} */
export let chosenProcess;

/**
 * Worker processes share a label and a command. Only their order stays the same from run to run.
 */
export const processNames = new NameIndex(
  job.processes,
  ({ label }) => label,
  ({ command, id }) => [command, String(id)],
);

/** @param {Process} process */
export function canShowAlone({ pid }) {
  return pid > 0 && hasDataOf(pid);
}

/** @param {string} key one of `processNames`; any other text stands for the whole job */
export function chooseProcess(key) {
  const found = key ? processNames.find(key) : undefined;
  chosenProcess = found && canShowAlone(found) ? found : undefined;
  profile = chosenProcess ? new Profile(dataOf(chosenProcess.pid)) : job;
}

/**
 * Returns the text by which a function is sorted and searched.
 * @param {Fn} fn
 */
export function bothNames(fn) {
  return `${fn.name}\n${fn.fullName}`;
}

/** @param {Cost} figures */
export function costOf({ cost }) {
  return cost;
}

/** @param {Cost} figures */
export function waitingOf({ waitingNs = 0 }) {
  return waitingNs;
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
