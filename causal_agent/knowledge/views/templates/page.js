"use strict";
// The articles' words only ever become text nodes.

const byId = (id) => document.getElementById(id);
const { frame, topics, edges } = JSON.parse(byId("data").textContent);
const svg = byId("graph");
const DAY = 86400000;
const MARGIN = 24;
const WORDING = { causes: "causes", prevents: "prevents or reduces", motivates: "is the aim of" };
let chosen = null; // a topic or an edge
let view;
let dragged = false;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS(svg.namespaceURI, tag), attributes, children);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const nameOf = (edge) => `${edge.cause} ${WORDING[edge.relation]} ${edge.effect}`;

function choosable(item, kind, name, ...parts) {
  item.element = shape("g", { class: kind, tabindex: 0, role: "button" }, shape("title", {}, name), ...parts);
  item.element.addEventListener("click", (event) => {
    event.stopPropagation();
    if (!dragged) choose(item);
  });
  item.element.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && choose(item));
  svg.append(item.element);
}

function drawEdge(edge) {
  const [start, ...rest] = edge.points;
  const [[x0, y0], [x, y]] = edge.points.slice(-2);
  const turn = (Math.atan2(y - y0, x - x0) * 180) / Math.PI;
  const points = edge.sign < 0 ? "0,-7 0,7 -4,7 -4,-7" : "1,0 -11,5.5 -11,-5.5";
  const d = `M${start}C${rest.join(" ")}`;
  edge.line = shape("path", { class: "line", d });
  const head = shape("polygon", { points, transform: `translate(${x},${y}) rotate(${turn})` });
  choosable(edge, `edge ${edge.relation}`, nameOf(edge), shape("path", { class: "target", d }), edge.line, head);
}

function drawTopic(topic) {
  const [[x, y], [width, height]] = [topic.centre, topic.size];
  const box = shape("rect", { x: x - width / 2, y: y - height / 2, width, height });
  const top = y - 8 * (topic.lines.length - 1);
  const lines = topic.lines.map((line, row) => shape("text", { x, y: top + 16 * row }, line));
  choosable(topic, topic.focus ? "topic focus" : "topic", topic.name, box, ...lines);
}

function passes(citation) {
  if (citation.possible && !byId("possible").checked) return false;
  if (!citation.date) return byId("undated").checked;
  return citation.date >= byId("since").value && citation.date <= (byId("until").value || citation.date);
}

function withSpansMarked({ sentence, cause, effect }) {
  const spans = Object.entries({ cause, effect }).map(([kind, text]) => [sentence.indexOf(text), text, kind]);
  const parts = [];
  let done = 0;
  for (const [start, text, kind] of spans.sort((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    parts.push(sentence.slice(done, start), html("mark", { class: kind, title: kind }, text));
    done = start + text.length;
  }
  return [...parts, sentence.slice(done)];
}

function quotation(citation) {
  const mark = citation.negated ? "Denial: " : citation.possible ? "Possible: " : "";
  const origin = [citation.date ?? "undated", citation.title, citation.source].filter(Boolean).join(" · ");
  return html("blockquote", {}, html("b", {}, mark), ...withSpansMarked(citation), html("small", {}, origin));
}

function entry(edge) {
  const denials = edge.denied_by.filter(passes);
  const counts = counted(edge.shown.length, "sentence") + (denials.length ? `, denied by ${denials.length}` : "");
  const relation = html("span", { class: edge.relation }, ` ${WORDING[edge.relation]} `);
  const name = [html("b", {}, edge.cause), relation, html("b", {}, edge.effect), html("small", {}, ` (${counts})`)];
  const summary = html("summary", {}, ...name);
  return html("details", chosen ? { open: "" } : {}, summary, ...[...edge.shown, ...denials].map(quotation));
}

function update() {
  for (const edge of edges) edge.shown = edge.evidence.filter(passes);
  const present = edges.filter((edge) => edge.shown.length).sort((a, b) => b.shown.length - a.shown.length);
  const touches = (edge, topic) => edge.cause === topic.name || edge.effect === topic.name;
  const listed = present.filter((edge) => !chosen || edge === chosen || touches(edge, chosen));
  const mark = (item, isPresent, isListed) => {
    item.element.classList.toggle("absent", !isPresent);
    item.element.classList.toggle("faint", !isListed);
    item.element.classList.toggle("chosen", item === chosen);
  };
  for (const edge of edges) {
    mark(edge, edge.shown.length, listed.includes(edge));
    edge.element.classList.toggle("hedged", edge.shown.every((citation) => citation.possible));
    edge.line.setAttribute("stroke-width", Math.min(5, 1.2 + Math.log2(edge.shown.length || 1)));
  }
  for (const topic of topics) {
    mark(topic, ...[present, listed].map((some) => some.some((edge) => touches(edge, topic))));
  }
  byId("count").value = `${present.length} of ${counted(edges.length, "edge")}`;
  byId("heading").textContent = chosen ? (chosen.name ?? "Evidence") : "Choose an edge or a topic for its evidence";
  byId("all").hidden = !chosen;
  byId("evidence").replaceChildren(...(listed.length ? listed.map(entry) : ["No sentence passes the filter."]));
}

function choose(item) {
  chosen = item;
  update();
}

function setUpFilter() {
  const citations = edges.flatMap((edge) => [...edge.evidence, ...edge.denied_by]);
  const dates = citations.map((citation) => citation.date).filter(Boolean).sort();
  byId("undated-label").hidden = dates.length === citations.length;
  for (const control of document.querySelectorAll(".dated")) control.hidden = !dates.length;
  for (const [name, date] of dates.length ? [["since", dates[0]], ["until", dates.at(-1)]] : []) {
    const [field, slider] = [byId(name), byId(`${name}-slider`)];
    field.value = date;
    const [min, max, value] = [dates[0], dates.at(-1), date].map((it) => Date.parse(it) / DAY);
    Object.assign(slider, { min, max, value });
    slider.addEventListener("input", () => (field.valueAsNumber = slider.value * DAY));
    field.addEventListener("input", () => field.value && (slider.value = field.valueAsNumber / DAY));
  }
  byId("filter").addEventListener("input", update);
  byId("filter").addEventListener("submit", (event) => event.preventDefault());
}

function look(box) {
  view = box;
  svg.setAttribute("viewBox", view.join(" "));
}

function fit() {
  // A small graph is not blown up to fill the window.
  const width = Math.max(frame[2] + 2 * MARGIN, svg.clientWidth / 1.3);
  const height = frame[3] + 2 * MARGIN;
  look([frame[0] + (frame[2] - width) / 2, frame[1] - MARGIN, width, height]);
}

function zoom(factor, x = view[0] + view[2] / 2, y = view[1] + view[3] / 2) {
  look([x + (view[0] - x) * factor, y + (view[1] - y) * factor, view[2] * factor, view[3] * factor]);
}

function setUpView() {
  let last;
  const pointAt = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.15 : 1 / 1.15, pointAt(event).x, pointAt(event).y);
  });
  svg.addEventListener("pointerdown", (event) => ([last, dragged] = [pointAt(event), false]));
  svg.addEventListener("pointermove", (event) => {
    if (!event.buttons || !last) return;
    const [dx, dy] = [last.x - pointAt(event).x, last.y - pointAt(event).y];
    dragged ||= Math.hypot(dx, dy) > 4;
    if (dragged) look([view[0] + dx, view[1] + dy, view[2], view[3]]);
  });
  svg.addEventListener("click", () => dragged || choose(null));
  byId("all").addEventListener("click", () => choose(null));
  byId("zoom-in").addEventListener("click", () => zoom(1 / 1.4));
  byId("zoom-out").addEventListener("click", () => zoom(1.4));
  byId("fit").addEventListener("click", fit);
  fit();
}

edges.forEach(drawEdge);
topics.forEach(drawTopic);
setUpFilter();
setUpView();
update();
