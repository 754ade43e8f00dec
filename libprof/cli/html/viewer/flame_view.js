// SPDX-License-Identifier: GPL-2.0-or-later
// The flame graph and its inverse. Each frame is a button, so focus and screen readers just work.
import { CallTree, measures } from "./call_tree.js";
import { code, element, note, routeLink, routeSelect } from "./dom.js";
import { layOut, neighbour } from "./flame_layout.js";
import { basename, counted, percent } from "./format.js";
import { bothNames, contexts, foreign, functions, sum } from "./profile.js";
import { go, routed } from "./route.js";

/** @param {Frame} frame */
function nameOf({ fn, omitted }) {
  return fn?.name ?? (omitted ? counted(omitted, "narrow frame") : "Entire program");
}

/** @param {Frame} frame */
function colourOf({ fn, omitted }) {
  if (omitted) return "omitted";
  return fn && (fn.object || fn.kind === "loader") ? fn.kind : "root";
}

/**
 * From 0 to 1, and always the same for one text.
 * @param {string} text
 */
function scatter(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return ((hash >>> 0) % 97) / 96;
}

/**
 * The `zoom` member of the route that makes this box fill the width.
 * @param {Box} box
 */
function zoomOf(box) {
  const steps = [];
  for (let at = box; at.parent; at = at.parent) if (at.frame.fn) steps.push(at.frame.fn.id);
  return steps.reverse().join(".");
}

class FlameGraph {
  /**
   * @param {Route} route
   * @param {boolean} inverse
   */
  constructor(route, inverse) {
    const measure = measures.find(({ id }) => id === route.measure) ?? measures[0];
    const root = routed(functions, route.root);
    this.tree = new CallTree(measure, inverse, root);
    const zoomed = this.tree.follow(route.zoom.split(".").map((step) => routed(functions, step)));
    this.boxes = layOut(this.tree, zoomed);
    this.zoomedBox = this.boxes[zoomed.length - 1];
    this.buttons = new Map(this.boxes.map((box) => [box, this.makeButton(box)]));
    this.status = element("p", { id: "frame-status" });
    this.matched = element("output", { id: "matched" });

    const direction = inverse
      ? "Callers are below their callees."
      : "Callees are below their callers.";
    const controls = element(
      "div",
      { className: "controls" },
      routeSelect("measure", "Width", measures, measure.id),
      zoomed.length > 1 && routeLink({ zoom: "" }, "Reset zoom"),
      root && routeLink({ root: "", zoom: "" }, "Show the entire program"),
      this.matched,
      element("span", { className: "hint" }, `${direction} Click to zoom; Backspace zooms out.`),
    );
    this.graph = element(
      "div",
      { className: "flame", onmouseleave: () => this.describe(this.zoomedBox) },
      [...this.buttons.values()],
    );
    this.graph.style.setProperty("--rows", String(this.boxes[this.boxes.length - 1].depth + 1));
    const content = this.tree.root.value
      ? this.graph
      : note("There is nothing to draw by this measure.");
    this.element = element(
      "div",
      { className: "view" },
      controls,
      element("div", { className: "scroll" }, content),
      this.status,
    );
    this.describe(this.zoomedBox);
  }

  /** @param {Box} box */
  makeButton(box) {
    const { fn } = box.frame;
    const made = element(
      "button",
      {
        type: "button",
        className: `frame ${colourOf(box.frame)}`,
        title: fn?.fullName ?? "",
        tabIndex: -1,
        onclick: () => go({ zoom: zoomOf(box), fn: String(fn?.id ?? "") }),
        onkeydown: (event) => this.onKey(event, box),
        onmousemove: () => this.describe(box),
        onfocus: () => this.describe(box),
      },
      element("span", {}, nameOf(box.frame)),
    );
    if (box === this.zoomedBox)
      Object.assign(made, { id: "zoomed-frame", tabIndex: 0 }).classList.add("target");
    made.classList.toggle("above", box.depth < this.zoomedBox.depth);
    if (fn) made.dataset.fn = String(fn.id);
    made.style.left = `${100 * box.left}%`;
    made.style.width = `${100 * box.width}%`;
    made.style.setProperty("--depth", String(box.depth));
    made.style.setProperty("--tint", scatter(fn?.name ?? "").toFixed(2));
    return made;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Box} box
   */
  onKey(event, box) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith("Arrow")) {
      this.buttons.get(neighbour(this.boxes, box, event.key) ?? box)?.focus();
    } else if (event.key === "Backspace") {
      go({ zoom: zoomOf(this.zoomedBox.parent ?? this.zoomedBox) });
    } else {
      return;
    }
    event.preventDefault();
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
      const members = [...parts.keys()].map((id) => contexts[id]);
      if (!inverse) {
        facts.push(`self ${measure.format(sum(members, measure.self))}`);
        const calls = sum(members, (context) => context.calls);
        if (calls) facts.push(counted(calls, "call"));
      }
      facts.push(basename(fn.object));
    }
    this.status.replaceChildren(code(nameOf(box.frame)), element("span", {}, facts.join(" · ")));
  }

  /** @param {string} text */
  search(text) {
    const matches = (/** @type {Fn} */ fn) => bothNames(fn).toLowerCase().includes(text);
    this.graph.classList.toggle("searching", text !== "");
    for (const [{ frame }, made] of this.buttons) {
      made.classList.toggle("match", Boolean(text && frame.fn && matches(frame.fn)));
    }
    this.matched.value =
      text && `Matched: ${percent(this.tree.valueUnder(matches), this.tree.total)} of all`;
  }
}

export function noPathsNote() {
  return foreign
    ? note(
        "Callgrind's files record who calls whom, but not whole call paths. For those, profile with ",
        code("valgrind --tool=libprof"),
        ".",
      )
    : note("This profile holds no call paths.");
}

/**
 * @param {Route} route
 * @param {boolean} inverse
 * @returns {View}
 */
export function flameView(route, inverse) {
  return contexts.length && !foreign ? new FlameGraph(route, inverse) : { element: noPathsNote() };
}
