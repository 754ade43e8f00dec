// SPDX-License-Identifier: GPL-2.0-or-later
// Figures and places as text.
import { basename } from "./name_index.js";
import { job, metricType } from "./profile.js";

const grouping = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {number} value */
export function grouped(value) {
  return grouping.format(value);
}

/**
 * @param {number} value
 * @param {number} step from one unit to the next
 * @param {string[]} units
 */
function withUnit(value, step, units) {
  let unit = 0;
  for (; Math.round(value) >= step && unit < units.length - 1; unit++) value /= step;
  const decimals = unit === 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  return `${value.toFixed(decimals)} ${units[unit]}`;
}

/** @param {number} ns */
export function duration(ns) {
  return ns ? withUnit(ns, 1000, ["ns", "µs", "ms", "s"]) : "0";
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
  return `${(Math.round(ratio(10000 * part, whole)) / 100).toFixed(2)}%`;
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
