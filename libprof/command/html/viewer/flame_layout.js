// SPDX-License-Identifier: GPL-2.0-or-later
// Chooses the frames that are worth drawing, and places them.
import { functionKey } from "./links.js";
import { profile, sum } from "./profile.js";
/** @import { CallTree } from "./call_tree.js" */

// These limits bound the work of a redraw. The frames that they leave out appear on zooming in.
const NARROWEST_SHARE = 1 / 1000;
const MOST_ROWS = 150;
const MOST_BOXES = 3000;

// When the user zooms into a group of narrow frames, it is split into smaller groups, each with
// about this share of the width.
const GROUP_SHARE = 1 / 20;

/**
 * Makes one frame that stands for the sibling frames from `start` up to `end`.
 * @param {Frame[]} frames
 * @param {number} start
 * @param {number} end
 * @returns {Frame}
 */
function joined(frames, start, end) {
  const children = frames.slice(start, end);
  const value = sum(children, (frame) => frame.value);
  return { value, parts: new Map(), children, joins: [start, end] };
}

/**
 * Keeps the frames whose value is at least `least`, and joins the narrower ones into groups.
 * Leaving a gap for those would make them look like their parent's self cost.
 * @param {Frame[]} frames widest first
 * @param {number} least
 * @param {number} widestGroup
 */
function wideEnough(frames, least, widestGroup) {
  const kept = frames.filter(({ value }) => value >= least);
  for (let start = kept.length, end = start; start < frames.length; start = end) {
    for (let value = 0; end < frames.length && value < widestGroup; end++)
      value += frames[end].value;
    const group = joined(frames, start, end);
    if (group.value >= least) kept.push(group);
  }
  return kept;
}

/**
 * The `zoom` member of the route that makes this box fill the width.
 * @param {Box} box
 */
export function zoomOf(box) {
  const steps = [];
  for (let at = box; at.parent; at = at.parent) {
    const { fn, joins } = at.frame;
    steps.push(fn ? functionKey(fn) : joins?.join("-"));
  }
  return steps.reverse().join(";");
}

/**
 * Returns the frames from the root down to the one that `zoom` names. It stops early at a step that
 * this tree lacks.
 * @param {CallTree} tree
 * @param {string} zoom
 */
export function zoomedFrames(tree, zoom) {
  const frames = [tree.root];
  for (const step of zoom.split(";")) {
    const children = tree.childrenOf(frames[frames.length - 1]);
    const fn = profile.functionNames.find(step);
    const [, start, end] = /^(\d+)-(\d+)$/.exec(step) ?? [];
    const next = fn
      ? children.find((child) => child.fn === fn)
      : joined(children, Number(start), Number(end));
    if (!next?.value) break;
    frames.push(next);
  }
  return frames;
}

/**
 * Parents come before their children, and the boxes of a row go from left to right.
 * @param {CallTree} tree
 * @param {Frame[]} zoomed from the root to the frame that fills the width
 */
export function layOut(tree, zoomed) {
  /** @type {Box[]} */
  const boxes = [];
  for (const frame of zoomed) {
    boxes.push({ frame, parent: boxes.at(-1), depth: boxes.length, left: 0, width: 1 });
  }

  const whole = zoomed[zoomed.length - 1].value;
  for (let next = zoomed.length - 1; next < boxes.length; next++) {
    const parent = boxes[next];
    if (parent.depth >= zoomed.length + MOST_ROWS) break;
    const { joins } = parent.frame;
    if (joins && next >= zoomed.length) continue;
    // Zooming into a group of narrow frames must show something new, even if all of them are still
    // too narrow. So they are split into smaller groups.
    const widestGroup = joins ? whole * GROUP_SHARE : Infinity;
    const children = tree.childrenOf(parent.frame);
    let left = parent.left;
    for (const frame of wideEnough(children, whole * NARROWEST_SHARE, widestGroup)) {
      const width = frame.value / whole;
      boxes.push({ frame, parent, depth: parent.depth + 1, left, width });
      left += width;
    }
  }

  // The sort is stable and no child is wider than its parent, so no box loses its parent.
  const widest = new Set(
    [...boxes].sort((one, other) => other.width - one.width).slice(0, zoomed.length + MOST_BOXES),
  );
  return boxes.filter((box) => widest.has(box));
}

/**
 * The box that an arrow key leads to.
 * @param {Box[]} boxes
 * @param {Box} box
 * @param {string} key
 */
export function neighbour(boxes, box, key) {
  if (key === "ArrowUp") return box.parent;
  if (key === "ArrowDown") return boxes.find(({ parent }) => parent === box);
  const beside = boxes[boxes.indexOf(box) + (key === "ArrowLeft" ? -1 : 1)];
  return beside?.depth === box.depth ? beside : undefined;
}
