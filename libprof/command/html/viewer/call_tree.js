// SPDX-License-Identifier: GPL-2.0-or-later
// The context tree, seen from the top (callees) or from the bottom (callers). Frames are made only
// when they are asked for, since the whole inverse of a large tree would have millions of them.
import { costText, costTitle, grouped } from "./format.js";
import { NONE, costOf, job, metricType, profile, sum, waitingOf } from "./profile.js";

/** @type {Measure[]} */
export const measures = [
  { id: "cost", label: costTitle, self: costOf, format: costText },
  {
    id: "library",
    label: `${costTitle} in the library`,
    self: (context) => (profile.functions[context.fn].kind === "library" ? costOf(context) : 0),
    format: costText,
  },
  { id: "calls", label: "Library calls", self: (context) => context.libraryCalls, format: grouped },
];
if (metricType.isTime) {
  measures.push({
    id: "instructions",
    label: "Instructions",
    self: ({ instructions = 0 }) => instructions,
    format: grouped,
  });
}
if (job.waitingNs) {
  measures.push(
    { id: "waiting", label: "Waiting", self: waitingOf, format: costText },
    {
      id: "all",
      label: "Work and waiting",
      self: (context) => costOf(context) + waitingOf(context),
      format: costText,
    },
  );
}

/** @param {Measure} measure */
function inclusiveValues(measure) {
  const values = Float64Array.from(profile.contexts, measure.self);
  for (let id = profile.contexts.length - 1; id >= 0; id--) {
    if (profile.contexts[id].parent !== NONE) values[profile.contexts[id].parent] += values[id];
  }
  return values;
}

/**
 * Flags the contexts that are of a wanted function, or lie under one.
 * @param {(fn: Fn) => boolean} isWanted
 */
function contextsUnder(isWanted) {
  const wanted = profile.functions.map(isWanted);
  const covered = new Uint8Array(profile.contexts.length);
  for (const { id, parent, fn } of profile.contexts)
    covered[id] = Number(covered[parent] || wanted[fn]);
  return covered;
}

/**
 * Whether the context is the root "(paths cut)", which holds the calls made after the limit on
 * contexts was reached.
 * @param {number} id a context's, or NONE
 */
export function isCutRoot(id) {
  return id !== NONE && profile.functions[profile.contexts[id].fn].name === "(paths cut)";
}

/**
 * Returns the contexts from this one up to main or a root, where `libprof paths` ends too.
 * @param {Context} context
 */
export function pathOf(context) {
  const path = [context];
  while (!context.endsPath) path.push((context = profile.contexts[context.parent]));
  return path;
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
    this.total = sum(profile.contexts, measure.self);
    this.firstChild = new Uint32Array(profile.contexts.length).fill(NONE);
    this.nextSibling = new Uint32Array(profile.contexts.length).fill(NONE);
    for (const { id, parent } of profile.contexts) {
      if (parent === NONE) continue;
      this.nextSibling[id] = this.firstChild[parent];
      this.firstChild[parent] = id;
    }

    const within = rootFunction && contextsUnder((fn) => fn === rootFunction);
    // Only the outermost calls of the function are taken, since a nested call would count twice.
    const members = within
      ? profile.contexts.filter(({ id, parent }) => within[id] && !within[parent])
      : [];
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
      for (const context of profile.contexts) {
        if (this.inverse) visit(context.id, this.measure.self(context));
        else if (context.parent === NONE) visit(context.id, this.inclusive[context.id]);
      }
    }
    for (const [id, value] of frame.parts) {
      if (!this.inverse) {
        for (let child = this.firstChild[id]; child !== NONE; child = this.nextSibling[child]) {
          visit(child, this.inclusive[child]);
        }
      } else if (profile.contexts[id].parent !== NONE) {
        visit(profile.contexts[id].parent, value);
      }
    }
  }

  /**
   * Returns a frame's children, one for each function, widest first.
   * @param {Frame} frame
   */
  childrenOf(frame) {
    if (frame.children) return frame.children;
    /** @type {Map<number, Frame>} */
    const byFunction = new Map();
    this.visitNextParts(frame, (id, value) => {
      if (!value) return;
      const { fn } = profile.contexts[id];
      let child = byFunction.get(fn);
      if (!child)
        byFunction.set(fn, (child = { fn: profile.functions[fn], value: 0, parts: new Map() }));
      child.value += value;
      child.parts.set(id, (child.parts.get(id) ?? 0) + value);
    });
    frame.children = [...byFunction.values()].sort((one, other) => other.value - one.value);
    return frame.children;
  }

  /**
   * Returns a function that says how much of a frame's value is spent in or below a wanted
   * function.
   * @param {(fn: Fn) => boolean} isWanted
   */
  matcher(isWanted) {
    const { contexts } = profile;
    const wanted = profile.functions.map(isWanted);
    // In the inverse tree, a frame's descendants are its callers. So a context matches either
    // wholly or not at all.
    const covered = contextsUnder((fn) => wanted[fn.id]);
    const below = new Float64Array(contexts.length);
    for (let id = contexts.length - 1; id >= 0 && !this.inverse; id--) {
      const { fn, parent } = contexts[id];
      if (wanted[fn]) below[id] = this.inclusive[id];
      if (parent !== NONE) below[parent] += below[id];
    }
    /** @type {(frame: Frame) => number} */
    const matchedIn = (frame) => {
      if (!frame.fn) return sum(this.childrenOf(frame), matchedIn);
      let matched = 0;
      for (const [id, value] of frame.parts)
        matched += this.inverse ? covered[id] * value : below[id];
      return matched;
    };
    return matchedIn;
  }
}
