// A table of counts as shaded cells, for the order of classes and for their tags.

import { learnedClasses, survey } from "./data.js";
import { counted, heading, note, number, percent, svg } from "./dom.js";
import { canvas, figure, figureWidth, fitted, mark, STRONG, widthOf } from "./figure.js";
import { rove } from "./keys.js";
import { hint } from "./parts.js";
import { nameOf, state } from "./state.js";

const LABELLED_SHARE = 0.1;
const SLANT = 55;

/** How a class heads a row or a column. The class after the last is the utterance's `edge`. */
export function classHead(label, edge) {
  if (label === learnedClasses) return { name: edge, words: "" };
  return { label, name: nameOf(label), words: hint(label, 3) };
}

/** Each cell's shade is its share of its row. `describe` puts a cell in words. */
export function matrixFigure(name, title, matrix, rows, columns, describe) {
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
          role: "img",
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
    return svg("g", { transform }, drawHead(head, slanted, SLANT));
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
    svg("text", { x: label === undefined ? 0 : 11, y: 4, class: "strong" }, shown),
    words &&
      room - used > 20 &&
      svg("text", { x: 11 + used, y: 4, class: "faint" }, fitted(words, room - used)),
  ];
  return [
    label !== undefined && mark(state.merged[label], 0, 0),
    svg("g", { transform: `rotate(${-slant})` }, texts),
  ];
}

/** A head's name inside a sentence. */
export function mention({ label, name, words }) {
  return label === undefined ? name : `class \u2068${name}\u2069 (\u2068${words}\u2069)`;
}

export function leftOutOf(matrix) {
  const shown = matrix.rows.filter((label) => label < learnedClasses).length;
  return (
    shown < learnedClasses &&
    note(`These are the largest ${shown} of ${counted(learnedClasses, "class")}.`)
  );
}

export function orderView() {
  const { matrix } = survey.order;
  const title = "Which classes follow which";
  const rows = matrix.rows.map((label) => classHead(label, "the start"));
  const columns = matrix.columns.map((label) => classHead(label, "the end"));
  const describe = (row, column, share) =>
    `After ${mention(row)} comes ${mention(column)} ${share} of the time`;
  return [
    heading(
      title,
      "Read along a row to see what comes next, as a percentage. ",
      "The counts are those of the classes as they were learned.",
    ),
    matrixFigure("order", title, matrix, rows, columns, describe),
    leftOutOf(matrix),
  ];
}
