// SPDX-License-Identifier: GPL-2.0-or-later
// The context tree, seen from the top or from the bottom. Frames are made only when asked for:
// the whole inverse of a large tree would have millions.
import { costText, costTitle, grouped } from "./format.js";
import { NO_PARENT, contexts, functions, metric, metricType, sum } from "./profile.js";

/** @type {Measure[]} */
export const measures = [
  { id: "cost", label: costTitle, self: metric, format: costText },
  {
    id: "library",
    label: `${costTitle} in the library`,
    self: (context) => (functions[context.fn].kind === "library" ? metric(context) : 0),
    format: costText,
  },
  { id: "calls", label: "Library calls", self: (context) => context.libraryCalls, format: grouped },
];
if (metricType.event !== "instructions") {
  measures.push({
    id: "instructions",
    label: "Instructions",
    self: (context) => context.instructions,
    format: grouped,
  });
}

/** @param {Measure} measure */
function inclusiveValues(measure) {
  const values = Float64Array.from(contexts, measure.self);
  for (let id = contexts.length - 1; id >= 0; id--) {
    if (contexts[id].parent !== NO_PARENT) values[contexts[id].parent] += values[id];
  }
  return values;
}

/**
 * The contexts of the wanted functions, less those inside another, which would count twice.
 * @param {(fn: Fn) => boolean} isWanted
 */
function outermostContexts(isWanted) {
  const wanted = functions.map(isWanted);
  const covered = new Uint8Array(contexts.length);
  return contexts.filter(({ id, parent, fn }) => {
    const inside = parent !== NO_PARENT && covered[parent];
    covered[id] = inside || wanted[fn] ? 1 : 0;
    return wanted[fn] && !inside;
  });
}

/**
 * Whether this is LP_ROOT_CUT, which holds the calls met past the context limit.
 * @param {number} id a context's, or NO_PARENT
 */
export function isCutRoot(id) {
  return id !== NO_PARENT && functions[contexts[id].fn].name === "(paths cut)";
}

/**
 * From the context up to where `libprof paths` ends: at main, or at a root.
 * @param {Context} context
 */
export function pathOf(context) {
  const path = [context];
  while (!context.endsPath) path.push((context = contexts[context.parent]));
  return path;
}

const firstChild = new Uint32Array(contexts.length).fill(NO_PARENT);
const nextSibling = new Uint32Array(contexts.length).fill(NO_PARENT);
for (const { id, parent } of contexts) {
  if (parent === NO_PARENT) continue;
  nextSibling[id] = firstChild[parent];
  firstChild[parent] = id;
}

export class CallTree {
  /**
   * @param {Measure} measure
   * @param {boolean} inverse a frame's children are its callers
   * @param {Fn} [rootFunction] all its calls together form the root, in place of the whole profile
   */
  constructor(measure, inverse, rootFunction) {
    this.measure = measure;
    this.inverse = inverse;
    this.inclusive = inclusiveValues(measure);
    this.total = sum(contexts, measure.self);
    const members = rootFunction ? outermostContexts((fn) => fn === rootFunction) : [];
    /** @type {Frame} */
    this.root = {
      fn: rootFunction,
      value: rootFunction ? sum(members, ({ id }) => this.inclusive[id]) : this.total,
      parts: new Map(members.map(({ id }) => [id, this.inclusive[id]])),
    };
  }

  /**
   * @param {Frame} frame
   * @param {(context: number, value: number) => void} visit
   */
  visitNextParts(frame, visit) {
    if (!frame.fn) {
      for (const context of contexts) {
        if (this.inverse) visit(context.id, this.measure.self(context));
        else if (context.parent === NO_PARENT) visit(context.id, this.inclusive[context.id]);
      }
    }
    for (const [id, value] of frame.parts) {
      if (!this.inverse) {
        for (let child = firstChild[id]; child !== NO_PARENT; child = nextSibling[child]) {
          visit(child, this.inclusive[child]);
        }
      } else if (contexts[id].parent !== NO_PARENT) {
        visit(contexts[id].parent, value);
      }
    }
  }

  /**
   * One frame for each function, widest first.
   * @param {Frame} frame
   */
  childrenOf(frame) {
    if (frame.children) return frame.children;
    /** @type {Map<number, Frame>} */
    const byFunction = new Map();
    this.visitNextParts(frame, (id, value) => {
      if (!value) return;
      const { fn } = contexts[id];
      let child = byFunction.get(fn);
      if (!child) byFunction.set(fn, (child = { fn: functions[fn], value: 0, parts: new Map() }));
      child.value += value;
      child.parts.set(id, (child.parts.get(id) ?? 0) + value);
    });
    frame.children = [...byFunction.values()].sort((one, other) => other.value - one.value);
    return frame.children;
  }

  /**
   * The root and the frames under it, for as far as the functions lead.
   * @param {(Fn | undefined)[]} steps
   */
  follow(steps) {
    const frames = [this.root];
    for (const fn of steps) {
      const next = this.childrenOf(frames[frames.length - 1]).find((child) => child.fn === fn);
      if (!next) break;
      frames.push(next);
    }
    return frames;
  }

  /**
   * How much of the whole profile has a wanted function on its stack.
   * @param {(fn: Fn) => boolean} isWanted
   */
  valueUnder(isWanted) {
    return sum(outermostContexts(isWanted), ({ id }) => this.inclusive[id]);
  }
}
