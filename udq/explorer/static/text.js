import { ask } from "./api.js";
import { byId, drawing, element, marked, widthFor } from "./dom.js";

const VERB_HUE = 45;
const ARGUMENT_HUE = 195;

export async function textView(text, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ text }), signal };
  const { sentences } = await ask("text", { width: widthFor(byId("results")) }, options);
  return { notes: [], content: sentences.map(analysis) };
}

function analysis({ text, svg, frames, paraphrases }) {
  const clause = ({ phrase, clause, omitted }) => {
    const lack = omitted.length > 0 && element("span", { class: "faint" }, ` without ${omitted.join(", ")}`);
    return element("p", { class: "paraphrase" }, `${phrase} → `, element("b", {}, clause), lack);
  };
  return element("section", { class: "analysis card" }, element("p", {}, text), drawing(svg), frames.map(frame), paraphrases.map(clause));
}

function frame({ verb, particle, via, negated, score, args }) {
  const how = [via === "nominal" ? `nominal ${score.toFixed(2)}` : via, negated && "negated"].filter(Boolean).join(", ");
  const roles = args.map(({ role, text }) => element("span", {}, marked(ARGUMENT_HUE, role), " ", text));
  const predicate = element("span", {}, marked(VERB_HUE, [verb, particle].join(" ").trim()), " ", element("span", { class: "faint" }, how));
  return element("p", { class: "about frame" }, predicate, roles);
}
