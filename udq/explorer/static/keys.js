import { byId } from "./dom.js";

// Tab reaches every control. These only save steps.
export function listenToKeys() {
  const actions = {
    "/": () => byId(byId("asking").hidden ? "text" : "pattern").select(),
    Escape: () => (byId("downloads").open = false),
    "?": () => byId("help").showModal(),
    n: () => byId("next")?.click(),
    p: () => byId("previous")?.click(),
  };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && moved(event.target, step)) return event.preventDefault();
    if (event.target.matches("textarea") || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

function moved(from, step) {
  const stops = [byId("pattern"), ...document.querySelectorAll(".list summary")];
  const isInsideText = from === stops[0] && from.selectionStart < from.value.length;
  const next = stops.includes(from) && !isInsideText && stops[stops.indexOf(from) + step];
  if (next) next.focus();
  return Boolean(next);
}
