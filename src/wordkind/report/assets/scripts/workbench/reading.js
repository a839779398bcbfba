// What was read from the files, and the controls that change it.

import { directionOf } from "../bidi.js";
import { closedUp } from "../data.js";
import { aside, button, counted, html, note, notice, number, section, table } from "../dom.js";

const LISTED_TAGS = 24;
const WHERE_OPTIONS_ARE = " Such options are under More options, where you choose the files.";

export function whatWasRead(read) {
  const formats = read.formats.map(({ format, files }) => counted(files, `${format} file`));
  const leftOut = read.left_out.map(([what, amount]) => `${what} (${number(amount)})`);
  const more = read.tags.length > LISTED_TAGS ? ` and ${read.tags.length - LISTED_TAGS} more` : "";
  // The table of tiers says what these two notes do.
  const notes = read.notes.filter((text) => !/^(Tiers|Columns): /.test(text));
  return [
    html("p", { class: "size" }, `${read.size}, from ${formats.join(" and ")}.`),
    html(
      "div",
      { class: "sample" },
      read.sample.map((tokens) => sampleLine(tokens, read.layers)),
    ),
    read.tags.length > 0 &&
      note("Tags: ", html("bdi", {}, read.tags.slice(0, LISTED_TAGS).join(", ")), `${more}.`),
    leftOut.length > 0 && note(`Left out: ${leftOut.join("; ")}.`),
    notes.map((text) => notice(text, / \(?--[a-z]/.test(text) && WHERE_OPTIONS_ARE)),
  ];
}

function sampleLine(tokens, layers) {
  const isFilled = (_, row) => tokens.some((cells) => cells[row]);
  const column = (cells, kind) =>
    html(
      "span",
      { class: kind },
      cells.filter(isFilled).map((cell) => html("bdi", {}, cell ? closedUp(cell) : "\u00a0")),
    );
  return html(
    "p",
    { dir: directionOf(tokens.map(([word]) => word)) },
    layers.length > 0 && column(["words", ...layers], "note"),
    tokens.map((cells) => column(cells, "")),
  );
}

/** The option `tiers` or `columns`, with some roles given to other names. */
function withRoles(option, changed) {
  const entries = (option ?? "").split(/,(?=\s*\w+\s*=)/).filter(Boolean);
  const roles = new Map(
    entries.map((entry) => (entry.includes("=") ? entry.split("=") : ["text", entry])),
  );
  // In a name, ? matches any character, and so one that would end the name.
  for (const [role, names] of changed)
    roles.set(role, names.map((name) => name.replace(/[,=*]/g, "?")).join());
  return [...roles].map(([role, names]) => `${role}=${names}`).join();
}

/** A menu of roles for each tier or column. `onChange` gets the new option, or null to undo it all. */
export function roleTable(keyword, { uses, roles }, option, onChange) {
  const noun = keyword.slice(0, -1);
  const rows = uses[keyword].filter(
    (use, at, all) => all.findIndex((one) => one[noun] === use[noun]) === at,
  );
  const touched = new Set();
  const speakerOf = (at) => rows[at][noun].split("@")[1];
  const wish = () => {
    const moved = rows.flatMap(({ role }, at) =>
      menus[at].value === role ? [] : [role, menus[at].value],
    );
    // To name either of these is to choose both.
    if (moved.includes("text") || moved.includes("words")) moved.push("text", "words");
    const namesIn = (role) =>
      rows.filter((_, at) => menus[at].value === role).map((row) => row[noun]);
    const changed = roles[keyword].filter((role) => moved.includes(role));
    return withRoles(
      option,
      changed.map((role) => [role, namesIn(role)]),
    );
  };
  const menus = rows.map((row, at) => {
    const onchange = () => {
      touched.add(at);
      menus.forEach((other, place) => {
        const isRival = other.value === menus[at].value && speakerOf(place) === speakerOf(at);
        if (isRival && !touched.has(place)) other.value = "not read";
      });
      onChange(wish() || null, false);
    };
    const all = [...new Set(["not read", ...roles[keyword], row.role])];
    const options = all.map((role) => new Option(role, role, role === row.role, role === row.role));
    return html("select", { "aria-label": `Role of ${row[noun]}`, onchange }, options);
  });
  const cells = rows.map((row, at) => [
    html("bdi", { class: row.role !== "not read" && "chosen" }, row[noun]),
    menus[at],
    aside(html("bdi", {}, row.begins)),
  ]);
  return (
    rows.length > 0 &&
    section(
      `Its ${keyword}`,
      note(
        `If the wrong ${noun} was taken for the words, the glosses or the tags, change it here.`,
      ),
      html("div", { class: "roles" }, table([noun, "read as", "begins"], cells)),
      option &&
        button(`Let wordkind choose the ${keyword}`, () => onChange(null, true), { class: "link" }),
    )
  );
}

/** A field for each option of the command line. `onChange` gets a name and its value. */
export function optionFields({ fields, options }, onChange) {
  const control = ({ name, default: usual, choices, is_number }) => {
    const value = options[name] ?? usual;
    if (typeof usual === "boolean") {
      const oninput = (event) => onChange(name, event.target.checked);
      return html("input", { type: "checkbox", checked: value && "", oninput });
    }
    const oninput = ({ target }) =>
      onChange(name, target.value === "" ? null : is_number ? Number(target.value) : target.value);
    if (!choices)
      return html("input", { type: is_number ? "number" : "text", value: value ?? "", oninput });
    const all = choices.map(
      (choice) => new Option(choice, choice, choice === value, choice === value),
    );
    return html("select", { oninput }, all);
  };
  const field = (setting) =>
    html("label", {}, html("code", {}, setting.flag), control(setting), aside(setting.help));
  return html("div", { class: "options" }, fields.map(field));
}
