// Elements are built from text nodes, never from strings of HTML, so a corpus's words stay words.

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
export const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, children);
export const marked = (hue, text, title) => element("mark", { "--hue": hue, title }, text);

export function save(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The server has escaped the drawing's words.
export function drawing(svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const onclick = () => save(new Blob([svg], { type: "image/svg+xml" }), "sentence.svg");
  const frame = element("div", { class: "drawing", dir: "ltr", tabindex: 0 }, picture);
  return element("div", { class: "figure" }, frame, button({ class: "plain", onclick }, "Save SVG"));
}

// Lines as short as a phone's would be mostly arcs that leave them, so there a drawing is one line and scrolls.
export const widthFor = (holder) => (holder.clientWidth < 640 ? 1_000_000 : holder.clientWidth - 48);
