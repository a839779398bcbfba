// The classes as they stand: what was learned, with the user's steps applied.
// Classes of one name are one class, which goes by the lowest of their numbers.

import { lexicon, neighboursOf, perSurvey, survey, wordIds } from "./data.js";
import { range } from "./dom.js";
import { locate } from "./sentences.js";

/** A word is a rare stray if its class's commonest is RARITY times as common, unless it is itself
 * among the corpus's COMMON_WORDS. */
const COMMON_WORDS = 1000;
const RARITY = 200;
/** In place of a token's confidence, this says that a person tagged it in an earlier round. */
const TAGGED_EARLIER = 101;

export const state = {};

/** The last word on each class, word and token. `Decisions.of` does the same for the learner. */
function replay(steps) {
  const names = [...survey.classes.names];
  // By spelling, because a page made with other options may hold other rare words.
  const checked = new Map(lexicon.seeds.map(([id, labels]) => [lexicon.words[id], labels]));
  const corrections = new Map();
  for (const step of steps) {
    for (const [label, name] of step.names ?? []) names[label] = name;
    for (const [word, labels] of step.words ?? []) checked.set(word, labels);
    for (const token of step.tokens ?? []) {
      corrections.set([token.position, token.occurrence, ...token.words].join("\t"), token);
    }
  }
  return {
    names: Array.from(names, (name) => name ?? ""),
    checked: new Map([...checked].filter(([, labels]) => labels.length)),
    corrections: [...corrections.values()].filter(({ label }) => label !== null),
  };
}

export function applySteps(steps) {
  const { names, checked, corrections } = replay(steps);
  const firstNamed = new Map(names.map((name, label) => [name, label]).reverse());
  const merged = names.map((name, label) => (name ? firstNamed.get(name) : label));
  Object.assign(state, { names, checked, corrections, merged });

  const classes = lexicon.classes.map(mergedInto);
  const [types, tokens] = [names.map(() => 0), names.map(() => 0)];
  survey.classes.types.forEach((size, label) => {
    types[merged[label]] += size;
    tokens[merged[label]] += survey.classes.tokens[label];
  });
  const used = new Set(survey.classes.learned.map(mergedInto));
  for (const [word, given] of checked) {
    const [id, labels] = [wordIds().get(word), given.map(mergedInto)];
    for (const label of labels) used.add(label);
    if (id === undefined || labels.includes(classes[id])) continue;
    types[classes[id]] -= 1;
    tokens[classes[id]] -= lexicon.counts[id];
    classes[id] = labels[0];
    types[labels[0]] += 1;
    tokens[labels[0]] += lexicon.counts[id];
  }
  const tagged = new Map(corrections.map((token) => [locate(token), mergedInto(token.label)]));
  for (const label of tagged.values()) used.add(label);
  const members = names.map(() => []);
  classes.forEach((label, id) => {
    members[label]?.push(id);
  });
  const live = [...used].sort((a, b) => a - b);
  Object.assign(state, { classes, types, tokens, members, tagged, live });
}

export function mergedInto(label) {
  return state.merged[label] ?? label;
}

/** The numbers of the classes that have become this one, its own among them. */
export function partsOf(label) {
  return range(state.names.length).filter((part) => state.merged[part] === mergedInto(label));
}

/** The [item, count] pairs of all of a class's parts, added up, largest first if it has several. */
export function pooled(pairsOf, label, itemOf = (item) => item) {
  const [parts, totals] = [partsOf(label), new Map()];
  for (const [item, count] of parts.flatMap((part) => pairsOf(part))) {
    totals.set(itemOf(item), (totals.get(itemOf(item)) ?? 0) + count);
  }
  return parts.length > 1 ? [...totals].sort((a, b) => b[1] - a[1]) : [...totals];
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

/** The classes that the user has allowed a word, if any. */
export function checkedClasses(id) {
  return [...new Set((state.checked.get(lexicon.words[id]) ?? []).map(mergedInto))];
}

/** A class's commonest words, without outliers and without rare strays beside a common word. */
export function typicalWords(label, wanted) {
  const own = mergedInto(label);
  const common = state.members[own]?.slice(0, 4 * wanted) ?? [];
  const least = Math.min(lexicon.counts[common[0]] / RARITY, lexicon.counts[COMMON_WORDS] ?? 0);
  const isInTree = (id) => mergedInto(survey.leaf_classes[lexicon.leaves[id]]) === own;
  const typical = common.filter(
    (id) => isChecked(id) || (isInTree(id) && lexicon.counts[id] >= least),
  );
  return (typical.length ? typical : common).slice(0, wanted);
}

const switchedTokens = perSurvey(() => {
  const classes = new Int16Array(survey.text.words.length).fill(-1);
  survey.tagging.switched.forEach((position, at) => {
    classes[position] = survey.tagging.classes[at];
  });
  return classes;
});
const tokenConfidences = perSurvey(() => atob(survey.tagging.confidence));

/** How sure the model is of a token's class, in per cent; NaN if it does not say. */
export function tokenConfidence(position) {
  return tokenConfidences().charCodeAt(position);
}

export function wasTaggedEarlier(position) {
  return tokenConfidence(position) === TAGGED_EARLIER;
}

export function isTagged(position) {
  return state.tagged.has(position) || wasTaggedEarlier(position);
}

/** What the user said of a token prevails over what they said of its word, and that over the model. */
export function tokenClass(position) {
  if (state.tagged.has(position)) return state.tagged.get(position);
  const [id, switched] = [survey.text.words[position], switchedTokens()[position]];
  const own = mergedInto(switched < 0 ? lexicon.classes[id] : switched);
  if (own === state.classes[id] || !isChecked(id) || wasTaggedEarlier(position)) return own;
  return checkedClasses(id).includes(own) ? own : state.classes[id];
}
