// Facts as a graph. Each connected group is drawn by itself from left to right, and the page arranges the groups.
import { element, shape } from "./dom.js";

const ROW = 34;
const LANE = 17;
const MARGIN = 14;
const LONGEST = 26;
const ruler = document.createElement("canvas").getContext("2d");

const short = (text) => ([...text].length > LONGEST ? `${[...text].slice(0, LONGEST - 1).join("")}…` : text);

function widthOf(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(short(text)).width;
}

export function graph(facts) {
  const groups = connected(edgesOf(facts)).sort((one, other) => other.length - one.length);
  return groups.length > 0 && element("div", { class: "graph card" }, groups.map((edges) => element("div", {}, picture(edges))));
}

// Facts about the same two names share an edge.
function edgesOf(facts) {
  return [...Map.groupBy(facts, ({ subject, object }) => JSON.stringify([subject, object])).values()].map((own) => ({
    from: own[0].subject,
    to: own[0].object,
    label: [...new Set(own.map(({ verb, negated }) => (negated ? `not ${verb}` : verb)))].join(", "),
    title: own.map(({ label, count }) => `${label}: ${count}`).join("\n"),
    count: own.reduce((sum, { count }) => sum + count, 0),
    isAsserted: own.some(({ asserted }) => asserted),
  }));
}

function connected(edges) {
  let groups = [];
  for (const edge of edges) {
    const touches = (group) => group.some(({ from, to }) => [from, to].includes(edge.from) || [from, to].includes(edge.to));
    groups = [...groups.filter((group) => !touches(group)), [...groups.filter(touches).flat(), edge]];
  }
  return groups;
}

// A name stands one column after the last that points to it. The edge that would close a circle points back.
function placed(edges) {
  const nodes = new Map();
  const visit = (name, path) => {
    const node = nodes.get(name) ?? nodes.set(name, { name, column: -1 }).get(name);
    if (path.includes(name) || node.column >= path.length) return;
    node.column = path.length;
    for (const { to } of edges.filter(({ from }) => from === name)) visit(to, [...path, name]);
  };
  const isStart = ({ from }) => !edges.some(({ to }) => to === from);
  for (const { from } of [...edges.filter(isStart), ...edges]) if (!nodes.has(from)) visit(from, []);
  const columns = Object.values(Object.groupBy(nodes.values(), ({ column }) => column));
  const rows = Math.max(...columns.map((own) => own.length));
  const gap = Math.max(...edges.map(({ label }) => widthOf(label, 11))) + (rows > 1 ? 76 : 36);
  let left = MARGIN;
  for (const own of columns) {
    const width = Math.max(...own.map(({ name }) => widthOf(name, 13))) + 20;
    own.forEach((node, row) => Object.assign(node, { left, width, y: ((row + 0.5) * rows * ROW) / own.length }));
    left += width + gap;
  }
  return { nodes, width: left - gap + MARGIN, height: rows * ROW };
}

function picture(edges) {
  const { nodes, width, height: top } = placed(edges);
  const isDirect = ({ from, to }) => nodes.get(to).column === nodes.get(from).column + 1;
  const detours = edges.filter((edge) => !isDirect(edge));
  const height = top + LANE * detours.length + 4;
  const lines = edges.map((edge) => {
    const ends = [nodes.get(edge.from), nodes.get(edge.to)];
    return line(edge, isDirect(edge) ? direct(edge, ...ends, edges) : detour(...ends, top + LANE * (detours.indexOf(edge) + 0.6)));
  });
  const boxes = [...nodes.values()].map(({ name, left, width, y }) =>
    shape(
      "g",
      { class: "node" },
      shape("title", {}, name),
      shape("rect", { x: left, y: y - 12, width, height: 24, rx: 12 }),
      shape("text", { x: left + width / 2, y: y + 4.5 }, short(name)),
    ),
  );
  const label = edges.map(({ from, label, to }) => `${from} ${label} ${to}`).join("; ");
  return shape("svg", { "--width": width, width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, lines, boxes);
}

// The label stands where the edge is apart from the others: at the name that has fewer.
function direct({ label }, from, to, edges) {
  const [start, end, flat] = [from.left + from.width, to.left, widthOf(label, 11) + 22];
  const isShared = edges.filter((one) => one.to === to.name).length > edges.filter((one) => one.from === from.name).length;
  const [bend, straight] = isShared ? [start + flat, end - 8] : [start, end - flat];
  const middle = (bend + straight) / 2;
  const d = `M${start} ${from.y}H${bend}C${middle} ${from.y} ${middle} ${to.y} ${straight} ${to.y}H${end}`;
  return isShared ? { d, to, x: start + flat / 2, y: from.y } : { d, to, x: end - flat / 2 - 4, y: to.y };
}

// An edge that goes back or skips a column passes under all the names.
function detour(from, to, y) {
  const [start, end] = [from.left + from.width, to.left];
  const d = `M${start} ${from.y}q10 0 10 8V${y}H${end - 13}V${to.y + 6}q0 -6 6 -6H${end}`;
  return { d, to, x: (start + end) / 2, y };
}

function line({ label, title, count, isAsserted }, { d, to, x, y }) {
  return shape(
    "g",
    { class: isAsserted ? "edge" : "edge doubtful" },
    shape("title", {}, title),
    shape("path", { d, "stroke-width": Math.min(1 + Math.log2(count) / 2, 3) }),
    shape("polygon", { points: `${to.left - 7},${to.y - 4} ${to.left},${to.y} ${to.left - 7},${to.y + 4}`, opacity: 0.7 }),
    shape("text", { class: "label", x, y: y + 4 }, short(label)),
  );
}
