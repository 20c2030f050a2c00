// Text from the user or the server goes into the page only as textContent.

const EXAMPLES = {
  "False step": [
    "Age causes exercise and health. Exercise causes fitness. Fitness causes health. " +
      "Is adjusting for fitness enough to estimate the effect of exercise on health?",
    "Age is a confounder of exercise and health.\nFitness is a collider between exercise and health.\n" +
      "Answer: yes",
  ],
  "Collider": [
    "Talent causes fame. Beauty causes fame. Are talent and beauty independent given fame?",
    "",
  ],
  "Hidden cause": [
    "Smoking causes tar. Tar causes cancer. Genes cause smoking and cancer. Genes are unobserved. " +
      "Is the effect of smoking on cancer identifiable?",
    "",
  ],
  "Numbers": [
    "Z causes X and Y. X causes Y. P(Z=1) = 0.4. P(Y=1 | X=0, Z=0) = 0.1. P(Y=1 | X=1, Z=0) = 0.3. " +
      "P(Y=1 | X=0, Z=1) = 0.5. P(Y=1 | X=1, Z=1) = 0.9. What is the average treatment effect of X on Y?",
    "The effect is 0.28.",
  ],
};
const VERDICTS = {
  correct: "The reply is correct",
  flawed: "The reply is correct, but a step is false",
  incorrect: "The reply is incorrect",
  no_answer: "The reply gives no answer",
  unverifiable: "The reply cannot be checked",
};

const byId = (id) => document.getElementById(id);
const element = (tag, textContent, properties = {}) =>
  Object.assign(document.createElement(tag), { textContent }, properties);
const fillList = (id, lines = []) => byId(id).replaceChildren(...lines.map((line) => element("li", line)));

let latest = null; // the request whose answer may still be shown
let correction = null; // holds until the question is edited

async function check() {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const asked = { question: byId("question").value, completion: byId("completion").value, reading: correction };
  byId("output").ariaBusy = "true";
  let failure = "";
  try {
    // The base leaves out any password in the page's address, with which fetch would refuse to run.
    const url = new URL("check", location.origin + location.pathname);
    const response = await fetch(url, { method: "POST", body: JSON.stringify(asked), signal });
    const view = await response.json();
    if (response.ok) show(view, asked.reading !== null);
    else failure = view.error.message;
  } catch (error) {
    if (signal.aborted) return;
    failure = `The server did not answer. Is it still running? (${error.message})`;
  }
  byId("failure").textContent = failure;
  byId("failure").hidden = !failure;
  byId("results").hidden = Boolean(failure);
  byId("empty").hidden = true;
  byId("output").ariaBusy = "false";
  if (byId("output").getBoundingClientRect().top > innerHeight / 2) byId("output").scrollIntoView();
}

function show(view, corrected) {
  byId("solution").dataset.tone = view.status;
  byId("answer").textContent = view.answer;
  byId("explanation").textContent = view.explanation;
  byId("corrected").hidden = !corrected;
  fillList("assumptions", view.assumptions);
  byId("as-read").hidden = !view.svg;
  if (view.svg) showReading(view);
  byId("judgement").hidden = !view.verdict;
  if (view.verdict) showVerdict(view);
  byId("correct").hidden = false;
  if (!corrected) {
    byId("graph").value = view.reading?.graph ?? "";
    byId("query").value = view.reading?.question ?? "";
    byId("correct").open ||= !view.reading;
  }
}

function showReading(view) {
  byId("question-as-read").textContent = view.question;
  fillList("premises", view.premises);
  const picture = new DOMParser().parseFromString(view.svg, "image/svg+xml").documentElement;
  byId("picture").replaceChildren(picture);
  picture.style.minWidth = `${0.65 * picture.width.baseVal.value}px`; // scroll, rather than shrink further
  byId("save").href = `data:image/svg+xml,${encodeURIComponent(view.svg)}`;
}

function showVerdict(view) {
  const steps = view.pieces.filter((piece) => "holds" in piece);
  const faults = steps.filter((step) => !step.holds);
  const tone = view.verdict === "correct" && faults.length ? "flawed" : view.verdict;
  byId("judgement").dataset.tone = tone;
  byId("verdict").textContent = VERDICTS[tone];
  byId("why").textContent = view.why;
  byId("steps").replaceChildren(...view.pieces.map(pieceNode));
  byId("step-count").textContent =
    `Steps checked: ${steps.length}. False: ${faults.length}. Unmarked reasoning was not checked.`;
}

function pieceNode(piece) {
  if (!("holds" in piece)) return piece.text;
  if (piece.holds) return element("mark", piece.text, { className: "holds", title: piece.why });
  const step = element("span", "");
  step.append(
    element("mark", piece.text, { className: "false" }),
    element("span", piece.why, { className: "fault" }),
  );
  return step;
}

byId("question").addEventListener("input", () => (correction = null));
for (const form of document.forms) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.id === "correction") correction = { graph: byId("graph").value, question: byId("query").value };
    check();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}
for (const [name, [question, completion]] of Object.entries(EXAMPLES)) {
  const button = element("button", name, { type: "button" });
  button.addEventListener("click", () => {
    byId("question").value = question;
    byId("completion").value = completion;
    correction = null;
    check();
  });
  byId("examples").append(button);
}
