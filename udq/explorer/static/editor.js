import { byId, element } from "./dom.js";

// A box that grows with its text, and marks a mistake where it stands.
export class Editor {
  constructor(id) {
    this.box = byId(id);
    this.message = byId(`${id}-error`);
    this.box.addEventListener("input", () => this.mark());
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.box.form.requestSubmit();
    });
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    this.box.value = text;
    this.mark();
  }

  mark(refusal) {
    const copy = this.box.previousElementSibling;
    this.message.textContent = refusal?.message ?? "";
    this.box.setAttribute("aria-invalid", Boolean(refusal));
    if (refusal?.position === undefined) return copy.replaceChildren(`${this.text} `);
    // The server counts code points.
    const before = [...this.text].slice(0, refusal.position).join("");
    const [, word, after] = `${this.text.slice(before.length)} `.match(/^([?@]?[\p{L}\p{N}_:]+|[^])([^]*)/u);
    copy.replaceChildren(before, element("mark", {}, word), after);
    this.box.setSelectionRange(before.length, before.length);
  }
}
