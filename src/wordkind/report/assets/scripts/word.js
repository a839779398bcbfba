// Everything that is known about one word.

import { contextsOfWord, lexicon, neighboursOf, suggestedForWord, survey, unit } from "./data.js";
import { button, counted, html, meter, note, number, section } from "./dom.js";
import { chip, contextBars, hint, lookOf, tintedWord, wordActions, wordList } from "./parts.js";
import { go } from "./route.js";
import { classmatesNear, isChecked, nameOf, state } from "./state.js";
import { concordance } from "./text.js";
import { branchAround } from "./tree.js";

export function wordPanel(id) {
  return html(
    "div",
    { class: lookOf(state.classes[id]) },
    html("h2", {}, html("bdi", {}, lexicon.words[id])),
    note(
      counted(lexicon.counts[id], "token"),
      lexicon.leaves[id] >= 0 && survey.leaf_classes.length > 1 && [" · ", treeLink(id)],
    ),
    html("dl", {}, wordFacts(id)),
    wordActions(id),
    section(`Similar ${unit}s`, similarWords(id)),
    survey.contexts && section("Contexts that speak for its class", wordContexts(id)),
    survey.text && section("In the corpus", concordance(id)),
  );
}

function treeLink(id) {
  const show = () => go({ view: "tree", node: branchAround(id), class: null });
  return button("Show in the tree", show, { class: "link" });
}

function wordFacts(id) {
  const [label, learned] = [state.classes[id], lexicon.classes[id]];
  const second = lexicon.second_classes?.[id] ?? -1;
  const tag = survey.agreement?.tags[survey.agreement.word_tags[id]];
  const fact = (name, ...value) => [html("dt", {}, name), html("dd", {}, value)];
  const aside = (text) => html("span", { class: "note" }, text);
  return [
    fact("Class", chip(label), aside(label < 0 ? "It has no context." : hint(label, 5))),
    label !== learned && fact("Learned as", chip(learned)),
    fact("Confidence", confidenceOf(id)),
    second >= 0 &&
      fact("Second class", chip(second), `${lexicon.second_shares[id]}%`, aside(hint(second, 4))),
    survey.suggested && fact("Suggested tag", suggestionFor(id)),
    tag && fact("Usual tag", html("bdi", {}, tag)),
  ];
}

function suggestionFor(id) {
  const suggested = suggestedForWord(id);
  if (!suggested) return "None: the evidence is too thin";
  return [suggested.tag, meter(suggested.percentage / 100), `${suggested.percentage}%`];
}

function confidenceOf(id) {
  if (isChecked(id)) return "Checked by you";
  if (lexicon.confidence)
    return [meter(lexicon.confidence[id] / 100), `${lexicon.confidence[id]}%`];
  const { alike, near } = classmatesNear(id);
  return near ? `${alike} of ${near} similar ${unit}s share its class` : "This method gives none";
}

function similarWords(id) {
  const compared = survey.neighbours.sizes.length;
  if (id >= compared) {
    const extent = compared ? `The page has them for the ${number(compared)} commonest. ` : "";
    return note(extent, html("code", {}, "wordkind neighbours"), ` finds them for any ${unit}.`);
  }
  const near = new Map(neighboursOf(id));
  const draw = (other) => {
    const [label, word] = [state.classes[other], tintedWord(other)];
    word.title = `Similarity ${(near.get(other) / 100).toFixed(2)}, class ${nameOf(label)}`;
    if (label !== state.classes[id]) word.append(html("small", { dir: "auto" }, nameOf(label)));
    return word;
  };
  return near.size ? wordList([...near.keys()], draw) : note("None is like it.");
}

function wordContexts(id) {
  const contexts = contextsOfWord(id);
  const sampled = survey.contexts.tokens < survey.tokens;
  if (!contexts.length) return note("The page has none: it is rare, or stands beside rare ones.");
  return [
    contextBars(contexts),
    sampled && note(`Counted in a sample of ${counted(survey.contexts.tokens, "token")}.`),
  ];
}
