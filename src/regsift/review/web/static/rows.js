// A case as a row of the list. The current row also shows its details and what can be done with it.

import { toneOf } from "./cases.js";
import { abridged, button, h } from "./dom.js";

const STATES = {
  undecided: ["", "Not decided"],
  disputed: ["≠", "The reviewers disagree"],
  accepted: ["✓", "Accepted"],
  rejected: ["✕", "Rejected"],
  near: ["", "Not proposed"],
};

const badge = (text, tone = "") => h(`span.badge.${tone}`, {}, text);

export function row(item, context, isCurrent) {
  const { quote } = item;
  const tone = toneOf(item);
  const [sign, title] = STATES[tone];
  const place = [quote.page && `p. ${quote.page}`, quote.section.slice(-2).join(" › ")].filter(Boolean).join(" · ");
  return h(
    `li.row.${tone}.${isCurrent ? "current" : ""}`,
    { ariaCurrent: isCurrent || null },
    h("span.state", { title, role: "img", ariaLabel: title }, sign),
    h(
      ".row-body",
      {},
      h(".place", { title: quote.section.join(" › ") }, place),
      quote.lead_in && h("p.lead-in", {}, quote.lead_in),
      h("p.words", {}, quote.text),
      h(".badges", {}, badges(item, context)),
      isCurrent && details(item, context),
    ),
  );
}

function badges(item, { cases }) {
  const { scope } = item.quote;
  const repeats = cases.repeats.get(item.repeat);
  return [
    item.change && badge(item.change.kind === "changed" ? "Changed" : "New", "warn"),
    item.carried && badge("Carried over"),
    item.origin === "added" && badge("Added", "info"),
    item.origin === "near_miss" && badge("Near miss"),
    item.origin === "found" && badge("Not proposed"),
    String(item.extent) !== String(item.passage) && badge("Extent changed", "info"),
    item.unconfirmed && badge("Limits to confirm", "warn"),
    item.confirmed && badge("Limits confirmed", "good"),
    scope.kind !== "all" && h("span.badge.fund", { title: scope.label }, scope.label),
    repeats > 1 && badge(`${repeats} places`),
    item.score !== null && h("span.score", { title: "The model's score" }, item.score.toFixed(2)),
  ];
}

function details(item, context) {
  const { quote, change } = item;
  return [
    change?.kind === "changed" && comparison(change),
    item.marks && (item.disputed || item.own) && opinions(item, context),
    quote.limits.length > 0 && h("ul.limits", {}, quote.limits.map((limit) => h("li", {}, limit))),
    ...quote.notes.map((note) => h("p.note", {}, note)),
    ...quote.doubts.map((doubt) => h("p.notice.warn.small", {}, doubt)),
    context.editable && h(".actions", {}, actions(item, context)),
  ];
}

function comparison(change) {
  const marked = (pieces, tag) => pieces.map(([text, changed]) => (changed ? h(tag, {}, text) : text));
  return h(
    ".comparison",
    {},
    h("p", {}, h("span.eyebrow", {}, "Was "), marked(change.old, "del")),
    h("p", {}, h("span.eyebrow", {}, "Now "), marked(change.new, "ins")),
    change.notes.map((note) => h("p.muted", {}, note)),
  );
}

function opinions(item, { reviewers, editable, act }) {
  const differ = item.marks.every(Boolean) && item.disputed;
  const opinion = (mark, index) =>
    h(
      ".opinion",
      {},
      h("div", {}, h("strong", {}, reviewers[index]), " ", mark ? badge("Rule", "good") : badge("Not a rule", "bad")),
      editable && item.disputed && button("Follow", index + 1, () => act.follow(index), "small"),
      mark && (differ || String(mark.extent) !== String(item.extent)) && h("blockquote", { title: mark.text }, abridged(mark.text, 5)),
    );
  return h(".opinions", {}, item.marks.map(opinion));
}

function actions(item, { settling, act }) {
  return [
    button("Accept", "A", act.accept, "small.accept"),
    item.origin !== "found" && button("Reject", "R", act.reject, "small.reject"),
    button("Extent", "E", act.reshape, "small"),
    settling && item.verdict === "accept" && button("Limits", "↵", act.limits, "small"),
    item.own && button("Undo", "U", act.undo, "small"),
  ];
}

export function removedRow({ text, page, scope }) {
  const place = [page && `p. ${page} of the previous version`, scope].filter(Boolean).join(" · ");
  const body = h(".row-body", {}, h(".place", {}, place), h("p", {}, h("del", {}, text)));
  return h("li.row.rejected", {}, h("span.state", {}, "–"), body);
}
