// The survey that the page carries (see data/survey.py), and ways to look things up in it.

export const survey = JSON.parse(document.querySelector("#survey").textContent);
export const { lexicon, unit } = survey;
export const learnedClasses = survey.classes.names.length;

/** Compute a value when it is first wanted. */
export function once(compute) {
  let value;
  return () => {
    value ??= compute();
    return value;
  };
}

export function offsetsOf(sizes) {
  const offsets = new Int32Array(sizes.length + 1);
  sizes.forEach((size, at) => {
    offsets[at + 1] = offsets[at] + size;
  });
  return offsets;
}

/** A function from a word or class to its [item, value] pairs. */
function lookUp(lists) {
  const offsets = offsetsOf(lists?.sizes ?? []);
  return (row) =>
    row < offsets.length - 1
      ? lists.items
          .slice(offsets[row], offsets[row + 1])
          .map((item, at) => [item, lists.values[offsets[row] + at]])
      : [];
}

export const neighboursOf = lookUp(survey.neighbours);
export const contextsOfWord = lookUp(survey.contexts?.of_words);
export const contextsOfClass = lookUp(survey.contexts?.of_classes);
export const classesBefore = lookUp(survey.order?.before);
export const classesAfter = lookUp(survey.order?.after);
export const tagsOfClass = lookUp(survey.agreement?.class_tags);

/** The prior's tag for a word or class, with its percentage; nothing where it is withheld. */
function suggestions(tags, percentages) {
  return (at) =>
    tags?.[at] >= 0 ? { tag: survey.suggested.tags[tags[at]], percentage: percentages[at] } : null;
}

const { suggested } = survey;
export const suggestedForWord = suggestions(suggested?.of_words, suggested?.word_percentages);
export const suggestedForClass = suggestions(suggested?.of_classes, suggested?.class_percentages);

export const wordIds = once(() => new Map(lexicon.words.map((word, id) => [word, id])));

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** The direction in which most of these words are written. */
export function directionOf(words) {
  const lettered = words.filter((word) => /\p{L}/u.test(word));
  const leftward = lettered.filter((word) => RIGHT_TO_LEFT.test(word));
  return 2 * leftward.length > lettered.length ? "rtl" : "ltr";
}

export const direction = directionOf(lexicon.words.slice(0, 500));
