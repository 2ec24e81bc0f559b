// Facts as a graph. Each connected group is drawn by itself from left to right, and the page arranges the groups.
import { element, shape } from "./dom.js";

const ROW = 34;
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
  let left = 1;
  for (const own of columns) {
    const width = Math.max(...own.map(({ name }) => widthOf(name, 13))) + 20;
    own.forEach((node, row) => Object.assign(node, { left, width, y: ((row + 0.5) * rows * ROW) / own.length }));
    left += width + gap;
  }
  return { nodes, width: left - gap + 1, height: rows * ROW };
}

function picture(edges) {
  const { nodes, width, height } = placed(edges);
  const lines = edges.map((edge) => line(edge, nodes.get(edge.from), nodes.get(edge.to), edges));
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
  return shape("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, lines, boxes);
}

function line({ label, title, count, isAsserted, to: name }, from, to, edges) {
  const way = to.left > from.left ? 1 : -1;
  const [start, end] = way > 0 ? [from.left + from.width, to.left] : [from.left, to.left + to.width];
  const [first, last] = [from.y + (way < 0) * 9, to.y + (way < 0) * 9];
  // The label stands where the edge is apart from the others: at the name that has fewer.
  const isShared = edges.filter((one) => one.to === name).length > edges.filter((one) => one.from === from.name).length;
  const flat = way * (widthOf(label, 11) + 22);
  const [bend, straight] = isShared ? [start + flat, end - way * 8] : [start, end - flat];
  const middle = (bend + straight) / 2;
  const d = `M${start} ${first}H${bend}C${middle} ${first} ${middle} ${last} ${straight} ${last}H${end}`;
  return shape(
    "g",
    { class: isAsserted ? "edge" : "edge doubtful" },
    shape("title", {}, title),
    shape("path", { d, "stroke-width": Math.min(1 + Math.log2(count) / 2, 3) }),
    shape("polyline", { points: `${end - way * 7},${last - 4} ${end},${last} ${end - way * 7},${last + 4}`, opacity: 0.7 }),
    shape("text", { class: "label", x: isShared ? start + flat / 2 : end - flat / 2 - way * 4, y: (isShared ? first : last) + 4 }, short(label)),
  );
}
