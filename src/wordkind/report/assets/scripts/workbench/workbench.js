// The workbench: the files, and then the page, with edits saved in the project and a model that follows.

import { checkView, welcomePanel } from "../check.js";
import { survey, unit } from "../data.js";
import { counted, link, notice, replace, say } from "../dom.js";
import { journal } from "../journal.js";
import { modelViews, startPage } from "../page.js";
import { go } from "../route.js";
import { state } from "../state.js";
import { exportView } from "./exports.js";
import { acceptDrops, filesView, followSetup } from "./files.js";
import { keepUp, movedPanel, openSurvey } from "./following.js";
import { labelView, slipsView } from "./label.js";
import { keepInStep, keepJournalInProject, outbox } from "./saving.js";
import { get, keepPolling, pollNow, post } from "./server.js";
import { drawAlarms, drawStatus } from "./status.js";

/** The server's number for the corpus that the page shows, once it shows one. */
let opening = null;

function drawTitle() {
  const classes = counted(state.live.filter((label) => state.types[label]).length, "class");
  replace(
    document.querySelector("h1"),
    `${classes} of ${counted(survey.types, `different ${unit}`)}`,
  );
}

function learnAfresh(changes) {
  post("learn", changes).then(pollNow, (error) => say(error.message));
}

function restingPanel({ read, own_tags, warnings }) {
  const ownTags = [
    `Your files have ${counted(read.tagged, "tag")}, which the model has not seen. `,
    link("Learn from them", () => learnAfresh({ own_tags: true, classes: null })),
  ];
  const questions = [
    "Let wordkind ask what it most needs to know. ",
    link("Answer questions ›", () => go({ view: "label" })),
  ];
  const isUnedited = !journal.steps.length;
  return [
    isUnedited && warnings.map((text) => notice(text)),
    welcomePanel(read.tagged > 0 && !own_tags && isUnedited && ownTags, questions),
  ];
}

function keepCut(classes) {
  if (journal.steps.length || state.names.some(Boolean))
    return "The classes have been named or corrected, so their number stays.";
  return link(`Learn ${classes} classes instead`, () => learnAfresh({ classes }));
}

async function openClasses(status) {
  const [files, saved] = await Promise.all([
    get("files"),
    get("journal"),
    openSurvey(status.model),
  ]);
  keepJournalInProject(saved);
  opening = status.opening;
  document.title = `${files.folder.split(/[/\\]/).at(-1)} · wordkind`;
  addEventListener("saving", drawStatus);
  scrollTo(0, 0);
  startPage({
    views: () => {
      const [classes, ...others] = modelViews();
      return [
        classes,
        ["Label", labelView],
        ...others,
        ["Check", () => [slipsView(), checkView()]],
        ["Files", () => filesView(files)],
        ["Export", () => exportView(files)],
      ];
    },
    panels: new Map([["moved", movedPanel]]),
    restingPanel: () => restingPanel(files),
    keepCut,
    afterDrawing: drawTitle,
  });
}

async function onStatus(status) {
  if (opening === null) {
    if (status.opening === null) return followSetup(status);
    await openClasses(status);
  }
  await keepInStep(status.journal);
  if (status.opening === opening) return keepUp(status.model);
  // The files have changed, so every number in the page and in its address is stale.
  if (outbox.waiting.length) return;
  history.replaceState(null, "", location.search);
  location.reload();
}

acceptDrops();
keepPolling(onStatus, () => (opening === null ? drawAlarms() : drawStatus()));
