// SPDX-License-Identifier: GPL-2.0-or-later
// Figures and places as text. Figures are written as common/base/format.c writes them for the command.
import { basename } from "./name_index.js";
import { job, metricType } from "./profile.js";

const grouping = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {number} value */
export function grouped(value) {
  return grouping.format(value);
}

/**
 * Returns the whole number nearest to part * scale / whole, where a half rounds up. Integers are
 * divided exactly, since floating point would sometimes round differently from the command.
 * @param {number} part
 * @param {number} whole
 * @param {number} scale
 */
function scaledRatio(part, whole, scale) {
  if (!whole || !Number.isInteger(part) || !Number.isInteger(whole))
    return Math.round(ratio(part * scale, whole));
  return Number((2n * BigInt(part) * BigInt(scale) + BigInt(whole)) / (2n * BigInt(whole)));
}

/**
 * Uses the first of the units that keeps the figure under `step`.
 * @param {number} value
 * @param {number} step from one unit to the next
 * @param {string[]} units
 */
function withUnit(value, step, units) {
  const rounded = Math.round(value);
  if (rounded < step) return `${rounded} ${units[0]}`;
  const tenthsIn = (/** @type {number} */ unit) => scaledRatio(rounded, step ** unit, 10);
  let unit = 1;
  while (unit < units.length - 1 && tenthsIn(unit) >= step * 10) unit++;
  return `${(tenthsIn(unit) / 10).toFixed(1)} ${units[unit]}`;
}

/** @param {number} ns */
export function duration(ns) {
  return withUnit(ns, 1000, ["ns", "us", "ms", "s"]);
}

/** @param {number} bytes */
export function byteSize(bytes) {
  return withUnit(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function ratio(part, whole) {
  return whole ? part / whole : 0;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return `${(scaledRatio(part, whole, 10000) / 100).toFixed(2)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/**
 * A listing is easier to read without its zeros.
 * @param {(value: number) => string} format
 */
export function blankIfZero(format) {
  return (/** @type {number} */ value) => (value ? format(value) : "");
}

/** @param {Place} place */
export function placeText({ file, line }) {
  return line ? `${basename(file)}:${line}` : "";
}

/** Formats a cost in the profile's metric. */
export const costText = metricType.isTime ? duration : grouped;
export const costTitle = job.waitingNs ? "Work" : metricType.heading;
