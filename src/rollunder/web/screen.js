// Draws the markup of markup.py and reports what the user does. It knows nothing of any game.
import { h, shallowRef, toRaw, triggerRef, withMemo } from "vue";

const TYPING = "input, select, textarea";
const MANY = ["li", "g"]; // rows and tokens, of which few change at once
const drawn = new WeakMap();

function fieldsOf(form) {
  return form ? Object.fromEntries(new FormData(form)) : {};
}

// Where a pointer is, in the map's own units.
function pointOn(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}

function metres(svg, point) {
  const { left, top, scale } = svg.dataset;
  const rounded = (value) => Math.round(value * 2) / 2;
  return `${rounded(+left + point.x / scale)},${rounded(+top - point.y / scale)}`;
}

export default {
  props: { first: Array, moment: String },
  emits: ["act"],

  created() {
    this.root = shallowRef(["", {}, [structuredClone(toRaw(this.first))]]);
    this.shown = { moment: this.moment, picture: 0 };
    this.history = [];
    this.recalled = 0;
  },
  mounted() {
    addEventListener("keydown", this.shortcut);
  },
  unmounted() {
    removeEventListener("keydown", this.shortcut);
  },
  render() {
    const [tag, attributes, children] = this.root.value[2][0];
    return this.draw([tag, { ...attributes, "data-moment": this.shown.moment }, children]);
  },

  methods: {
    patch(patches, moment, picture) {
      for (const [path, what, value] of patches) {
        const steps = [0, ...path];
        const last = steps.pop();
        let parent = this.root.value;
        for (const step of steps) drawn.delete((parent = parent[2][step]));
        drawn.delete(parent[2][last]);
        if (what === "node") parent[2][last] = value;
        else parent[2][last][1] = value;
      }
      this.shown = { moment, picture };
      triggerRef(this.root);
    },

    send(act, fields = {}) {
      this.$emit("act", { act, fields, ...this.shown });
    },

    draw(node) {
      if (!Array.isArray(node)) return node;
      if (!MANY.includes(node[0])) return this.drawAfresh(node);
      if (!drawn.has(node)) drawn.set(node, []);
      return withMemo([], () => this.drawAfresh(node), drawn.get(node), 0);
    },

    drawAfresh([tag, { act, drag, upload, initial, focus, ...props }, children]) {
      if (act) Object.assign(props, this.listeners(tag, act));
      if (drag) props.onPointerdown = (event) => this.drag(event, drag);
      if (upload) props.onChange = (event) => this.upload(event.target, upload);
      if ("data-plus" in props) props.onInput = this.keepInStep;
      if ("data-history" in props) props.onKeydown = this.recall;
      if (tag === "dialog" || initial !== undefined || focus) {
        props.onVnodeMounted = ({ el }) => this.arrive(el, initial, focus);
      }
      if ("aria-current" in props) props.onVnodeUpdated = this.keepInSight;
      return h(tag, props, children.map(this.draw));
    },

    listeners(tag, act) {
      const send = (event, fields) => {
        event.preventDefault();
        event.stopPropagation();
        this.send(act, fields);
      };
      if (tag === "form") return { onSubmit: (event) => send(event, this.submitted(event.target)) };
      if (tag === "dialog") return { onCancel: send };
      if (tag === "select" || tag === "input") {
        return { onChange: (event) => send(event, { value: event.target.value }) };
      }
      if (tag === "svg") {
        const at = (event) => metres(event.currentTarget, pointOn(event.currentTarget, event));
        return { onClick: (event) => this.dragged || send(event, { value: at(event) }) };
      }
      return {
        onClick: (event) => {
          // The second tap of a double tap may land on whatever has replaced the button.
          if (event.detail > 1 && !act.pick) return;
          if (!this.dragged) send(event, fieldsOf(event.currentTarget.form));
        },
      };
    },

    submitted(form) {
      const fields = fieldsOf(form);
      const line = form.querySelector("[data-history]");
      if (line?.value) {
        this.recalled = this.history.push(line.value);
        line.value = "";
      }
      return fields;
    },

    // A field takes its first value from the server, and is the user's from then on.
    arrive(element, initial, focus) {
      if (initial !== undefined) element.value = initial;
      if (element.tagName === "DIALOG") element.showModal();
      if (focus && !document.activeElement.value) {
        queueMicrotask(() => {
          element.focus();
          element.select?.();
        });
      }
    },

    keepInSight({ el, props }, before) {
      const arrived = props["aria-current"] && !before.props["aria-current"];
      if (arrived && !el.closest(".phone")) el.scrollIntoView({ block: "nearest" });
    },

    // 'dice + 6 = total': typing in either box fills the other.
    keepInStep({ target }) {
      const other = [...target.closest(".sum").querySelectorAll("input")].find((i) => i !== target);
      const value = parseInt(target.value, 10);
      other.value = Number.isNaN(value) ? "" : value + Number(target.dataset.plus);
    },

    recall(event) {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (event.key === "Escape") event.target.blur();
      if (!step) return;
      event.preventDefault();
      this.recalled = Math.min(Math.max(this.recalled + step, 0), this.history.length);
      event.target.value = this.history[this.recalled] ?? "";
    },

    shortcut(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (event.target.matches(TYPING) || document.querySelector("dialog[open]")) return;
      const controls = this.$el.querySelectorAll("[aria-keyshortcuts]");
      const control = [...controls].find((c) => c.getAttribute("aria-keyshortcuts") === event.key);
      if (!control) return;
      event.preventDefault();
      if (control.matches(TYPING)) control.focus();
      else control.click();
    },

    drag(down, act) {
      const token = down.currentTarget;
      const svg = token.ownerSVGElement;
      const from = pointOn(svg, down);
      token.setPointerCapture(down.pointerId);
      token.onpointermove = (event) => {
        const to = pointOn(svg, event);
        this.dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 4;
        if (this.dragged) token.style.translate = `${to.x - from.x}px ${to.y - from.y}px`;
      };
      token.onpointerup = token.onpointercancel = (event) => {
        token.onpointermove = token.onpointerup = token.onpointercancel = null;
        token.style.translate = "";
        if (this.dragged && event.type === "pointerup") {
          this.send(act, { value: metres(svg, pointOn(svg, event)) });
        }
        setTimeout(() => (this.dragged = false)); // after the click that ends a drag
      };
    },

    async upload(input, { url, most, failed }) {
      const [file] = input.files;
      input.value = "";
      if (!file) return;
      const picture = file.size <= most && (await createImageBitmap(file).catch(() => null));
      const shape = picture && `${url}?ratio=${picture.height / picture.width}`;
      const reply = shape && (await fetch(shape, { method: "PUT", body: file }));
      if (!reply?.ok) this.send(failed);
    },
  },
};
