// The URL holds the state. Each change goes there first, and the page is then drawn from it.
import { ask, download, parameters } from "./api.js";
import { button, byId, counted, element } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToKeys } from "./keys.js";
import { matchesView } from "./matches.js";
import { textView } from "./text.js";
import { tuplesView } from "./tuples.js";

const pattern = new Editor("pattern");
const example = new Editor("example");
const corpus = ask("corpus");
let running = new AbortController();

function current() {
  const values = new URLSearchParams(location.search);
  return {
    view: ["tuples", "text"].includes(values.get("view")) ? values.get("view") : "matches",
    pattern: values.get("pattern") ?? "",
    like: values.get("like") ?? "",
    filter: values.getAll("filter"),
    min_score: Number(values.get("min_score")) || 0,
    page: Math.max(parseInt(values.get("page")) || 1, 1),
  };
}

function go(changes, { replacing = false } = {}) {
  const state = { ...current(), ...changes };
  const query = parameters({ ...state, view: state.view !== "matches" && state.view, page: state.page > 1 && state.page });
  const url = new URL(query.size ? `?${query}` : "./", location.href);
  if (url.href !== location.href) history[replacing ? "replaceState" : "pushState"](null, "", url);
  return show();
}

// A filter names a capture, which another pattern may lack.
function search(text, changes = { like: "" }) {
  const others = text === current().pattern ? {} : { like: "", filter: [], min_score: 0 };
  [pattern.text, example.text] = [text, changes.like ?? example.text];
  return go({ pattern: text, page: 1, ...others, ...changes });
}

async function show() {
  const state = current();
  const question = { pattern: state.pattern, filter: state.filter, min_score: state.min_score };
  const hadFocus = document.activeElement.closest("#results, #stored, #filters");
  showControls(state);
  const signal = begin();
  try {
    const view = await viewOf(state, question, signal);
    await showView(view, question);
    if (hadFocus) byId("results").querySelector("summary")?.focus();
  } catch (error) {
    if (signal.aborted) return;
    const isOfPattern = error.position !== undefined;
    // The toolbar stays while it has something to undo.
    const isNarrowed = state.filter.length > 0 || state.min_score > 0;
    await showView({ notes: isOfPattern ? [] : [error.message], title: isNarrowed && "No results", hasScores: isNarrowed });
    if (isOfPattern) pattern.mark(error);
  }
  byId("results").setAttribute("aria-busy", false);
}

// Only the latest request may change the page.
function begin() {
  running.abort();
  running = new AbortController();
  byId("results").setAttribute("aria-busy", true);
  return running.signal;
}

// What is being typed stays until the user searches or goes back.
function showFromUrl() {
  [pattern.text, example.text] = [current().pattern, current().like];
  show();
}

function viewOf(state, question, signal) {
  if (state.view === "text") return byId("text").value.trim() ? textView(byId("text").value, signal) : {};
  if (state.view === "tuples") return tuplesView(state, question, go, signal);
  return state.pattern.trim() ? matchesView(state, question, go, signal) : {};
}

function showControls({ view, pattern: text, filter, min_score }) {
  document.title = text ? `${text} · udq` : "udq";
  for (const tab of document.querySelectorAll("nav button")) tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
  if (byId("results").dataset.view !== view) byId("results").replaceChildren();
  byId("results").dataset.view = view;
  byId("asking").hidden = view === "text";
  byId("pasting").hidden = view !== "text";
  byId("stored").open = view === "matches" && !text;
  byId("score").value = min_score;
  showScore();
  const chip = (own) => {
    const onclick = () => go({ filter: filter.filter((one) => one !== own), page: 1 });
    return button({ class: "chip", "aria-label": `Remove the filter ${own}`, onclick }, `${own.replace(/(\.name)?=/, ": ")} ×`);
  };
  byId("filters").replaceChildren(...filter.map(chip));
}

async function showView({ title, hasScores, downloads = [], notes = [], content }, question) {
  const { formats } = downloads.length ? await corpus : {};
  const offers = downloads.flatMap((what) => [
    element("p", { class: "faint" }, { matches: "All matches", facts: "Merged facts", triples: "Each tuple" }[what]),
    ...formats[what].map((format) => button({ class: "chip", onclick: () => save(what, { ...question, format }) }, format)),
  ]);
  byId("downloads").lastElementChild.replaceChildren(...offers);
  byId("downloads").hidden = !content;
  byId("toolbar").hidden = !title;
  byId("scoring").hidden = !hasScores;
  byId("total").textContent = title || "";
  byId("results").replaceChildren(...[content].flat().filter(Boolean));
  showNotes(notes);
}

const showScore = () => (byId("score").nextElementSibling.value = Number(byId("score").value).toFixed(2));
const showNotes = (notes) => byId("notes").replaceChildren(...notes.filter(Boolean).map((note) => element("p", { class: "error" }, note)));

async function save(what, values) {
  const menu = byId("downloads");
  [menu.open, menu.firstElementChild.textContent] = [false, "Downloading…"];
  await download(what, values).catch((error) => showNotes([error.message]));
  menu.firstElementChild.textContent = "Download";
}

async function searchLike() {
  const like = example.text;
  const signal = begin();
  try {
    await search((await ask("like", { example: like }, { signal })).pattern, { like });
  } catch (error) {
    if (signal.aborted) return;
    byId("results").setAttribute("aria-busy", false);
    example.mark(error);
  }
}

function showCorpus({ name, words, indexed, patterns }) {
  byId("corpus").textContent = [name, counted(words, "word"), !indexed && "not indexed"].filter(Boolean).join(" · ");
  const card = ({ name, description, examples, text }) => {
    const about = element("span", { class: "faint" }, description);
    return button({ title: examples[0], onclick: () => search(text) }, element("code", {}, `@${name}`), about);
  };
  byId("stored").lastElementChild.replaceChildren(...patterns.map(card));
}

for (const [form, submit] of Object.entries({ search: () => search(pattern.text), like: searchLike, pasting: show })) {
  byId(form).addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}
for (const tab of document.querySelectorAll("nav button")) {
  tab.addEventListener("click", () => search(pattern.text, { view: tab.dataset.view }));
}
for (const code of document.querySelectorAll("#help dt code")) {
  const onclick = () => {
    byId("help").close();
    search(code.textContent, { view: "matches", like: "" });
  };
  code.parentElement.append(button({ class: "plain", onclick }, code));
}
byId("open-help").addEventListener("click", () => byId("help").showModal());
byId("score").addEventListener("input", showScore);
byId("score").addEventListener("change", () => go({ min_score: Number(byId("score").value), page: 1 }, { replacing: true }));
addEventListener("click", ({ target }) => byId("downloads").contains(target) || (byId("downloads").open = false));
addEventListener("popstate", showFromUrl);
listenToKeys();
corpus.then(showCorpus, (error) => showNotes([error.message]));
showFromUrl();
