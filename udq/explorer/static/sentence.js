import { ask } from "./api.js";
import { drawing, element, widthFor } from "./dom.js";

export const placeOf = ({ file, line }) =>
  element("span", { class: "place", title: file }, `${file.split("/").at(-1)}:${line}`);

// An item of a list, whose content is made when it is first opened.
export function opening(summary, content) {
  const opened = element("div", { class: "opened" });
  const details = element("details", {}, element("summary", {}, summary), opened);
  details.addEventListener("toggle", async () => {
    if (!details.open || opened.dataset.done) return;
    try {
      opened.replaceChildren(...(await content(widthFor(details))));
      opened.dataset.done = true;
      opened.querySelectorAll(".drawing").forEach(showCaptures);
    } catch (error) {
      opened.replaceChildren(element("p", { class: "error" }, error.message));
    }
  });
  return element("li", {}, details);
}

export async function inContext({ file, line, sent_id }, width, capture = []) {
  const { svg, before, text, after } = await ask("sentence", { file, line, sent_id, capture, width });
  const context = [...before, element("b", {}, text), ...after].map((one) => [element("bdi", {}, one), " "]);
  return [drawing(svg), element("p", { class: "context" }, context)];
}

function showCaptures(frame) {
  const boxes = [...frame.querySelectorAll(".capture")].map((one) => one.getBBox());
  if (!boxes.length) return;
  const left = Math.min(...boxes.map(({ x }) => x));
  const right = Math.max(...boxes.map(({ x, width }) => x + width));
  frame.scrollLeft = Math.min(left - 16, (left + right - frame.clientWidth) / 2);
}
