// Everything that is known about one word, and about the token of it that was chosen.

import { tokenActions, wordActions } from "./actions.js";
import { concordance } from "./concordance.js";
import {
  contextsOfWord,
  glossOf,
  lexicon,
  neighboursOf,
  suggestedForWord,
  survey,
  unit,
} from "./data.js";
import { aside, counted, html, link, meter, note, number, section } from "./dom.js";
import { glossedAs } from "./find.js";
import { sampleCaveat } from "./order.js";
import { chip, contextBars, glossNote, hintNote, lookOf, tintedWord, wordList } from "./parts.js";
import { go, route, routeNumber } from "./route.js";
import { occurrences } from "./sentences.js";
import {
  checkedClasses,
  classmatesNear,
  isChecked,
  isTagged,
  mergedInto,
  nameOf,
  state,
  tokenClass,
  tokenConfidence,
} from "./state.js";
import { isInRunningText, showInText } from "./text.js";
import { showInTree } from "./tree.js";

export function wordPanel(id) {
  const position = routeNumber("token", survey.text?.words.length ?? 0);
  const hasToken = position !== null && survey.text.words[position] === id;
  const isInTree = lexicon.leaves[id] >= 0 && survey.leaf_classes.length > 1;
  const glossed = glossedAs(lexicon.words[id]).filter((other) => other !== id).length;
  const isFromList = route("find") || route("panel");
  return html(
    "div",
    { class: lookOf(state.classes[id]) },
    isFromList && link("‹ Back to the list", () => go({ word: null, token: null })),
    html(
      "div",
      { class: "word-head" },
      html("h2", {}, html("bdi", {}, lexicon.words[id])),
      glossNote(id),
    ),
    note(
      counted(lexicon.counts[id], "token"),
      glossed > 0 && [
        " · ",
        html(
          "button",
          { type: "button", class: "link", "data-find": lexicon.words[id] },
          `In the gloss of ${counted(glossed, unit)}`,
        ),
      ],
      isInTree && [" · ", link("Show in the tree", () => showInTree(id))],
    ),
    hasToken && [tokenSection(position), html("h3", {}, `The ${unit}, wherever it stands`)],
    html("div", { class: "whole-word" }, html("dl", {}, wordFacts(id)), wordActions(id)),
    section(`Similar ${unit}s`, similarWords(id)),
    survey.text && section("In the corpus", concordance(id, occurrences([[id]]))),
    survey.contexts && section("Contexts that speak for its class", wordContexts(id)),
  );
}

function fact(name, ...value) {
  return [html("dt", {}, name), html("dd", {}, value)];
}

/** Every percentage in the panel is on this one scale: how likely a token is to have the label. */
function likelihood(percentage, label) {
  const look = label === undefined ? "" : lookOf(label);
  return html("span", { class: `share ${look}` }, meter(percentage / 100), `${percentage}%`);
}

function tokenSection(position) {
  const [label, confidence] = [tokenClass(position), tokenConfidence(position)];
  const isModels = !isChecked(survey.text.words[position]) && confidence >= 0;
  const sureness = isTagged(position)
    ? aside(state.tagged.has(position) ? "Tagged by you" : "Already tagged, by a person")
    : isModels && likelihood(confidence, label);
  const isElsewhere = route("view") !== "text" || route("lines");
  return html(
    "section",
    { class: "this-token" },
    html("h3", {}, "This token alone"),
    html("p", {}, chip(label), sureness),
    tokenActions(position),
    isElsewhere &&
      isInRunningText(position) &&
      link("Show in the text", () => showInText(position)),
  );
}

function wordFacts(id) {
  const [label, learned] = [state.classes[id], mergedInto(lexicon.classes[id])];
  const tag = survey.agreement?.tags[survey.agreement.word_tags[id]];
  return [
    fact("Class", chip(label), label < 0 ? aside("It has no context.") : hintNote(label, 5)),
    label !== learned && fact("Learned as", chip(learned)),
    isChecked(id) ? checkedFacts(id) : learnedFacts(id),
    survey.suggested && fact("Suggested tag", suggestionFor(id)),
    tag && fact("Usual tag", html("bdi", {}, tag)),
  ];
}

function checkedFacts(id) {
  const others = checkedClasses(id).filter((label) => label !== state.classes[id]);
  return [
    others.length > 0 && fact("Or else", others.map(chip)),
    fact("Confidence", "Checked by you"),
  ];
}

function learnedFacts(id) {
  const second = mergedInto(lexicon.second_classes?.[id] ?? -1);
  if (!lexicon.confidence) {
    const { alike, near } = classmatesNear(id);
    const support = `${alike} of ${near} similar ${unit}s share its class`;
    return [
      fact("Confidence", near ? support : "This method gives none"),
      second >= 0 && second !== state.classes[id] && fact("Second class", chip(second)),
    ];
  }
  const isMerged = second === state.classes[id];
  // Until the model learns again, it knows only the part of a merged class that the word was in.
  const isPooled =
    survey.classes.learned.filter((part) => mergedInto(part) === state.classes[id]).length > 1;
  const share = second >= 0 ? lexicon.second_shares[id] : 0;
  const confidence = Math.min(lexicon.confidence[id] + (isMerged ? share : 0), 100);
  return [
    fact(
      "Confidence",
      likelihood(confidence),
      aside(isPooled ? "or more, since the merge" : "for a token"),
    ),
    second >= 0 &&
      !isMerged &&
      fact("Second class", likelihood(share, second), chip(second), hintNote(second, 3)),
  ];
}

function suggestionFor(id) {
  const suggested = suggestedForWord(id);
  if (!suggested) return "None: the evidence is too thin";
  return [likelihood(suggested.percentage), suggested.tag];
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
    const likeness = `Similarity ${(near.get(other) / 100).toFixed(2)}, class ${nameOf(label)}`;
    word.title = [glossOf(other), likeness].filter(Boolean).join(". ");
    if (label !== state.classes[id]) word.append(html("small", { dir: "auto" }, nameOf(label)));
    return word;
  };
  return near.size ? wordList([...near.keys()], draw) : note("None is like it.");
}

function wordContexts(id) {
  const [contexts, caveat] = [contextsOfWord(id), sampleCaveat(survey.contexts.tokens)];
  if (!contexts.length) return note("The page has none: it is rare, or stands beside rare ones.");
  return [contextBars(contexts), caveat && note(caveat)];
}
