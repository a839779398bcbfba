// The classes as they stand: what was learned, with the user's steps applied.
// A step may name a class ({label, name}) and may put a word in it ({label, word}).

import { learnedClasses, lexicon, neighboursOf, survey, wordIds } from "./data.js";

const COMMON_WORDS = 1000;
const RARITY = 200;

export const state = {};

export function applySteps(steps) {
  const names = [...survey.classes.names];
  // By spelling, because a page made with other options may hold other rare words.
  const checked = new Map(lexicon.seeds.map((id) => [lexicon.words[id], lexicon.classes[id]]));
  for (const { label, name, word } of steps) {
    if (name !== undefined) names[label] = name;
    if (label === null) checked.delete(word);
    else if (word !== undefined) checked.set(word, label);
  }
  const classes = [...lexicon.classes];
  const types = names.map((_, label) => survey.classes.types[label] ?? 0);
  const tokens = names.map((_, label) => survey.classes.tokens[label] ?? 0);
  for (const [word, label] of checked) {
    const id = wordIds().get(word);
    if (id === undefined) continue;
    types[classes[id]] -= 1;
    tokens[classes[id]] -= lexicon.counts[id];
    classes[id] = label;
    types[label] += 1;
    tokens[label] += lexicon.counts[id];
  }
  const members = names.map(() => []);
  classes.forEach((label, id) => {
    members[label]?.push(id);
  });
  const firstNamed = new Map(names.map((name, label) => [name, label]).reverse());
  const merged = names.map((name, label) => (name ? firstNamed.get(name) : label));
  Object.assign(state, { names, checked, classes, types, tokens, members, merged });
}

export function nameOf(label) {
  return label < 0 ? "none" : state.names[label] || String(label);
}

/** How many similar words a word has, and how many of those share its class. */
export function classmatesNear(id) {
  const near = neighboursOf(id);
  const alike = near.filter(([other]) => state.classes[other] === state.classes[id]);
  return { alike: alike.length, near: near.length };
}

export function isChecked(id) {
  return state.checked.has(lexicon.words[id]);
}

/** Every class but those that the user made and has emptied again. */
export function liveClasses() {
  return [...state.names.keys()].filter((label) => label < learnedClasses || state.types[label]);
}

/** One class for each name. */
export function distinctClasses() {
  return [...new Set(liveClasses().map((label) => state.merged[label]))];
}

/** A class's commonest words, without outliers and without rare strays beside a common word. */
export function typicalWords(label, wanted) {
  const common = state.members[label].slice(0, 4 * wanted);
  const least = Math.min(lexicon.counts[common[0]] / RARITY, lexicon.counts[COMMON_WORDS] ?? 0);
  const typical = common.filter(
    (id) =>
      isChecked(id) ||
      (survey.leaf_classes[lexicon.leaves[id]] === label && lexicon.counts[id] >= least),
  );
  return (typical.length ? typical : common).slice(0, wanted);
}
