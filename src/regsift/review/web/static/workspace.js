// The workspace: ties the pages, the list and the forms together, and carries out what the user asks.

import { Refusal, get, post } from "./api.js";
import { Cases, isOpen, keyOf, overlap, toneOf } from "./cases.js";
import { abridged, button, byId, counted, h } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { LimitsForm } from "./limits.js";
import { List } from "./list.js";
import { Viewer } from "./viewer.js";

const reviewId = byId("workspace").dataset.review;
const url = `/api/reviews/${reviewId}`;
const state = await get(url).catch((error) => (halt(error), Promise.reject(error)));
const cases = new Cases(state);
const settling = state.stage === "settling";
// Words being chosen on the page: {extent, text, page, passage}. With a passage, they are to be its new extent.
let selection = null;
// The last first-time decision, {key, passages, repeats}. The list moves on from it, so Undo must find its way back.
let lastStep = null;

const sheetOf = (item) => viewer.sheetOf(item.extent, item.quote.page);

// One thing at a time, so that quick keys act on what the one before has left.
let queue = Promise.resolve();
const inTurn = (action) => (...values) => {
  queue = queue.then(() => byId("halt").open || action(...values)).catch(report);
};

function report(error) {
  if (!(error instanceof Refusal)) reportError(error);
  else if ([400, 404].includes(error.status)) form.isOpen ? form.refuse(error.message) : tell(error.message, "bad");
  else halt(error);
}

function halt({ message }) {
  document.querySelector("dialog[open]")?.close();
  byId("halt-message").textContent = message;
  byId("halt-reload").onclick = byId("halt").onclose = () => location.reload();
  byId("halt").showModal();
}

function tell(message, tone = "") {
  const toast = h(`.toast.${tone}`, {}, message);
  byId("toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), tone ? 7000 : 3000);
}

/** Nothing changes on the screen until the server has it on disk. */
async function save(path, body) {
  byId("saved").textContent = "Saving…";
  const answer = await post(`${url}/${path}`, { revision: state.revision, repeats: byId("repeats").checked, ...body }).catch(
    (error) => ((byId("saved").textContent = "Not saved"), Promise.reject(error)),
  );
  byId("saved").textContent = "All saved";
  state.revision = answer.revision;
  lastStep = null;
  cases.merge(answer.cases);
  list.update(answer.cases);
  viewer.paint();
  showProgress();
  if (answer.cases.length > 1) tell(`Applied to ${answer.cases.length} passages.`);
  return answer.cases;
}

function showProgress() {
  if (!state.editable) return;
  const work = cases.all.filter((item) =>
    settling ? item.disputed || item.unconfirmed || (item.confirmed && item.own) : ["proposed", "earlier"].includes(item.origin) && !item.carried,
  );
  const left = work.filter(isOpen).length;
  byId("progress-bar").style.width = `${work.length ? 100 * (1 - left / work.length) : 100}%`;
  byId("progress-text").textContent = left ? `${left.toLocaleString("en")} of ${work.length.toLocaleString("en")} left` : "Nothing left";
  byId("finish").classList.toggle("primary", !left);
}

/** On to the next piece of work: in this list, or else in the next that has some. */
function advance() {
  if (list.advance() || list.searching || !list.view.left) return;
  if (cases.all.some(isOpen) && cases.firstView() !== list.view) list.fill(cases.firstView());
}

function remember(items) {
  if (items.some((item) => item.own)) return;
  lastStep = { key: list.currentKey, passages: items.map((item) => item.passage), repeats: byId("repeats").checked };
}

async function decide(verdict) {
  const item = list.current;
  if (!item || (item.origin === "found" && verdict !== "accept")) return;
  if (item.origin === "found") return void (await save("extents", { extent: item.extent }));
  await save("decisions", { passages: [item.passage], verdict });
  remember([item]);
  if (!item.verdict) advance();
  else if (list.view.name === "Near misses") list.step(1);
}

async function undo() {
  if (list.current?.own) return void (await save("decisions", { passages: [list.current.passage], verdict: "undo" }));
  if (!lastStep) return tell("To undo a decision, go to its passage first.");
  const { key, ...decided } = lastStep;
  await save("decisions", { ...decided, verdict: "undo" });
  list.select(key);
}

async function acceptPage() {
  const shown = list.keys.map((key) => list.item(key));
  const waiting = list.current && !settling ? shown.filter((item) => !item.verdict && sheetOf(item) === sheetOf(list.current)) : [];
  if (!waiting.length) return;
  await save("decisions", { passages: waiting.map((item) => item.passage), verdict: "accept" });
  remember(waiting);
  advance();
}

async function follow(index) {
  const item = list.current;
  if (!item?.disputed) return;
  const mark = item.marks[index];
  if (mark) await save("extents", { passage: item.passage, extent: mark.extent });
  else await save("decisions", { passages: [item.passage], verdict: "reject" });
  remember([item]);
  advance();
}

async function select(extent, step, passage = selection?.passage) {
  selection = { ...(await get(`${url}/selection`, { start: extent[0], end: extent[1], step })), passage };
  showSelection();
  await viewer.reveal(selection.extent, selection.page);
}

function showSelection() {
  byId("selection").hidden = !selection;
  viewer.paint();
  if (!selection) return;
  const { extent, text, passage } = selection;
  const under = !passage && cases.all.find((item) => toneOf(item) !== "near" && overlap(item.passage, extent));
  byId("selection-text").textContent = abridged(text, 20);
  byId("selection-actions").replaceChildren(
    ...[
      button("Cancel", "Esc", act.cancel, "small"),
      under && button("Make it that rule's extent", "", inTurn(() => saveSelection(under.passage)), "small"),
      button(passage ? "Save the extent" : "Add as a rule", "↵", act.enter, "small.primary"),
    ].filter(Boolean),
  );
}

async function saveSelection(passage = selection?.passage) {
  if (!selection) return;
  const changed = await save("extents", { extent: selection.extent, passage });
  const key = (passage ?? selection.extent).join("-");
  selection = null;
  showSelection();
  list.select(changed.some((item) => keyOf(item) === key) ? key : list.currentKey);
}

function startRule() {
  const sheet = viewer.sheets[(viewer.page ?? 1) - 1];
  const item = list.current;
  return item && viewer.showsFocus() ? select(item.extent, "next", null) : select(sheet.words[0] ?? [0, 1], "sentence", null);
}

function clickWord(word) {
  const hits = cases.all.filter((item) => overlap(item.extent, word));
  const hit = hits.find((item) => item.verdict === "accept") ?? hits[0];
  if (!hit) return state.editable && !form.isOpen && select(word, "sentence", null);
  cancel();
  list.select(keyOf(hit));
}

function cancel() {
  selection = null;
  showSelection();
  form.close();
}

async function openLimits() {
  const item = list.current;
  if (!settling || item?.verdict !== "accept") return;
  const alike = cases.all.filter((other) => other.repeat === item.repeat && other.verdict === "accept" && other.confirmed === item.confirmed);
  await form.open(item, byId("repeats").checked ? alike.length : 1);
}

/** A second Enter must not confirm a rule that was not on the screen when it was pressed. */
async function confirmLimits(seen) {
  if (!form.isOpen || form.item !== seen) return;
  form.element.ariaBusy = true;
  try {
    await save("terms", { passage: form.item.passage, terms: form.terms });
    advance();
    if (list.current?.unconfirmed) await openLimits();
    else form.close();
  } finally {
    form.element.ariaBusy = false;
  }
}

function askToFinish() {
  const left = cases.all.filter(isOpen).length;
  if (left) {
    byId("fund").value = "";
    showView(cases.firstView());
    return tell(`${counted(left, "passage")} still to ${settling ? "settle or confirm" : "decide"}.`, "bad");
  }
  const rules = cases.all.filter((item) => item.verdict === "accept").length;
  const removed = state.removed.length ? ` ${counted(state.removed.length, "rule")} of the previous version will be gone.` : "";
  byId("finish-summary").textContent = `You accept ${counted(rules, "rule")}.${removed}`;
  byId("finishing").showModal();
}

async function finish() {
  byId("finish-confirm").disabled = true;
  await post(`${url}/${settling ? "approval" : "submission"}`, { revision: state.revision }).catch((error) => (halt(error), Promise.reject(error)));
  location.assign(`/reviews/${reviewId}`);
}

function showView(view) {
  cancel();
  byId("search").value = "";
  list.found = new Map();
  list.fill(view);
}

let searched = "";
async function search() {
  const [query, fund] = [byId("search").value.trim(), byId("fund").value];
  if (searched === `${fund}\n${query}` && list.searching) return;
  searched = `${fund}\n${query}`;
  const { sentences } = query.length > 1 ? await get(`${url}/search`, { query, fund }) : { sentences: [] };
  list.found = new Map(sentences.map((item) => [keyOf(item), item]));
  cancel();
  list.fill();
}

const editing = (action) => inTurn((...values) => state.editable && action(...values));
const deciding = (action) => editing((...values) => selection || form.isOpen || action(...values));
const act = {
  accept: deciding(() => decide("accept")),
  reject: deciding(() => decide("reject")),
  undo: deciding(undo),
  acceptPage: deciding(acceptPage),
  follow: deciding(follow),
  add: editing(startRule),
  reshape: editing(() => list.current && select(list.current.extent, "stay", list.current.origin === "found" ? null : list.current.passage)),
  limits: editing(openLimits),
  enter: editing(() => (selection ? saveSelection() : form.isOpen || openLimits())),
  finish: editing(askToFinish),
  cancel: inTurn(cancel),
  search: inTurn(search),
  // An arrow moves the selection while there is one, and else the list.
  arrow: inTurn((step, rows) => (selection ? select(selection.extent, step) : rows && list.step(rows))),
  nextView: inTurn((by) => showView(cases.views.at((cases.views.indexOf(list.view) + by) % cases.views.length))),
  scroll: (screens) => viewer.scrollBy(screens),
  zoom: (steps) => viewer.zoomBy(steps),
};

/** The list follows the pages as the pages follow the list. */
function keepUp(number) {
  if (selection || form.isOpen || list.searching || !viewer.isSteered || viewer.showsFocus()) return;
  const there = list.keys.map((key) => list.item(key)).filter((item) => sheetOf(item).number === number);
  if (there.length) list.select(keyOf(there.find(isOpen) ?? there[0]), { reveal: false });
}

function ranges() {
  const focus = (item) => (!selection && keyOf(item) === list.currentKey ? ".focus" : "");
  const shown = list.current?.origin === "found" ? [...cases.all, list.current] : cases.all;
  const painted = shown.map((item) => ({ extent: item.extent, classes: toneOf(item) + focus(item) }));
  // A reviewer's extent may reach beyond the passage.
  const offered = toneOf(list.current ?? {}) === "disputed" ? list.current.marks.filter(Boolean) : [];
  painted.push(...offered.map(({ extent }) => ({ extent, classes: `disputed${focus(list.current)}` })));
  return selection ? [...painted, { extent: selection.extent, classes: "selected.focus" }] : painted;
}

const viewer = new Viewer(byId("viewer"), url, state.sheets, ranges, {
  error: (error) => (error.status === 401 ? halt(error) : tell(error.message, "bad")),
  page: (number, byUser) => {
    if (document.activeElement !== byId("page")) byId("page").value = number;
    if (byUser) inTurn(keepUp)(number);
  },
  click: inTurn(clickWord),
  drag: editing((extent, done) => {
    if (form.isOpen) return null;
    if (done) return select(extent, "stay");
    selection = { text: "", ...selection, extent };
    return viewer.paint();
  }),
});
const form = new LimitsForm(url, state.choices, state.funds, { confirm: inTurn(confirmLimits), close: act.cancel });
const list = new List(
  { ...state, cases, settling, act },
  {
    pick: inTurn((key) => (cancel(), list.select(key))),
    view: inTurn(showView),
    move: (item, reveal) => (item && reveal ? viewer.reveal(item.extent, item.quote.page) : viewer.paint()),
  },
);

let typing;
byId("search").oninput = () => (clearTimeout(typing), (typing = setTimeout(act.search, 200)));
byId("fund").append(...state.funds.map((fund) => h("option", { value: fund }, fund)));
byId("fund").hidden = state.funds.length < 2;
byId("fund").onchange = act.search;
byId("page").onchange = ({ target }) => viewer.goTo(Number(target.value));
byId("page-count").textContent = state.sheets.length;
byId("zoom-in").onclick = () => act.zoom(1);
byId("zoom-out").onclick = () => act.zoom(-1);
if (state.editable) {
  byId("add").onclick = act.add;
  byId("finish").onclick = act.finish;
  byId("finish-confirm").onclick = inTurn(finish);
}
listenToKeys(act, () => form.isOpen, () => Boolean(selection));
list.fill();
showProgress();
byId("workspace").ariaBusy = false;
