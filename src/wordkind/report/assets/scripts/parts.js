// Words, classes and contexts, as every view shows them. A click on a `data-word` or a
// `data-class` opens it.

import { direction, lexicon, suggestedForClass, survey, unit } from "./data.js";
import { button, html, meter, number, replace } from "./dom.js";
import { place, placeInNew, rename, uncheck } from "./edits.js";
import { rove } from "./keys.js";
import { distinctClasses, isChecked, nameOf, state, typicalWords } from "./state.js";

const HUES = 7;
const SHAPES = 4;

/** Seven colours by four shapes. Past that they repeat, so a class's name is always shown too. */
export function look(label) {
  return label < 0 ? "hue-none" : `hue-${label % HUES} shape-${shapeOf(label)}`;
}

export function shapeOf(label) {
  return Math.max(label, 0) % SHAPES;
}

export function lookOf(label) {
  return look(state.merged[label] ?? label);
}

export function chip(label) {
  const attributes = { class: `chip ${lookOf(label)}` };
  const name = html("bdi", {}, nameOf(label));
  if (label < 0) return html("span", attributes, name);
  const title = `Class ${nameOf(label)}: ${hint(label, 6)}`;
  return html("button", { type: "button", "data-class": label, title, ...attributes }, name);
}

/** A few of a class's words, as one string. */
export function hint(label, wanted) {
  return spell(typicalWords(label, wanted));
}

export function spell(ids) {
  return ids.map((id) => lexicon.words[id]).join(direction === "rtl" ? " \u200e " : " ");
}

export function wordButton(id, extra = "") {
  const marks = ["word", isChecked(id) && "checked", extra].filter(Boolean).join(" ");
  const attributes = { type: "button", class: marks, "data-word": id, dir: "auto" };
  return html("button", attributes, lexicon.words[id]);
}

export function tintedWord(id) {
  return wordButton(id, `tinted ${lookOf(state.classes[id])}`);
}

export function wordList(ids, draw = wordButton) {
  const words = ids.map((id) => draw(id));
  return rove(html("div", { class: "words", dir: direction }, words));
}

/** A word among others. A bracket has no direction of its own, and takes that of the line. */
export function inLine(word) {
  return html(/[\p{L}\p{N}]/u.test(word) ? "bdi" : "span", {}, word);
}

/** A context, as "the _". */
export function frame(context) {
  const [neighbour, isAfter] = [(context >> 1) - 1, context % 2];
  const edge = () => html("i", {}, isAfter ? "end" : "start");
  const parts = [
    neighbour < 0 ? edge() : inLine(lexicon.words[neighbour]),
    " ",
    html("span", { class: "slot" }, "_"),
  ];
  return html("span", { class: "frame", dir: direction }, isAfter ? parts.reverse() : parts);
}

export function affixes(label) {
  return (survey.classes.affixes[label] ?? []).map((affix) =>
    html("span", { class: "affix" }, inLine(affix.replace(/^-(?=\p{M})/u, "-◌"))),
  );
}

/** Rows of [label, share of the bar, text]. */
export function bars(rows) {
  const cells = rows.map(([label, share, text]) => [
    html("span", {}, label),
    meter(share),
    html("span", { class: "note" }, text),
  ]);
  return html("div", { class: "bars" }, cells);
}

export function contextBars(contexts) {
  const ranked = contexts.toSorted((a, b) => b[1] - a[1]);
  return bars(ranked.map(([context, n]) => [frame(context), n / ranked[0][1], number(n)]));
}

export function nameField(label) {
  return html("input", {
    type: "text",
    class: "name-field",
    value: state.names[label],
    placeholder: "Name it",
    "aria-label": `Name of class ${label}`,
    dir: "auto",
    maxlength: 60,
    spellcheck: "false",
    onchange: (event) => rename(label, event.target.value),
  });
}

/** A button that gives a class without a name the tag that the prior suggests. */
export function suggestedName(label) {
  const suggested = suggestedForClass(label);
  if (!suggested || state.names[label]) return null;
  const { tag, percentage } = suggested;
  const title = `The prior expects ${percentage}% of its tokens to be ${tag}. Name it so`;
  return button(`${tag}? ${percentage}%`, () => rename(label, tag), { class: "suggestion", title });
}

/** Buttons to confirm a word or to move it. The list of classes is built only when wanted. */
export function wordActions(id) {
  const holder = html("div", { class: "actions" });
  const offer = () => {
    replace(holder, mover(id));
    holder.querySelector("select").focus();
  };
  const confirm = () => place(id, state.classes[id]);
  return replace(holder, [
    isChecked(id)
      ? button("Uncheck", () => uncheck(id))
      : state.classes[id] >= 0 && button("✓ Right", confirm, { title: "Confirm its class" }),
    button("Move…", offer),
  ]);
}

function mover(id) {
  const options = distinctClasses().map((label) =>
    html("option", { value: label }, `\u2068${nameOf(label)}\u2069 · ${hint(label, 4)}`),
  );
  const name = html("input", {
    type: "text",
    "aria-label": "Name of the new class",
    placeholder: "Its name",
    dir: "auto",
    maxlength: 60,
    required: "",
    pattern: ".*\\S.*",
  });
  const choose = () => {
    name.hidden = name.disabled = select.value !== "new";
  };
  const select = html(
    "select",
    { "aria-label": `Move this ${unit} to`, onchange: choose },
    options,
    html("option", { value: "new" }, "A new class…"),
  );
  select.value = state.merged[state.classes[id]] ?? "new";
  choose();
  const onsubmit = (event) => {
    event.preventDefault();
    if (select.value === "new") placeInNew(id, name.value);
    else place(id, Number(select.value));
  };
  const cancel = (event) => {
    const actions = wordActions(id);
    event.target.closest(".actions").replaceWith(actions);
    actions.lastChild.focus();
  };
  const submit = html("button", { class: "primary" }, "Move");
  return html("form", { onsubmit }, select, name, submit, button("Cancel", cancel));
}
