// SPDX-License-Identifier: GPL-2.0-or-later
// Chooses the frames that are worth drawing, and places them.
import { sum } from "./profile.js";
/** @import { CallTree } from "./call_tree.js" */

// These bound the work of a redraw. What they leave out appears on zooming in.
const NARROWEST_SHARE = 1 / 1000;
const MOST_ROWS = 150;
const MOST_BOXES = 3000;

/**
 * The narrow frames are joined into one, as a gap would pass for their parent's self cost.
 * @param {Frame[]} frames widest first
 * @param {number} least
 */
function wideEnough(frames, least) {
  const kept = frames.filter(({ value }) => value >= least);
  const narrow = frames.slice(kept.length);
  const value = sum(narrow, (frame) => frame.value);
  if (value >= least && narrow.length) {
    kept.push({ value, parts: new Map(), children: [], omitted: narrow.length });
  }
  return kept;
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
    let left = parent.left;
    for (const frame of wideEnough(tree.childrenOf(parent.frame), whole * NARROWEST_SHARE)) {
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
