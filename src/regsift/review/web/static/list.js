// The list beside the pages: its tabs, its filters, and which row is current.

import { REMOVED, isOpen, keyOf } from "./cases.js";
import { byId, h } from "./dom.js";
import { removedRow, row } from "./rows.js";

export class List {
  // The rows stay as they are while decisions are made, so that one can step back to the last.
  keys = [];
  elements = new Map();
  // Sentences that the search has found beyond the cases.
  found = new Map();
  currentKey = null;

  /** `context` is what rows need. `on` has the handlers pick(key), view(view) and move(item, reveal). */
  constructor(context, on) {
    Object.assign(this, { context, on, cases: context.cases, view: context.cases.firstView() });
    byId("rows").addEventListener("click", ({ target }) => {
      const key = !target.closest("button") && target.closest(".row")?.key;
      if (key && key !== this.currentKey) on.pick(key);
    });
  }

  item(key) {
    return this.cases.byKey.get(key) ?? this.found.get(key);
  }

  get current() {
    return this.item(this.currentKey);
  }

  matching() {
    return this.cases.matching(byId("fund").value, byId("search").value);
  }

  /** A search looks through every list, and through the rest of the document. */
  fill(view = this.view) {
    this.view = view;
    this.searching = Boolean(byId("search").value.trim());
    const held = this.matching().filter((item) => this.searching || view.holds(item));
    const others = [...this.found.keys()].filter((key) => !this.cases.byKey.has(key));
    this.keys = [...held.map(keyOf), ...others];
    this.elements = new Map(this.keys.map((key) => [key, this.build(key)]));
    const showsRemoved = view === REMOVED && !this.searching;
    const rows = showsRemoved ? this.context.removed.map(removedRow) : [...this.elements.values()];
    if (others.length) rows.splice(held.length, 0, h("li.divider.eyebrow", {}, "Elsewhere in the document"));
    const filtered = this.searching || byId("fund").value;
    byId("rows").replaceChildren(...(rows.length ? rows : [h("li.empty", {}, filtered ? "Nothing matches." : view.empty)]));
    this.drawTabs();
    const first = this.keys.find((key) => !this.searching && this.isLeft(this.item(key))) ?? this.keys[0];
    this.select(first ?? null);
  }

  isLeft(item) {
    return Boolean(item) && (this.view.left ?? isOpen)(item);
  }

  build(key) {
    return Object.assign(row(this.item(key), this.context, key === this.currentKey), { key });
  }

  redraw(key) {
    const old = this.elements.get(key);
    if (!old) return;
    if (this.item(key)) {
      this.elements.set(key, this.build(key));
      old.replaceWith(this.elements.get(key));
    } else {
      old.remove();
      this.elements.delete(key);
      this.keys.splice(this.keys.indexOf(key), 1);
    }
  }

  /** Gives a row to a case that the list does not hold: one just added, or one picked on the page. */
  include(key) {
    if (this.elements.has(key)) return;
    const after = this.keys.findIndex((other) => this.item(other).passage[0] > this.item(key).passage[0]);
    this.elements.set(key, this.build(key));
    byId("rows").querySelector(".empty")?.remove();
    byId("rows").insertBefore(this.elements.get(key), this.elements.get(this.keys[after]) ?? null);
    this.keys.splice(after < 0 ? this.keys.length : after, 0, key);
  }

  update(changed) {
    for (const item of changed) this.redraw(keyOf(item));
    this.drawTabs();
  }

  select(key, { reveal = true } = {}) {
    const previous = this.currentKey;
    this.currentKey = key;
    if (key) this.include(key);
    this.redraw(previous);
    this.redraw(key);
    this.elements.get(key)?.scrollIntoView({ block: "nearest" });
    this.on.move(this.current, reveal);
  }

  step(by) {
    const index = this.keys.indexOf(this.currentKey) + by;
    this.select(this.keys[Math.min(Math.max(index, 0), this.keys.length - 1)] ?? null);
  }

  /** On to the next row with work in it, if there is one. */
  advance() {
    const index = this.keys.indexOf(this.currentKey);
    const next = [...this.keys.slice(index + 1), ...this.keys.slice(0, index)].find((key) => this.isLeft(this.item(key)));
    if (next && !this.searching) this.select(next);
    return Boolean(next) && !this.searching;
  }

  drawTabs() {
    const matching = this.cases.matching(byId("fund").value, "");
    const tabs = this.cases.views.map((view) => {
      const held = view === REMOVED ? this.context.removed : matching.filter(view.holds);
      const left = view.left ? held.filter(view.left).length : 0;
      const count = h(`span.count.${left ? "left" : ""}`, {}, (left || held.length).toLocaleString("en"));
      const ariaSelected = view === this.view && !this.searching;
      return h("button.tab", { type: "button", role: "tab", ariaSelected, onclick: () => this.on.view(view) }, view.name, count);
    });
    byId("tabs").replaceChildren(...tabs);
  }
}
