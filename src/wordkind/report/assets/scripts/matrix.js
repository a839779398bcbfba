// A table of counts as shaded cells, for the order of classes and for their tags.

import { inOrder, isolated } from "./bidi.js";
import { direction } from "./data.js";
import { counted, note, number, percent, sum, svg } from "./dom.js";
import { canvas, figure, figureWidth, fitted, mark, STRONG, widthOf } from "./figure.js";
import { rove } from "./keys.js";
import { sampleOf } from "./parts.js";
import { mergedInto, nameOf, state } from "./state.js";

/** Only a cell with this share of its row shows its figure, so that the large ones stand out. */
const LABELLED_SHARE = 0.1;
const SLANT_DEGREES = 55;

/** How a class heads a row or a column. */
export function classHead(label) {
  return { label, name: nameOf(label), words: sampleOf(label, 3) };
}

/** A matrix in which the rows, and the columns, that have become one are added up. */
export function folded(matrix, rowOf, columnOf) {
  const groups = (keys) => {
    const distinct = [...new Set(keys)];
    const places = (key) => [...keys.keys()].filter((at) => keys[at] === key);
    return [distinct, distinct.map(places)];
  };
  const [rows, rowParts] = groups(matrix.rows.map(rowOf));
  const [columns, columnParts] = groups(matrix.columns.map(columnOf));
  const cell = (down, across) => sum(down.flatMap((r) => across.map((c) => matrix.counts[r][c])));
  return {
    rows,
    columns,
    counts: rowParts.map((down) => columnParts.map((across) => cell(down, across))),
    totals: rowParts.map((down) => sum(down.map((row) => matrix.totals[row]))),
  };
}

/**
 * Each cell's shade is its share of its row. `describe` puts a cell in words, and `open`, if it is
 * given, is called with the row and the column of a cell that is pressed.
 */
export function matrixFigure(name, title, matrix, { rows, columns, describe, open }) {
  const longest = (heads) =>
    Math.max(...heads.map((head) => widthOf(`${head.name}  ${head.words}`, STRONG)));
  const left = Math.min(longest(rows), figureWidth() < 600 ? 90 : 190) + 34;
  const slanted = Math.min(longest(columns), 110);
  const top = 0.85 * slanted + 34;
  const right = 0.6 * slanted;
  const room = (figureWidth() - left - right) / columns.length;
  const size = Math.floor(Math.min(Math.max(room, 19), 34));
  const high = Math.min(size, 26);
  const reading = note("Point at a cell, or move to it with the arrow keys, to read it.");

  const shares = matrix.counts.map((counts, row) =>
    counts.map((n) => n / (matrix.totals[row] || 1)),
  );
  const darkest = Math.max(...shares.flat(), 0.01);
  const cells = matrix.counts.map((counts, row) =>
    counts.map((count, column) => {
      const share = shares[row][column];
      const [x, y] = [left + column * size, top + row * high];
      const text = `${describe(rows[row], columns[column], percent(share))} (${number(count)}).`;
      const read = () => reading.replaceChildren(text);
      const box = { x, y, width: size - 1.5, height: high - 1.5, rx: 3 };
      const shade = (0.04 + 0.96 * (share / darkest) ** 0.85).toFixed(2);
      const figures = { x: x + size / 2 - 0.75, y: y + high / 2 + 3 };
      return [
        svg("rect", {
          ...box,
          class: "cell",
          "fill-opacity": shade,
          "data-item": "",
          role: open && count ? "button" : "img",
          onclick: () => count && open?.(matrix.rows[row], matrix.columns[column]),
          "aria-label": text,
          onpointerenter: read,
          onfocus: read,
        }),
        share >= LABELLED_SHARE &&
          svg(
            "text",
            { ...figures, class: `small middle ${shade > 0.62 ? "reversed" : ""}` },
            String(Math.round(100 * share)),
          ),
      ];
    }),
  );
  const rowHeads = rows.map((head, row) =>
    svg("g", { transform: `translate(14 ${top + (row + 0.5) * high})` }, drawHead(head, left - 34)),
  );
  const columnHeads = columns.map((head, column) => {
    const transform = `translate(${left + (column + 0.5) * size} ${top - 10})`;
    return svg("g", { transform }, drawHead(head, slanted, SLANT_DEGREES));
  });
  const [width, height] = [left + columns.length * size + right, top + rows.length * high + 10];
  const drawing = canvas(Math.ceil(width), Math.ceil(height), title, rowHeads, columnHeads, cells);
  drawing.dataset.columns = columns.length;
  return figure(name, rove(drawing), reading);
}

function drawHead({ label, name, words }, room, slant = 0) {
  const shown = fitted(name, room, STRONG);
  const used = widthOf(shown, STRONG) + 6;
  const texts = [
    svg("text", { x: label === undefined ? 0 : 11, y: 4, class: "strong" }, isolated(shown)),
    words &&
      room - used > 20 &&
      svg(
        "text",
        { x: 11 + used, y: 4, class: "faint" },
        inOrder(fitted(words, room - used), direction),
      ),
  ];
  return [
    label !== undefined && mark(mergedInto(label), 0, 0),
    svg("g", { transform: `rotate(${-slant})` }, texts),
  ];
}

/** A head's name inside a sentence. */
export function mention({ label, name, words }) {
  return label === undefined ? name : `class ${isolated(name)} (${inOrder(words, direction)})`;
}

export function leftOutOf(shown) {
  const all = state.live.filter((label) => state.types[label]).length;
  return shown < all && note(`These are the largest ${shown} of ${counted(all, "class")}.`);
}
