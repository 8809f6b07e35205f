// The two kinds of sheet in the viewer. Each loads its words, finds the one under the pointer, and paints ranges.

import { get } from "./api.js";
import { firstIndex, h } from "./dom.js";

const WIDEST_PICTURE = 3000;

function wordsWithin(words, [start, end]) {
  return words.slice(firstIndex(words, (word) => word[1] > start), firstIndex(words, (word) => word[0] >= end));
}

/** A PDF's page: a picture, with highlights laid over the boxes of its words. */
export class PictureSheet {
  words = [];

  constructor(url, number, { width, height }) {
    Object.assign(this, { url, number, width, height });
    this.layer = h(".marks");
    this.element = h(".sheet.picture", {}, this.layer);
    this.element.style.aspectRatio = `${width} / ${height}`;
  }

  load() {
    // Drawn at about the size at which it is shown: a browser that shrinks a picture much can lose thin lines.
    const wanted = this.element.clientWidth * Math.max(devicePixelRatio, 1.5);
    const pixels = Math.min(Math.ceil(wanted / 100) * 100, WIDEST_PICTURE);
    if (!this.image) {
      const onerror = () => this.element.classList.add("undrawn");
      const onload = () => this.element.classList.remove("undrawn");
      this.image = h("img", { alt: `Page ${this.number}`, draggable: false, onerror, onload });
      this.element.prepend(this.image);
    }
    const source = `${this.url}/image?width=${pixels}`;
    if (this.image.getAttribute("src") !== source) this.image.src = source;
    return (this.loading ??= get(this.url).then(
      ({ words }) => (this.words = words),
      (error) => ((this.loading = null), Promise.reject(error)),
    ));
  }

  unload() {
    this.image?.remove();
    this.image = null;
  }

  /** The nearest word within `reach` points. */
  wordAt({ clientX, clientY }, reach) {
    const frame = this.element.getBoundingClientRect();
    const scale = this.width / frame.width;
    const [x, y] = [(clientX - frame.left) * scale, (clientY - frame.top) * scale];
    let nearest = null;
    for (const word of this.words) {
      const [, , left, top, right, bottom] = word;
      const distance = Math.max(left - x, x - right, 0) + 4 * Math.max(top - y, y - bottom, 0);
      if (distance < reach) [nearest, reach] = [word, distance];
    }
    return nearest;
  }

  paint(ranges) {
    const marks = ranges.flatMap(({ extent, classes }) =>
      lines(wordsWithin(this.words, extent)).map(([left, top, right, bottom]) => {
        const mark = h(`.mark.${classes}`);
        const [x, y] = [(value) => `${(100 * value) / this.width}%`, (value) => `${(100 * value) / this.height}%`];
        Object.assign(mark.style, { left: x(left - 1), top: y(top), width: x(right - left + 2), height: y(bottom - top) });
        return mark;
      }),
    );
    this.layer.replaceChildren(...marks);
  }
}

/** Joins the boxes of words that stand side by side. */
function lines(words) {
  const found = [];
  for (const [, , left, top, right, bottom] of words) {
    const [last, middle, height] = [found.at(-1), (top + bottom) / 2, bottom - top];
    if (last && last[1] < middle && middle < last[3] && -height < left - last[2] && left - last[2] < 2 * height) {
      found[found.length - 1] = [last[0], Math.min(top, last[1]), right, Math.max(bottom, last[3])];
    } else {
      found.push([left, top, right, bottom]);
    }
  }
  return found;
}

/** A stretch of an HTML, DOCX or text document, set from its stored text. The upload's own markup is never used. */
export class TextSheet {
  words = [];
  painted = [];

  constructor(url, number, { start }) {
    Object.assign(this, { url, number, start });
    this.element = h(".sheet.text.waiting");
  }

  load() {
    return (this.loading ??= get(this.url).then(
      ({ blocks }) => {
        this.element.replaceChildren(...blocks.map((block) => this.block(block)));
        this.element.classList.remove("waiting");
        this.words.sort((a, b) => a[0] - b[0]);
      },
      (error) => ((this.loading = null), Promise.reject(error)),
    ));
  }

  unload() {}

  block({ kind, level, marker, words, rows }) {
    if (rows) return h(".scrolls", {}, h("table", {}, rows.map((cells) => this.row(cells))));
    const tag = kind === "heading" ? `h${Math.min(level + 1, 4)}` : "p";
    const classes = `is-${kind}.level-${Math.min(level, 3)}`;
    return h(`${tag}.${classes}`, {}, marker && h("span.marker", {}, marker), this.spans(words));
  }

  row(cells) {
    let reached = 0;
    const elements = cells.flatMap(({ column, columns, header, words }) => {
      const gap = column > reached && h("td", { colSpan: column - reached });
      reached = column + columns;
      return [gap, h(header ? "th" : "td", { colSpan: columns }, this.spans(words))];
    });
    return h("tr", {}, elements);
  }

  spans(words) {
    const holder = document.createDocumentFragment();
    for (const [start, end, text] of words) {
      const span = h("span", { textContent: `${text} ` });
      span.word = [start, end, span];
      this.words.push(span.word);
      holder.append(span);
    }
    return holder;
  }

  wordAt({ clientX, clientY }) {
    return document.elementFromPoint(clientX, clientY)?.word ?? null;
  }

  paint(ranges) {
    for (const span of this.painted.splice(0)) span.className = "";
    for (const { extent, classes } of ranges) {
      for (const [, , span] of wordsWithin(this.words, extent)) {
        span.classList.add("mark", ...classes.split("."));
        this.painted.push(span);
      }
    }
  }
}
