// The document's pages. Only those near the window are loaded and painted.

import { firstIndex, h } from "./dom.js";
import { PictureSheet, TextSheet } from "./sheets.js";

const CLICK_REACH = 6;
const ZOOMS = [0.6, 0.8, 1, 1.25, 1.5, 2];

export class Viewer {
  near = new Set();
  // Whether it was the user who last moved the pages, and not the list.
  isSteered = false;
  zoom = ZOOMS.indexOf(1);

  /** `ranges()` gives what to paint. `on` has the handlers click(word), drag(extent, done), page(number, byUser), error(error). */
  constructor(element, url, layout, ranges, on) {
    Object.assign(this, { element, ranges, on });
    this.sheets = layout.map((shape, index) => {
      const sheet = new (shape.width ? PictureSheet : TextSheet)(`${url}/pages/${index + 1}`, index + 1, shape);
      sheet.element.sheet = sheet;
      if (shape.warning) sheet.element.append(h("span.badge.warn.sheet-warning", {}, shape.warning));
      return sheet;
    });
    element.replaceChildren(...this.sheets.map((sheet) => sheet.element));
    this.watch("100% 0px", (sheet, near) => (near ? this.enter(sheet) : this.leave(sheet)));
    this.watch("-50% 0px", (sheet, inMiddle) => inMiddle && on.page((this.page = sheet.number), this.isSteered));
    for (const kind of ["wheel", "pointerdown"]) element.addEventListener(kind, () => (this.isSteered = true), { passive: true });
    addEventListener("resize", () => this.near.forEach((sheet) => this.enter(sheet)));
    element.addEventListener("pointerdown", (event) => this.press(event));
  }

  watch(rootMargin, changed) {
    const report = (entries) => entries.forEach((entry) => changed(entry.target.sheet, entry.isIntersecting));
    const observer = new IntersectionObserver(report, { root: this.element, rootMargin });
    for (const sheet of this.sheets) observer.observe(sheet.element);
  }

  enter(sheet) {
    this.near.add(sheet);
    // A sheet that is only scrolled past is not worth drawing.
    setTimeout(() => this.near.has(sheet) && sheet.load().then(() => this.paintSheet(sheet), this.on.error), 60);
  }

  leave(sheet) {
    this.near.delete(sheet);
    sheet.unload();
  }

  paint() {
    for (const sheet of this.near) this.paintSheet(sheet);
  }

  paintSheet(sheet) {
    if (!sheet.words.length) return;
    const [first, last] = [sheet.words[0][0], sheet.words.at(-1)[1]];
    sheet.paint(this.ranges().filter(({ extent }) => extent[0] < last && first < extent[1]));
  }

  sheetOf(extent, page) {
    if (this.sheets[0] instanceof PictureSheet) return this.sheets[page - 1];
    return this.sheets[Math.max(0, firstIndex(this.sheets, (sheet) => sheet.start > extent[0]) - 1)];
  }

  /** Scrolls to the range that is painted as being in focus. */
  async reveal(extent, page) {
    const sheet = (this.wanted = this.sheetOf(extent, page));
    this.isSteered = false;
    this.paint();
    if (!this.near.has(sheet)) sheet.element.scrollIntoView();
    await sheet.load().catch(this.on.error);
    if (sheet !== this.wanted || this.isSteered) return;
    this.paintSheet(sheet);
    const marks = [...sheet.element.querySelectorAll(".focus")];
    if (!marks.length) return;
    const frame = this.element.getBoundingClientRect();
    const [first, last] = [marks[0], marks.at(-1)].map((mark) => mark.getBoundingClientRect());
    if (first.top < frame.top + 40 || last.bottom > frame.bottom - 150 || first.left < frame.left || first.right > frame.right) {
      marks[0].scrollIntoView({ block: "center", inline: "nearest" });
      this.element.scrollTop += frame.height / 6;
    }
  }

  showsFocus() {
    const frame = this.element.getBoundingClientRect();
    const boxes = [...this.element.querySelectorAll(".focus")].map((mark) => mark.getBoundingClientRect());
    return boxes.some((box) => box.bottom > frame.top && box.top < frame.bottom);
  }

  scrollBy(screens) {
    this.isSteered = true;
    this.element.scrollTop += 0.8 * screens * this.element.clientHeight;
  }

  goTo(number) {
    this.isSteered = true;
    this.sheets[Math.min(Math.max(number, 1), this.sheets.length) - 1]?.element.scrollIntoView();
  }

  zoomBy(steps) {
    const place = this.element.scrollTop / this.element.scrollHeight;
    this.zoom = Math.min(Math.max(this.zoom + steps, 0), ZOOMS.length - 1);
    this.element.style.setProperty("--zoom", ZOOMS[this.zoom]);
    this.element.scrollTop = place * this.element.scrollHeight;
    this.near.forEach((sheet) => this.enter(sheet));
  }

  wordAt(event, reach) {
    return document.elementFromPoint(event.clientX, event.clientY)?.closest(".sheet")?.sheet.wordAt(event, reach);
  }

  press(down) {
    const anchor = down.button === 0 && this.wordAt(down, CLICK_REACH);
    if (!anchor) return;
    let extent = null;
    const listening = new AbortController();
    const move = (event) => {
      const word = this.wordAt(event, Infinity);
      if (!word || (!extent && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 5)) return;
      extent = [Math.min(anchor[0], word[0]), Math.max(anchor[1], word[1])];
      this.on.drag(extent, false);
    };
    const release = () => {
      listening.abort();
      if (extent) this.on.drag(extent, true);
      else this.on.click([anchor[0], anchor[1]]);
    };
    addEventListener("pointermove", move, { signal: listening.signal });
    addEventListener("pointerup", release, { signal: listening.signal });
    addEventListener("pointercancel", () => listening.abort(), { signal: listening.signal });
  }
}
