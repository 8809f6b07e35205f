// The review's cases as this person may see them, and the lists into which they fall.

export const keyOf = (item) => item.passage.join("-");
export const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
export const isOpen = (item) => !item.verdict || Boolean(item.unconfirmed);

const isRule = (item) => item.verdict === "accept";
const isProposal = (item) => item.origin !== "near_miss" || isRule(item);

const TO_DECIDE = { name: "To decide", holds: (item) => !item.verdict, empty: "Every proposal is decided." };
const PROPOSALS = { name: "Proposals", holds: isProposal, empty: "The model proposes no rule here." };
const NEAR_MISSES = { name: "Near misses", holds: (item) => item.origin === "near_miss", empty: "No sentence came close." };
const RULES = { name: "Rules", holds: isRule, empty: "No rule was accepted." };
const REJECTED = { name: "Not rules", holds: (item) => item.verdict === "reject", empty: "Nothing was rejected." };
const DISPUTES = {
  name: "Disagreements",
  holds: (item) => item.disputed,
  left: (item) => !item.verdict,
  empty: "The reviewers agree on everything.",
};
const LIMITS = {
  name: "Limits",
  holds: (item) => item.unconfirmed || item.confirmed,
  left: (item) => item.unconfirmed,
  empty: "No accepted rule states a limit.",
};
export const REMOVED = { name: "Removed", holds: () => false, empty: "" };

/** Lower case without accents, as the server searches. */
export function folded(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("’", "'");
}

export class Cases {
  byKey = new Map();

  constructor({ cases, stage, editable, removed }) {
    this.merge(cases);
    if (stage === "settling") this.views = [DISPUTES, LIMITS, RULES, REJECTED];
    else if (stage === "approved") this.views = [RULES, DISPUTES, REJECTED];
    else this.views = [...(editable ? [TO_DECIDE] : []), PROPOSALS, NEAR_MISSES];
    if (removed.length) this.views.push(REMOVED);
  }

  /** Takes in the server's word on some cases. An added rule that was taken back is gone. */
  merge(changed) {
    for (const item of changed) {
      const gone = item.origin === "added" && !item.own && !item.marks?.some(Boolean);
      if (gone) this.byKey.delete(keyOf(item));
      else this.byKey.set(keyOf(item), item);
    }
    this.all = [...this.byKey.values()].sort((a, b) => a.passage[0] - b.passage[0] || a.passage[1] - b.passage[1]);
    this.repeats = new Map();
    for (const { repeat } of this.all) this.repeats.set(repeat, (this.repeats.get(repeat) ?? 0) + 1);
  }

  /** The first list with work in it: for the approver, that is the disagreements. */
  firstView() {
    const working = this.views.find((view) => this.all.some((item) => view.holds(item) && (view.left ?? isOpen)(item)));
    return working ?? this.views.find((view) => view === RULES || view === PROPOSALS);
  }

  /** A sub-fund's rules come with the general ones. */
  matching(fund, query) {
    const words = folded(query).split(/\s+/).filter(Boolean);
    return this.all.filter(({ quote }) => {
      if (fund && quote.scope.funds.includes(fund) !== (quote.scope.kind === "funds")) return false;
      if (!words.length) return true;
      quote.searched ??= folded([quote.text, quote.lead_in, ...quote.section, ...quote.limits].join(" "));
      return words.every((word) => quote.searched.includes(word));
    });
  }
}

/** The class that colours a case, on the page and in the list. */
export function toneOf(item) {
  if (!item.verdict) return item.disputed ? "disputed" : "undecided";
  if (item.verdict === "accept") return "accepted";
  return ["near_miss", "found"].includes(item.origin) && !item.own && !item.carried ? "near" : "rejected";
}
