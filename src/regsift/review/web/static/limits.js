// The form in which the approver confirms or corrects a rule's limits.

import { get, post } from "./api.js";
import { button, byId, h } from "./dom.js";

const DIRECTIONS = { "max true": "At most", "max false": "Less than", "min true": "At least", "min false": "More than" };
const NEW_LIMIT = {
  source: null, op: "max", inclusive: true, value: "", unit: "percent", base: "net_assets", per: null, subject: "",
  measure: "market_value", currency: null, counts_above: null, is_exception: false, conditions: [], dropped_exceptions: [],
};

const field = (label, control, classes = "") => h(`label.field.${classes}`, {}, h("span", {}, label), control);

function choice(name, options, value, onchange) {
  const entries = Object.entries(options).map(([key, label]) => h("option", { value: key, selected: key === (value ?? "") }, label));
  return h("select", { name, onchange: ({ target }) => onchange(target.value || null) }, entries);
}

function tick(label, checked, onchange) {
  return h("label.tick", {}, h("input", { type: "checkbox", checked, onchange: ({ target }) => onchange(target.checked) }), h("span", {}, label));
}

function toggled(items, item, present) {
  return [...items.filter((other) => other !== item), ...(present ? [item] : [])].sort();
}

export class LimitsForm {
  element = byId("limits");

  /** `on` has the handlers confirm(item) and close(). */
  constructor(url, choices, funds, on) {
    Object.assign(this, { url, choices, funds, on });
    this.element.addEventListener("submit", (event) => (event.preventDefault(), on.confirm(this.item)));
    this.element.addEventListener("input", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.preview(), 250);
    });
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** `places` is how many passages the confirmation is for. */
  async open(item, places) {
    const [start, end] = item.passage;
    Object.assign(this, { item, places }, await get(`${this.url}/terms`, { start, end }));
    this.element.hidden = false;
    this.draw();
    byId("confirm").focus({ preventScroll: true });
  }

  close() {
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  draw() {
    const { terms, choices } = this;
    const { quote } = this.item;
    const add = () => {
      terms.limits.push(structuredClone(NEW_LIMIT));
      this.draw();
      [...this.element.querySelectorAll("[name=value]")].at(-1).focus();
    };
    const fundTicks = h(".ticks.funds", { hidden: !["funds", "all_but"].includes(terms.scope) },
      this.funds.map((fund) => tick(fund, terms.funds.includes(fund), (on) => (terms.funds = toggled(terms.funds, fund, on)))));
    const setScope = (scope) => {
      terms.scope = scope;
      fundTicks.hidden = !["funds", "all_but"].includes(scope);
      terms.funds = fundTicks.hidden ? [] : this.funds.filter((_, index) => fundTicks.children[index].control.checked);
    };
    this.element.replaceChildren(
      h(".limits-body", {},
        h(".heading", {}, h("h2", {}, "Confirm the limits"), h("span", { id: "tested" })),
        h("blockquote", {}, quote.lead_in && h("span.muted", {}, `${quote.lead_in} `), quote.text),
        // In a small window the fields run out of sight, so all that Enter confirms is also said here.
        h("ul.limits", { id: "lines" }),
        quote.notes.map((note) => h("p.note", {}, note)),
        this.doubts.map((doubt) => h("p.notice.warn.small", {}, doubt)),
        h(".grid", {},
          field("The rule", choice("effect", choices.effect, terms.effect, (value) => (terms.effect = value))),
          field("Applies to", choice("scope", choices.scope, terms.scope, setScope), "double")),
        fundTicks,
        terms.limits.map((limit, index) => this.fieldset(limit, index)),
        button("Add a limit", "", add, "small"),
        h("", { id: "tests", ariaLive: "polite" })),
      h(".limits-foot", {},
        h("p.notice.bad.small", { id: "limits-error", role: "alert", hidden: true }),
        h("span.muted.places", {}, this.places > 1 && `For all ${this.places} places of this sentence`),
        button("Close", "Esc", this.on.close),
        h("button.button.primary", { id: "confirm" }, "Confirm", h("kbd", {}, "↵"))),
    );
    fundTicks.scrollTop = (fundTicks.querySelector(":checked")?.offsetTop ?? 0) - 30;
    this.showPreview();
  }

  fieldset(limit, index) {
    const text = (name, empty = "") =>
      h("input", { name, value: limit[name] ?? "", autocomplete: "off", oninput: ({ target }) => (limit[name] = target.value || empty) });
    const select = (name) => choice(name, this.choices[name], limit[name], (value) => (limit[name] = value));
    const setDirection = (value) => Object.assign(limit, { op: value.slice(0, 3), inclusive: value.endsWith("true") });
    const redrawn = (change) => (value) => (change(value), this.draw(), this.preview());
    const setUnit = (unit) => {
      redrawn(() => Object.assign(limit, { unit, base: null, currency: null, counts_above: null }))();
      this.element.querySelectorAll("[name=unit]")[index].focus();
    };
    const read = this.read[limit.source] ?? { notes: [], exceptions: [] };
    const isPercent = limit.unit === "percent";
    return h("fieldset", {},
      h("legend", {}, `Limit ${index + 1}`),
      button("Remove", "", redrawn(() => this.terms.limits.splice(index, 1)), "small.quiet.remove"),
      h(".grid", {},
        field("Direction", choice("direction", DIRECTIONS, `${limit.op} ${limit.inclusive}`, setDirection)),
        field("Value", text("value")),
        field("Unit", choice("unit", this.choices.unit, limit.unit, setUnit)),
        isPercent && field("Of", select("base")),
        limit.unit === "amount" && field("Currency", text("currency", null)),
        field("Per", select("per")),
        field("Measured by", select("measure")),
        field("What is limited", text("subject"), "triple")),
      read.notes.map((note) => h("p.muted.small", {}, note)),
      read.exceptions.map((exception, number) =>
        tick(exception, !limit.dropped_exceptions.includes(number),
          (kept) => (limit.dropped_exceptions = toggled(limit.dropped_exceptions, number, !kept)))),
      h("details", { open: limit.conditions.length > 0 || limit.is_exception || Boolean(limit.counts_above) },
        h("summary.small", {}, "Conditions"),
        h(".ticks", {},
          Object.entries(this.choices.conditions).map(([kind, label]) =>
            tick(label, limit.conditions.includes(kind), (on) => (limit.conditions = toggled(limit.conditions, kind, on)))),
          tick("an exception to another limit", limit.is_exception, (on) => (limit.is_exception = on))),
        isPercent && field("Count only those that are each above (%)", text("counts_above", null))));
  }

  /** Asks how a check of holdings would test what now stands in the form. */
  async preview() {
    if (!this.isOpen) return;
    const asked = (this.asked = { passage: this.item.passage, terms: this.terms });
    const answer = await post(`${this.url}/terms/preview`, asked).catch((error) => ({ tests: [], error: error.message }));
    if (asked !== this.asked || asked.terms !== this.terms || !this.isOpen) return;
    Object.assign(this, { tests: answer.tests, lines: answer.lines ?? this.lines });
    this.showPreview();
    this.refuse(answer.error);
  }

  showPreview() {
    byId("lines").replaceChildren(...this.lines.map((line) => h("li", {}, line)));
    const tested = this.tests.filter((test) => test.testable).length;
    const [words, tone] = tested === this.tests.length ? ["Tested in a check", "good"] : [tested ? "Partly tested" : "Not tested", "warn"];
    byId("tested").replaceChildren(this.tests.length ? h(`span.badge.${tone}`, {}, words) : "");
    const line = ({ text, testable }) => h(`p.notice.small.${testable ? "good" : "warn"}`, {}, text);
    byId("tests").replaceChildren(...(this.tests.length ? [h(".eyebrow", {}, "In a check of holdings"), ...this.tests.map(line)] : []));
  }

  refuse(message) {
    Object.assign(byId("limits-error"), { textContent: message ?? "", hidden: !message });
  }
}
