// The file of seeds that carries the user's edits to `wordkind learn --seeds`.

import { lexicon, survey, unit } from "./data.js";
import { classmatesNear, distinctClasses, isChecked, state, typicalWords } from "./state.js";

const WORDS_A_CLASS = 40;
const LEAST_CONFIDENCE = 60;
const MOST_CLASSES = 300;

function isConfident(id) {
  if (lexicon.confidence) return lexicon.confidence[id] >= LEAST_CONFIDENCE;
  const { alike, near } = classmatesNear(id);
  return 2 * alike >= Math.min(near, state.types[state.classes[id]] - 1);
}

/** The name of each class that has one, or that holds a checked word and so needs one. */
function seedLabels() {
  const labels = [...state.names];
  for (const label of state.checked.values()) labels[label] ||= `unnamed-${label}`;
  return labels;
}

/** [word, label, source] for every checked word, and for the surest words of each named class. */
export function seedRows() {
  const labels = seedLabels();
  const rows = [...state.checked].map(([word, label]) => [word, labels[label], "checked"]);
  // To the learner "The" may be "the", and a guess about one must not contradict the other.
  const decided = new Set(rows.map(([word]) => word.toLowerCase()));
  labels.forEach((name, label) => {
    if (!name) return;
    const typical = typicalWords(label, 3 * WORDS_A_CLASS);
    const open = typical.filter((id) => !decided.has(lexicon.words[id].toLowerCase()));
    const sure = open.filter((id) => lexicon.counts[id] > 1 && isConfident(id));
    const anchored = sure.length || typical.some(isChecked);
    for (const id of anchored ? sure.slice(0, WORDS_A_CLASS) : open.slice(0, 3)) {
      rows.push([lexicon.words[id], name, "class"]);
    }
  });
  return rows;
}

export function seedFile() {
  return [["word", "label", "source"], ...seedRows()].map((row) => `${row.join("\t")}\n`).join("");
}

export function nextCommand() {
  // Without --classes, the classes that have no name yet would be absorbed by those that do.
  const labels = seedLabels();
  const classes = distinctClasses().filter((label) => state.types[label]);
  const unnamed = classes.some((label) => !labels[label]);
  return [
    "wordkind learn CORPUS --seeds seeds.tsv",
    unnamed && `--classes ${Math.min(classes.length, MOST_CLASSES)}`,
    unit !== "word" && `--unit ${unit}`,
    survey.text && "--sentences",
    "-o corrected",
  ]
    .filter(Boolean)
    .join(" ");
}
