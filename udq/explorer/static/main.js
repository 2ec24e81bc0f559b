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

function go(changes) {
  const state = { ...current(), ...changes };
  const query = parameters({ ...state, view: state.view !== "matches" && state.view, page: state.page > 1 && state.page });
  const url = new URL(query.size ? `?${query}` : "./", location.href);
  if (url.href !== location.href) history.pushState(null, "", url);
  return show();
}

// A filter names a capture, which another pattern may lack.
function search(text, like = "") {
  const others = text === current().pattern ? {} : { filter: [], min_score: 0 };
  return go({ pattern: text, like, page: 1, ...others });
}

async function show() {
  const state = current();
  const question = { pattern: state.pattern, filter: state.filter, min_score: state.min_score };
  showControls(state);
  running.abort();
  const { signal } = (running = new AbortController());
  const hadFocus = byId("results").contains(document.activeElement);
  byId("results").setAttribute("aria-busy", true);
  try {
    const view = await viewOf(state, question, signal);
    await showView(view, question);
    if (hadFocus) byId("results").querySelector("summary")?.focus();
  } catch (error) {
    if (signal.aborted) return;
    const isOfPattern = error.position !== undefined;
    // The toolbar stays while there is a filter to remove.
    await showView({ notes: isOfPattern ? [] : [error.message], title: state.filter.length > 0 && "No results" });
    if (isOfPattern) pattern.mark(error);
  }
  byId("results").setAttribute("aria-busy", false);
}

function viewOf(state, question, signal) {
  if (state.view === "text") return byId("text").value.trim() ? textView(byId("text").value, signal) : {};
  if (state.view === "tuples") return tuplesView(state, question, go, signal);
  return state.pattern.trim() ? matchesView(state, question, go, signal) : {};
}

function showControls({ view, pattern: text, like, filter, min_score }) {
  document.title = text ? `${text} · udq` : "udq";
  for (const tab of document.querySelectorAll("nav button")) tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
  if (byId("results").dataset.view !== view) byId("results").replaceChildren();
  byId("results").dataset.view = view;
  byId("asking").hidden = view === "text";
  byId("pasting").hidden = view !== "text";
  byId("stored").open = view === "matches" && !text;
  [pattern.text, example.text] = [text, like];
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
  byId("results").setAttribute("aria-busy", true);
  try {
    await search((await ask("like", { example: like })).pattern, like);
  } catch (error) {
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
  tab.addEventListener("click", () => go({ view: tab.dataset.view, page: 1 }));
}
for (const code of document.querySelectorAll("#help dt code")) {
  const onclick = () => {
    byId("help").close();
    go({ view: "matches", pattern: code.textContent, like: "", filter: [], min_score: 0, page: 1 });
  };
  code.parentElement.append(button({ class: "plain", onclick }, code));
}
byId("open-help").addEventListener("click", () => byId("help").showModal());
byId("score").addEventListener("input", showScore);
byId("score").addEventListener("change", () => go({ min_score: Number(byId("score").value), page: 1 }));
addEventListener("popstate", show);
listenToKeys();
corpus.then(showCorpus, (error) => showNotes([error.message]));
show();
