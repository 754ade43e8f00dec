// SPDX-License-Identifier: GPL-2.0-or-later
// The flame graph and its inverse. Each frame is a button, so focus and screen readers just work.
import { CallTree, measures } from "./call_tree.js";
import { code, element, hint, note, viewElement } from "./dom.js";
import { layOut, neighbour, zoomOf, zoomedFrames } from "./flame_layout.js";
import { counted, percent } from "./format.js";
import { functionKey, routeLink, routeSelect } from "./links.js";
import { basename, hashOf } from "./name_index.js";
import { noPathsNote } from "./notes.js";
import { bothNames, profile, sum } from "./profile.js";
import { go, route } from "./route.js";

// A frame with a smaller share of the width has no room for a name, even in a very wide window.
const NAMED_SHARE = 1 / 100;

/** @param {Frame} frame */
function nameOf({ fn, joins, children = [] }) {
  return fn?.name ?? (joins ? counted(children.length, "narrow frame") : "Entire program");
}

/** @param {Frame} frame */
function colourOf({ fn, joins }) {
  if (joins) return "joined";
  return fn && (fn.object || fn.kind === "loader") ? fn.kind : "root";
}

/**
 * Splits a name such as Parser::next into scope and method. A frame that is too narrow for both
 * cuts the scope first.
 * @param {string} name
 */
function frameLabel(name) {
  let [depth, split] = [0, 0];
  for (const { 0: token, index } of name.matchAll(/::|[<([]|[>)\]]/g)) {
    if (token !== "::") depth += "<([".includes(token) ? 1 : -1;
    else if (!depth) split = index + token.length;
  }
  const end = name.replace(/ \(inlined\)$/, "").length;
  return [
    split > 0 &&
      element("span", { className: "scope" }, element("bdi", { dir: "ltr" }, name.slice(0, split))),
    element("span", { className: "method" }, name.slice(split, end)),
    end < name.length && element("span", { className: "mark" }, name.slice(end)),
  ];
}

class FlameGraph {
  /** @param {boolean} inverse */
  constructor(inverse) {
    const measure = measures.find(({ id }) => id === route.measure) ?? measures[0];
    const root = profile.functionNames.find(route.root);
    this.tree = new CallTree(measure, inverse, root);
    const zoomed = zoomedFrames(this.tree, route.zoom);
    this.boxes = layOut(this.tree, zoomed);
    this.zoomedBox = this.boxes[zoomed.length - 1];
    this.buttons = new Map(this.boxes.map((box) => [box, this.makeButton(box)]));
    this.status = element("p", { id: "frame-status" });
    this.matched = element("output", { id: "matched" });

    const direction = inverse
      ? "Callers are below their callees."
      : "Callees are below their callers.";
    const controls = [
      routeSelect("measure", "Width", measures, measure.id),
      zoomed.length > 1 && routeLink({ zoom: "" }, "Reset zoom"),
      root && routeLink({ root: "", zoom: "" }, "Show the entire program"),
      this.matched,
      hint(`${direction} Click to zoom; Backspace zooms out.`),
    ];
    this.graph = element(
      "div",
      { className: "flame", onmouseleave: () => this.describe(this.zoomedBox) },
      [...this.buttons.values()],
    );
    this.graph.style.setProperty("--rows", String(this.boxes[this.boxes.length - 1].depth + 1));
    const content = this.tree.root.value
      ? this.graph
      : note("There is nothing to draw by this measure.");
    this.element = viewElement(controls, content, this.status);
    this.describe(this.zoomedBox);
  }

  /** @param {Box} box */
  makeButton(box) {
    const { fn } = box.frame;
    const name = nameOf(box.frame);
    const isNamed = box.width >= NAMED_SHARE;
    const made = element(
      "button",
      {
        type: "button",
        className: `frame ${colourOf(box.frame)} ${isNamed ? "named" : ""}`,
        title: fn?.fullName ?? name,
        tabIndex: -1,
        onclick: () => go({ zoom: zoomOf(box), fn: fn ? functionKey(fn) : "" }),
        onmousemove: () => this.describe(box),
        onfocus: () => this.describe(box),
      },
      element("div", { hidden: !isNamed }, isNamed ? frameLabel(name) : name),
    );
    if (box === this.zoomedBox)
      Object.assign(made, { id: "zoomed-frame", tabIndex: 0 }).classList.add("target");
    made.classList.toggle("above", box.depth < this.zoomedBox.depth);
    if (fn) made.dataset.fn = String(fn.id);
    made.style.left = `${100 * box.left}%`;
    made.style.width = `${100 * box.width}%`;
    made.style.setProperty("--depth", String(box.depth));
    made.style.setProperty("--tint", ((hashOf(fn?.name ?? "") % 97) / 96).toFixed(2));
    return made;
  }

  /** @param {string} key */
  onKey(key) {
    if (key === "Backspace") {
      go({ zoom: zoomOf(this.zoomedBox.parent ?? this.zoomedBox) });
    } else if (key.startsWith("Arrow")) {
      const box =
        this.boxes.find((each) => this.buttons.get(each) === document.activeElement) ??
        this.zoomedBox;
      this.buttons.get(neighbour(this.boxes, box, key) ?? box)?.focus();
    } else {
      return false;
    }
    return true;
  }

  /** @param {Box} box */
  describe(box) {
    const { fn, value, parts } = box.frame;
    const { measure, total, inverse } = this.tree;
    const facts = [`${measure.label}: ${measure.format(value)}`, `${percent(value, total)} of all`];
    if (box.depth > this.zoomedBox.depth && this.zoomedBox.frame.value < total) {
      facts.push(`${percent(box.width, 1)} of the view`);
    }
    if (fn?.object) {
      const members = [...parts.keys()].map((id) => profile.contexts[id]);
      if (!inverse) {
        facts.push(`self ${measure.format(sum(members, measure.self))}`);
        const calls = sum(members, (context) => context.calls);
        if (calls) facts.push(counted(calls, "call"));
      }
      facts.push(basename(fn.object));
    }
    this.status.replaceChildren(code(nameOf(box.frame)), element("span", {}, facts.join(" · ")));
  }

  /**
   * Highlights the frames that match. A match that is too narrow or too deep to be drawn is shown
   * as a stripe, as wide as the match, on the nearest drawn frame that holds it.
   * @param {string} text
   */
  search(text) {
    const matches = (/** @type {Fn | undefined} */ fn) =>
      Boolean(text && fn && bothNames(fn).toLowerCase().includes(text));
    const matchedIn = text ? this.tree.matcher(matches) : () => 0;
    /** @type {Map<Box | undefined, number>} */
    const undrawn = new Map();
    for (const box of this.boxes) {
      const matched = matchedIn(box.frame);
      undrawn.set(box, matched);
      undrawn.set(box.parent, (undrawn.get(box.parent) ?? 0) - matched);
    }
    this.graph.classList.toggle("searching", text !== "");
    for (const [box, made] of this.buttons) {
      const isMatch = matches(box.frame.fn);
      const stripe = isMatch || box.depth < this.zoomedBox.depth ? 0 : (undrawn.get(box) ?? 0);
      made.classList.toggle("match", isMatch);
      if (made.classList.toggle("holds-match", stripe > 0))
        made.style.setProperty("--matched", percent(stripe, box.frame.value));
    }
    const { root } = this.tree;
    this.matched.value =
      text &&
      `Matched: ${percent(matchedIn(root), root.value)} of ${root.fn ? "this graph" : "all"}`;
  }
}

/**
 * @param {boolean} inverse
 * @returns {View}
 */
export function flameView(inverse) {
  const { contexts, foreign } = profile;
  return contexts.length && !foreign ? new FlameGraph(inverse) : { element: noPathsNote() };
}
