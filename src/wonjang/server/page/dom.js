// Every word on the page goes through here, and becomes a text node. Nothing is ever parsed as markup.

// Marks that would show text in another order than it was checked in.
const CONTROLS = /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const SVG = "http://www.w3.org/2000/svg";
const TIME = new Intl.DateTimeFormat("ko-KR", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23", timeZone: "Asia/Seoul" });

/** h("p.note", {title: "…", onclick}, child, [children], null). The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return add(element, children);
}

export function add(element, ...children) {
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child instanceof Node ? child : String(child).replace(CONTROLS, "\ufffd"));
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren();
  return add(element, children);
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#i-${name}`);
  return add(svg, use);
}

export const button = (selector, onclick, ...children) => h(`button${selector}`, { type: "button", onclick }, children);
export const field = (label, input) => h("label.field", h("span", label), input);
export const dayInput = () => h("input", { placeholder: "예: 2024. 3. 15.", autocomplete: "off" });
export const tick = (input, ...label) => h("label.tick", input, h("span", label));
export const badge = (tone, text) => h(`span.badge.${tone}`, text);
export const notice = (tone, ...text) => h(`p.notice.${tone}`, text);
export const empty = (title, text) => h("div.empty", h("strong", title), text && h("p", text));
export const count = (number) => number.toLocaleString("ko-KR");
export const when = (moment) => TIME.format(new Date(moment));
export const day = (iso) => `${iso.split("-").map(Number).join(". ")}.`;
export const isNarrow = () => matchMedia("(max-width: 1000px)").matches;

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) event.currentTarget.requestSubmit();
  };
  return h(`form${selector}`, { onsubmit, onkeydown }, children);
}

export function heading(title, lede, ...actions) {
  return h("header.heading", h("div", h("h1", { tabindex: -1 }, title), h("p.lede", lede)), h("div.actions", actions));
}

export function table(titles, rows) {
  const head = h("thead", h("tr", titles.map((title) => h("th", { scope: "col" }, title))));
  const cells = (row) => row.map((cell, index) => h("td", { "data-title": titles[index] }, h("div", cell)));
  return h("table", head, h("tbody", rows.map((row) => h("tr", cells(row)))));
}

/** A source's address comes from imported files, so only the web's is followed. */
export function sourceLine(words, url) {
  const link = url?.startsWith("https://") && h("a", { href: url, target: "_blank", rel: "noreferrer" }, "원문 열기");
  return (words || link) && h("p.source", words, " ", link);
}

/** Resolves to true if a button with a value closed it. */
export function sheet(label, ...children) {
  const dialog = h("dialog", { "aria-label": label }, h("form", { method: "dialog" }, children));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  add(document.body, dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(Boolean(dialog.returnValue));
    }),
  );
}

export function confirmed(question, verb) {
  return sheet(verb, h("p", question), h("div.actions", h("button", "취소"), h("button.danger", { value: "yes" }, verb)));
}

/** Where a view says what it is doing or what went wrong. `run` is given a function that names the stage. */
export function status() {
  const element = h("div.status", { role: "status" });
  let running = null;
  element.run = async (stage, work, { replacing = false } = {}) => {
    if (running && !replacing) return;
    running?.abort();
    const mine = (running = new AbortController());
    const [words, clock, began] = [h("span", stage), h("time", { "aria-hidden": "true" }), Date.now()];
    const timer = setInterval(() => fill(clock, `${Math.round((Date.now() - began) / 1000)}초`), 1000);
    fill(element, h("p.working", h("i"), words, clock));
    let failure = null;
    try {
      await work({ progress: (next) => fill(words, next), signal: mine.signal });
    } catch (error) {
      failure = h("p.notice.fault", { role: "alert" }, error.message);
    }
    clearInterval(timer);
    if (running !== mine) return;
    running = null;
    fill(element, failure);
    failure?.scrollIntoView({ block: "nearest" });
  };
  return element;
}
