// The keyboard. The help dialog in workspace.html lists these keys.

import { byId } from "./dom.js";

export function listenToKeys(act, isFormOpen, isSelecting) {
  const actions = {
    ArrowDown: () => act.arrow("next", 1),
    ArrowUp: () => act.arrow("previous", -1),
    j: () => act.arrow("next", 1),
    k: () => act.arrow("previous", -1),
    ArrowRight: () => act.arrow("end_on"),
    ArrowLeft: () => act.arrow("end_back"),
    "Shift+ArrowRight": () => act.arrow("start_on"),
    "Shift+ArrowLeft": () => act.arrow("start_back"),
    "Shift+ArrowDown": () => act.arrow("longer"),
    "Shift+ArrowUp": () => act.arrow("shorter"),
    Enter: act.enter,
    Escape: act.cancel,
    "+": () => act.zoom(1),
    "-": () => act.zoom(-1),
    "?": () => byId("help").showModal(),
    PageDown: () => act.scroll(1),
    PageUp: () => act.scroll(-1),
    a: act.accept,
    r: act.reject,
    u: act.undo,
    e: act.reshape,
    n: act.add,
    s: act.finish,
    1: () => act.follow(0),
    2: () => act.follow(1),
    "Shift+a": act.acceptPage,
    v: () => act.nextView(1),
    "Shift+v": () => act.nextView(-1),
    t: () => byId("repeats").click(),
    "/": () => byId("search").select(),
    f: () => byId("fund").focus(),
    g: () => byId("page").select(),
  };
  const moves = (name) => /Arrow|Page|^[jk]$/.test(name);

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (isFormOpen()) {
      // Holding Enter down must not confirm limits unseen.
      if (key === "Enter" && event.repeat) event.preventDefault();
      if (key === "Escape") act.cancel();
      return;
    }
    if (target.matches("input:not([type=checkbox]), select")) {
      if (key === "Enter" || key === "Escape") leave(target, key, act);
      return;
    }
    if (key === "Enter" && target.matches("a, button:focus-visible") && !isSelecting()) return;
    // Shift counts for letters and arrows. For digits and signs, it depends on the keyboard.
    const plain = key.length === 1 ? key.toLowerCase() : key;
    const name = event.shiftKey && /^([a-z]|Arrow.*)$/.test(plain) ? `Shift+${plain}` : plain;
    const action = actions[name];
    if (!action) return;
    event.preventDefault();
    // Once the keys are in use, Enter is no longer meant for the button that was last clicked.
    if (target.matches("a, button")) target.blur();
    if (!event.repeat || moves(name)) action();
  });
}

function leave(field, key, act) {
  if (field.id === "search") {
    if (key === "Escape") field.value = "";
    act.search();
  }
  field.blur();
}
