// Elements are built node by node, so that a document's text is never read as markup.

/** An element, as in h("p.muted", {title: "…"}, "text", child). False and null children are left out. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag || "div"), properties);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const byId = (id) => document.getElementById(id);

export function button(label, key, onclick, classes = "") {
  return h(`button.button.${classes}`, { type: "button", onclick }, label, key && h("kbd", {}, key));
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** A long text's first and last words, which is where two extents differ. */
export function abridged(text, wordsAtEachEnd) {
  const words = text.split(" ");
  if (words.length <= 2 * wordsAtEachEnd + 2) return text;
  return [...words.slice(0, wordsAtEachEnd), "…", ...words.slice(-wordsAtEachEnd)].join(" ");
}

/** The first index at which `reached` holds, in a list where it then goes on holding. */
export function firstIndex(items, reached) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reached(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
