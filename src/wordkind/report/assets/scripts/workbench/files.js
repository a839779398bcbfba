// The first screen: choose files, see what was read, and learn.

import { aside, button, counted, heading, html, note, notice, number, replace } from "../dom.js";
import { keepingFocus } from "../keys.js";
import { droppedFiles, fileChooser, upload } from "./choosing.js";
import { optionFields, roleTable, whatWasRead } from "./reading.js";
import { get, pollNow, post, send, server } from "./server.js";
import { spinner } from "./status.js";

const LISTED_FILES = 12;

/** `changes` are options that are not yet applied, and `copying` an upload that is under way. */
const setup = {
  files: null,
  drawnError: null,
  changes: {},
  copying: null,
  error: null,
  ownTags: null,
};
const footBar = html("div", { class: "foot-bar" });
let footSubject;

async function tryTo(work) {
  setup.error = null;
  try {
    await work();
  } catch (error) {
    setup.error = error.name === "AbortError" ? null : error.message;
  }
  pollNow();
  drawFoot();
}

function addFiles(shelf, all) {
  const chosen = all.filter(({ name }) => !/(^|\/)\./.test(name));
  const bytes = chosen.reduce((total, { file }) => total + file.size, 0);
  return tryTo(async () => {
    if (bytes > setup.files.most_bytes) {
      throw new Error(
        `These files have ${megabytes(bytes)}, and the limit is ${megabytes(setup.files.most_bytes)}. ` +
          "Zip them, or name them on the command line, as in `wordkind workbench FOLDER`, which copies nothing.",
      );
    }
    const stop = new AbortController();
    try {
      for (const [at, one] of chosen.entries()) {
        setup.copying = { stop, text: `Copying file ${at + 1} of ${chosen.length}` };
        drawFoot();
        await upload(`files/${shelf}`, one, stop.signal);
      }
      await post("read");
    } finally {
      setup.copying = null;
    }
  });
}

function megabytes(bytes) {
  return `${number(Math.ceil(bytes / 1e6))} MB`;
}

function readAgain() {
  return tryTo(async () => {
    await post("read", setup.changes);
    setup.changes = {};
  });
}

function changeOption(name, value, atOnce) {
  setup.changes[name] = value;
  if (atOnce) readAgain();
  else drawFoot();
}

function fileList(shelf) {
  const names = setup.files[shelf];
  const item = (name) => {
    const remove = () => tryTo(() => send("DELETE", `files/${shelf}`, { name }));
    const title = {
      "aria-label": `Leave out ${name}`,
      title: "Leave it out. Your own file is not touched",
    };
    return html("li", {}, html("bdi", {}, name), button("×", remove, title));
  };
  const list = (shown) => html("ul", { class: "file-list" }, shown.map(item));
  if (names.length <= LISTED_FILES) return names.length > 0 && list(names);
  return html("details", {}, html("summary", {}, counted(names.length, "file")), list(names));
}

function chooseSection() {
  const { corpus, folder, most_bytes, seeds } = setup.files;
  const add = (chosen) => addFiles("corpus", chosen);
  const isFirst = corpus.length === 0;
  return [
    heading(
      "1. Choose your files",
      isFirst && seeds.length > 0
        ? "Choose the corpus that your model or your seeds are for."
        : "ELAN, FLEx, Toolbox, CHAT, CoNLL-U, spreadsheets or plain text, zipped or not.",
    ),
    html(
      "div",
      { class: `drop ${isFirst ? "empty" : ""}` },
      fileList("corpus"),
      html(
        "div",
        { class: "row" },
        fileChooser(isFirst ? "Choose files…" : "Add files…", add, {
          multiple: "",
          primary: isFirst,
        }),
        fileChooser("A folder…", add, { webkitdirectory: "" }),
        aside("or drop them here"),
      ),
    ),
    note(
      `Up to ${megabytes(most_bytes)}. Nothing leaves this computer: they are copied to `,
      html("code", {}, folder),
      ", where your edits are saved too.",
    ),
  ];
}

function earlierProjects() {
  const entry = ({ name, corpus, edits }) =>
    html(
      "p",
      { class: "row" },
      button(`Open ${name}`, () => tryTo(() => post("open", { name }))),
      aside(
        `${corpus.slice(0, 3).join(", ")}${corpus.length > 3 ? "…" : ""} · ${counted(edits, "edit")}`,
      ),
    );
  const { projects } = setup.files;
  return (
    projects.length > 0 && [
      heading("Carry on with a project", "Your earlier work is saved in these."),
      projects.map(entry),
    ]
  );
}

function readSection() {
  const { read, options } = setup.files;
  const roles = (keyword) =>
    roleTable(keyword, read, options[keyword], (value, atOnce) =>
      changeOption(keyword, value, atOnce),
    );
  return [
    heading(
      "2. Check what was read",
      read
        ? "Are these the right words, glosses and tags? If not, change that further down."
        : "Nothing has been read yet.",
    ),
    read && [whatWasRead(read), roles("tiers"), roles("columns")],
    html(
      "details",
      { open: !read && Boolean(server.status.error) && "" },
      html("summary", {}, "More options"),
      optionFields(setup.files, changeOption),
    ),
  ];
}

function takesOwnTags() {
  const { read, own_tags, edits } = setup.files;
  return read?.tagged > 0 ? (setup.ownTags ?? (own_tags || !edits)) : !read && own_tags;
}

function startSection() {
  const { edits } = setup.files;
  return [
    heading(
      "3. Add what you already know",
      "This is optional. ",
      edits > 0 && `Your ${counted(edits, "edit")} will be kept, whatever you change here.`,
    ),
    html(
      "div",
      { class: "row" },
      fileChooser("Add a lexicon…", (chosen) => addFiles("seeds", chosen), { multiple: "" }),
      aside("A LIFT file from FLEx, a list of words with their classes, or another tagged corpus."),
    ),
    fileList("seeds"),
  ];
}

/** What is under way or has gone wrong, and the button that leads on. It is always in sight. */
function drawFoot() {
  const { job, error } = server.status;
  const { read, corpus } = setup.files;
  const progress = setup.copying?.text ?? (job && (job.progress || job.name));
  const [fault, isChanged] = [setup.error ?? error, Object.keys(setup.changes).length > 0];
  const subject = JSON.stringify([
    Boolean(progress),
    fault,
    isChanged,
    read?.tagged,
    corpus.length,
  ]);
  if (subject !== footSubject) {
    footSubject = subject;
    keepingFocus(footBar, () =>
      replace(footBar, progress ? footWhileBusy() : footAtRest(fault, isChanged)),
    );
  }
  footBar.querySelector("output")?.replaceChildren(`${progress}…`);
}

function footWhileBusy() {
  const cancel = () => (setup.copying ? setup.copying.stop.abort() : tryTo(() => post("cancel")));
  return html("div", { class: "row" }, spinner(), html("output"), button("Cancel", cancel));
}

function footAtRest(fault, isChanged) {
  const { read, corpus } = setup.files;
  const learn = () => tryTo(() => post("learn", { own_tags: takesOwnTags() }));
  const onchange = (event) => {
    setup.ownTags = event.target.checked;
  };
  const ownTags = () =>
    html(
      "label",
      {},
      html("input", { type: "checkbox", checked: takesOwnTags() && "", onchange }),
      ` Learn from the ${counted(read.tagged, "tag")} in these files`,
    );
  const controls =
    read && !isChanged
      ? [button("Learn the classes", learn, { class: "primary" }), read.tagged > 0 && ownTags()]
      : button("Read again", readAgain, { class: "primary" });
  return [fault && notice(fault), corpus.length > 0 && html("div", { class: "row" }, controls)];
}

function drawSetup() {
  const view = document.querySelector("#view");
  const hasFiles = setup.files.corpus.length > 0;
  keepingFocus(view, () =>
    replace(view, [
      earlierProjects(),
      chooseSection(),
      hasFiles && [readSection(), startSection()],
      footBar,
    ]),
  );
}

export async function followSetup(status) {
  if (status.files !== setup.files?.version || status.error !== setup.drawnError) {
    Object.assign(setup, { files: await get("files"), drawnError: status.error, changes: {} });
    document.body.dataset.view = "setup";
    drawSetup();
  }
  drawFoot();
}

/** A file that is dropped anywhere is added. The browser would otherwise leave the page for it. */
export function acceptDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    if (document.body.dataset.view !== "setup" || setup.copying) return;
    addFiles("corpus", await droppedFiles(event.dataTransfer));
  });
}

/** The same facts once the classes are learned, with the way back. */
export function filesView(files) {
  const reopen = () => post("read").then(pollNow);
  const names = (shelf) => html("bdi", {}, files[shelf].slice(0, LISTED_FILES).join(", "));
  const more = files.corpus.length - LISTED_FILES;
  return [
    heading("Your files", names("corpus"), more > 0 && ` and ${number(more)} more`),
    whatWasRead(files.read),
    files.warnings.map((text) => notice(text)),
    files.own_tags && note("The model learns from the tags in these files."),
    files.seeds.length > 0 && note("It also learns from ", names("seeds"), "."),
    html("p", {}, button("Change the files, the tiers or the lexicon…", reopen)),
    note("Your edits are kept, in ", html("code", {}, files.folder), "."),
  ];
}
