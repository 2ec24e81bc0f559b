import { ask } from "./api.js";
import { counted, element, marked, number } from "./dom.js";
import { graph } from "./graph.js";
import { inContext, opening, placeOf } from "./sentence.js";

const FACTS_DRAWN = 24;
const SOURCES_OPENED = 3;
const HUES = { subject: 195, verb: 45, object: 130 };

export async function tuplesView(state, question, go, signal) {
  const { total, tuples_merged, facts } = await ask("facts", question, { signal });
  const linking = facts.filter(({ subject, object }) => subject && object && subject !== object);
  const scope = [
    total > facts.length && `These are the ${facts.length} commonest.`,
    linking.length && "A dashed edge is a fact that is only denied, planned or reported.",
  ];
  return {
    title: counted(total, "fact") + (tuples_merged ? ` in the first ${number(tuples_merged)} tuples` : ""),
    hasScores: true,
    downloads: ["facts", "triples"],
    notes: [],
    content: total && [
      graph(linking.slice(0, FACTS_DRAWN)),
      element("ol", { class: "list card" }, facts.map(row)),
      element("p", { class: "pager faint" }, scope.filter(Boolean).join(" ")),
    ],
  };
}

function row(fact) {
  const [, verb, qualifiers] = fact.label.match(/^([^]*?)(?: \[([^]*)\])?$/);
  const words = { ...fact, verb };
  const slots = Object.entries(HUES).map(([key, hue]) => marked(hue, words[key] ?? "–"));
  slots.push(element("span", { class: "faint" }, qualifiers));
  const count = element("data", { class: "faint", value: fact.count }, counted(fact.count, "sentence"));
  return opening(element("span", { class: "fact" }, slots, count), async (width) => {
    const source = async (one) => [...(await inContext(one, width)), element("p", { class: "faint" }, placeOf(one))];
    return (await Promise.all(fact.sources.slice(0, SOURCES_OPENED).map(source))).flat();
  });
}
