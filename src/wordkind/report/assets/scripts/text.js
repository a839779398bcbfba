// The corpus's own sentences: running text by class, and the lines around a word.

import { directionOf, lexicon, offsetsOf, once, survey, unit } from "./data.js";
import { heading, html, note, paged, range } from "./dom.js";
import { rove } from "./keys.js";
import { inLine, lookOf } from "./parts.js";
import { isChecked, nameOf, state } from "./state.js";

const LINES = 8;
const LINE_REACH = 8;
const LONGEST_SENTENCE = 120;

const sentenceStarts = once(() => offsetsOf(survey.text.lengths));
const gapPlaces = once(() => new Set(survey.text.gaps.map(String)));
const switchedTokens = once(() => new Set(survey.text.switched));

function hasGap(sentence, position) {
  return gapPlaces().has(`${sentence},${position}`);
}

/** A token takes its word's second class where its neighbours speak for that. */
function tokenClass(position) {
  const id = survey.text.words[position];
  const switches = switchedTokens().has(position) && !isChecked(id);
  return switches ? lexicon.second_classes[id] : state.classes[id];
}

function spelling(position) {
  return lexicon.words[survey.text.words[position]];
}

function positions(start, stop) {
  return range(stop - start).map((at) => start + at);
}

export function textView() {
  // A text without sentence ends is one sentence, so long ones are shown in pieces.
  const pieces = range(survey.text.running).flatMap((sentence) =>
    range(Math.ceil(survey.text.lengths[sentence] / LONGEST_SENTENCE)).map((piece) => [
      sentence,
      sentenceStarts()[sentence] + piece * LONGEST_SENTENCE,
    ]),
  );
  const draw = (shown) => rove(html("div", { class: "running" }, shown.map(drawSentence)));
  return [
    heading("Running text", `The corpus from its start, with each ${unit}'s class under it.`),
    paged("text", pieces, 30, draw),
    survey.text.words.length < survey.tokens && note("The page holds only part of the corpus."),
  ];
}

function drawSentence([sentence, start]) {
  const end = sentenceStarts()[sentence + 1];
  const shown = positions(start, Math.min(end, start + LONGEST_SENTENCE));
  const gap = (position) => hasGap(sentence, position) && html("span", { class: "gap" }, "…");
  const tokens = shown.map((position) => {
    const [id, label] = [survey.text.words[position], tokenClass(position)];
    return [
      gap(position),
      html(
        "button",
        { type: "button", class: `token ${lookOf(label)}`, "data-word": id },
        inLine(spelling(position)),
        html("small", { dir: "auto" }, nameOf(label)),
      ),
    ];
  });
  const dir = directionOf(shown.map(spelling));
  return html("p", { dir }, tokens, shown.at(-1) === end - 1 && gap(end));
}

/** The [sentence, position] of each of a word's tokens, from all over the corpus; whole lines first. */
function occurrences(id) {
  const [found, starts, { words }] = [[], sentenceStarts(), survey.text];
  let sentence = 0;
  for (let at = words.indexOf(id); at >= 0; at = words.indexOf(id, at + 1)) {
    while (starts[sentence + 1] <= at) sentence++;
    found.push([sentence, at]);
  }
  const stride = Math.ceil(found.length / LINES);
  const mixed = range(stride * LINES)
    .map((at) => found[Math.floor(at / LINES) + (at % LINES) * stride])
    .filter(Boolean);
  return [...mixed.filter((place) => !isCutShort(place)), ...mixed.filter(isCutShort)];
}

function isCutShort([sentence, position]) {
  const ends = [sentenceStarts()[sentence], sentenceStarts()[sentence + 1]];
  return ends.some((end) => Math.abs(end - position) < 6 && hasGap(sentence, end));
}

export function concordance(id) {
  const found = occurrences(id);
  if (!found.length) return note(`The page's sample of the corpus lacks this ${unit}.`);
  const draw = (shown) => html("div", { class: "concordance" }, shown.map(drawLine));
  return paged(`lines ${id}`, found, LINES, draw);
}

function drawLine([sentence, position]) {
  const start = Math.max(sentenceStarts()[sentence], position - LINE_REACH);
  const stop = Math.min(sentenceStarts()[sentence + 1], position + LINE_REACH + 1);
  const gap = (at) => (hasGap(sentence, at) ? ["…"] : []);
  const before = [
    ...gap(start),
    ...positions(start, position).flatMap((at) => [spelling(at), ...gap(at + 1)]),
  ];
  const after = [
    ...positions(position + 1, stop).flatMap((at) => [...gap(at), spelling(at)]),
    ...gap(stop),
  ];
  const whole = [...before, spelling(position), ...after];
  const label = tokenClass(position);
  return html(
    "p",
    { dir: directionOf(whole), title: whole.join(" ") },
    html("span", { class: "before" }, html("span", {}, before.join(" "))),
    html("mark", { class: lookOf(label), title: `Class ${nameOf(label)}` }, spelling(position)),
    html("span", { class: "after" }, html("span", {}, after.join(" "))),
  );
}
