import { ask } from "./api.js";
import { button, counted, element, marked, number } from "./dom.js";
import { inContext, opening, placeOf } from "./sentence.js";

const PAGE = 20;
const PATTERN_HUE = 215;

export async function matchesView(state, question, go, signal) {
  const offset = (state.page - 1) * PAGE;
  const found = await ask("match", { ...question, offset, limit: PAGE }, { signal });
  const hues = new Map(found.captures.map(({ name, hue }) => [name, hue]));
  const charts = element("aside", { "aria-label": "Counts" });
  if (found.total) {
    ask("facets", question, { signal }).then(
      (answer) => charts.append(...facets(answer, found.total, hues, state, go)),
      (error) => charts.append(element("p", { class: "faint" }, error.message)),
    );
  }
  const list = element("ol", { class: "list card" }, found.matches.map((match) => row(match, hues)));
  const more = found.problems - found.first_problems.length;
  return {
    title: counted(found.total, "match", "matches"),
    hasScores: found.captures.some(({ predicate }) => predicate),
    downloads: ["matches"],
    notes: [...found.hints, ...found.first_problems, more && `And ${counted(more, "more problem")}; udq check lists all.`],
    content: found.total && element("div", { class: "columns" }, element("div", {}, list, pager(found, state, go)), charts),
  };
}

function row(match, hues) {
  const text = match.pieces.map(([piece, name]) => (name ? marked(hues.get(name), piece, name) : piece));
  const captures = [...hues].filter(([name]) => match.captures[name]);
  const about = captures.map(([name, hue]) => element("span", {}, marked(hue, name), " ", told(match.captures[name])));
  const marks = [...hues.keys()].map((name) => {
    const word = match.captures[name];
    return word ? [name, word.id, ...word.span].join(" ") : name;
  });
  const pattern = match.pattern && element("span", {}, `@${match.pattern}`);
  const summary = [element("span", { dir: "auto" }, text), element("span", { class: "about faint" }, pattern, about, placeOf(match))];
  return opening(summary, (width) => inContext(match, width, marks));
}

function told({ name, verb, particle, via, score, negated }) {
  if (!via) return name;
  const how = via === "nominal" ? `nominal ${score.toFixed(2)}` : via;
  return [[verb, particle].join(" ").trim(), how, negated && "negated"].filter(Boolean).join(", ");
}

function pager({ total, offset, matches }, { page }, go) {
  const last = Math.ceil(total / PAGE);
  if (last === 1 && page === 1) return null;
  const step = (id, text, to) => button({ id, disabled: to < 1 || to > last, onclick: () => go({ page: to }) }, text);
  const shown = matches.length ? `${number(offset + 1)}–${number(offset + matches.length)} of ${number(total)}` : "Past the end";
  const previous = step("previous", "Previous", Math.min(page - 1, last));
  return element("div", { class: "pager" }, previous, element("span", { class: "faint" }, shown), step("next", "Next", page + 1));
}

function facets({ counted: charted, facets: all }, total, hues, { filter }, go) {
  const charts = all.filter(({ field, values }) => values.length > (field.endsWith(".verb") && !isSet(filter, field) ? 1 : 0));
  const sections = charts.map(({ field, distinct, values }) => {
    const [name, key] = field.split(".");
    const hue = hues.get(name) ?? PATTERN_HUE;
    const title = key === "via" ? `How ${name === "V" ? "" : `${name} was `}found` : marked(hue, name);
    const bars = values.map(({ value, count }) => {
      const own = `${field}=${value}`;
      const others = filter.filter((one) => !one.startsWith(`${field}=`));
      const attributes = {
        class: "bar",
        title: value,
        "aria-pressed": String(filter.includes(own)),
        "--hue": hue,
        "--share": `${(100 * count) / values[0].count}%`,
        onclick: () => go({ filter: filter.includes(own) ? others : [...others, own], page: 1 }),
      };
      return button(attributes, element("span", {}, value), element("data", { value: count }, number(count)));
    });
    const rest = distinct > values.length && element("span", { class: "faint" }, `${number(distinct)} different`);
    return element("section", { class: "card", "data-field": field }, element("h2", {}, title, rest), bars);
  });
  const note = charted < total ? [element("p", { class: "faint" }, `Counted in the first ${number(charted)} matches.`)] : [];
  return [...sections, ...note];
}

const isSet = (filter, field) => filter.some((one) => one.startsWith(`${field}=`));
