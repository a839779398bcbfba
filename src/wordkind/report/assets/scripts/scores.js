// The classes beside the corpus's own tags.

import { lexicon, survey, tagsOfClass, unit } from "./data.js";
import { counted, heading, html, note, number, paged, svg, table } from "./dom.js";
import { canvas, figure, figureWidth } from "./figure.js";
import { classHead, leftOutOf, matrixFigure, mention } from "./matrix.js";
import { chip, wordActions, wordButton } from "./parts.js";
import { state } from "./state.js";

const MEASURES = new Map([
  ["many_to_one", ["Many-to-one", "has its class's commonest tag"]],
  ["one_to_one", ["One-to-one", "the same, with one class a tag"]],
  ["v_measure", ["V-measure", "classes and tags predict each other"]],
  ["accuracy", ["Accuracy", "two of one class share a tag"]],
  ["completeness", ["Completeness", "two with one tag share a class"]],
]);

export function scoresView() {
  if (!survey.agreement) {
    return heading("Scores", `Every tagged ${unit} was given as a seed, so none is left to score.`);
  }
  const { tags, confusion, misfits } = survey.agreement;
  const scores = survey.agreement.scores.map(([basis, , items, measure, value, chance]) => ({
    basis,
    items,
    measure,
    value,
    chance,
  }));
  const rows = confusion.rows.map((label) => classHead(label));
  const columns = confusion.columns.map((tag) => ({ name: tags[tag], words: "" }));
  const describe = (row, column, share) => `${share} of ${mention(row)} is tagged ${column.name}`;
  const misfitTable = (ids) =>
    table([unit, "count", "its tag", "its class", "class's tag", ""], ids.map(misfitRow));
  return [
    heading(
      "Scores beside chance",
      `The classes as they were learned, against the tags of ${counted(scores[0].items, "token")}. `,
      seedCaveat(),
    ),
    figure(
      "scores",
      drawScores(scores),
      note(`Chance is the score when the classes are dealt out to the ${unit}s at random.`),
    ),
    heading("Classes and tags", "Each row shows how a class's tokens are tagged, as percentages."),
    matrixFigure("confusion", "Classes and tags", confusion, rows, columns, describe),
    leftOutOf(confusion),
    columns.length < tags.length &&
      note(`These are the commonest ${columns.length} of ${counted(tags.length, "tag")}.`),
    heading("Misfits", `Common ${unit}s whose usual tag is not that of their class.`),
    misfits.length ? paged("misfits", misfits, 15, misfitTable) : note("There are none."),
  ];
}

function seedCaveat() {
  const seeded = lexicon.seeds.length || survey.classes.names.some(Boolean);
  if (!seeded) return "The learner saw no tag.";
  return `Checked seeds (${number(lexicon.seeds.length)}) are no evidence, so they are left out.`;
}

function misfitRow(id) {
  const { tags, word_tags } = survey.agreement;
  return [
    wordButton(id),
    number(lexicon.counts[id]),
    html("bdi", {}, tags[word_tags[id]]),
    chip(state.classes[id]),
    html("bdi", {}, tags[tagsOfClass(state.classes[id])[0]?.[0]]),
    wordActions(id),
  ];
}

function drawScores(scores) {
  const width = figureWidth();
  const wide = width > 640;
  const [left, step] = [wide ? 240 : 116, 40];
  const span = (width - left) / 2;
  const names = [...MEASURES.values()].map(([name, meaning], row) => [
    svg("text", { x: 14, y: (wide ? 50 : 57) + row * step, class: "strong" }, name),
    wide && svg("text", { x: 14, y: 65 + row * step, class: "faint small" }, meaning),
  ]);
  const panels = ["token", "type"].map((basis, column) => {
    const [x, length] = [left + column * span, span - 48];
    const drawn = [...MEASURES.keys()].map((measure, row) => {
      const score = scores.find((one) => one.basis === basis && one.measure === measure);
      if (!score) return null;
      const y = 42 + row * step;
      const bar = (kind, share, top, height) =>
        svg("rect", { class: kind, x, y: top, width: share * length, height, rx: 2 });
      const beside = (share) => x + share * length + 5;
      return svg(
        "g",
        { "data-score": `${basis} ${measure}` },
        bar("value", score.value, y, 12),
        bar("chance", score.chance, y + 16, 5),
        svg("text", { x: beside(score.value), y: y + 10.5 }, score.value.toFixed(2)),
        svg(
          "text",
          { x: beside(score.chance), y: y + 24, class: "faint small" },
          `${score.chance.toFixed(2)}${row || !wide ? "" : " by chance"}`,
        ),
      );
    });
    return [svg("text", { x, y: 26, class: "faint" }, `By ${basis}`), drawn];
  });
  return canvas(width, 44 + MEASURES.size * step, "Scores beside chance", names, panels);
}
