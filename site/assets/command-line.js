// The command line finishes names, and the arrow keys recall earlier lines.
const PAUSE_MS = 120;
const MOST_RECALLED = 50;

const line = document.getElementById("line");
const endings = document.getElementById("endings");
const memory = `lines ${location.pathname} ${line.form.elements.csrf.value}`;
let sent = JSON.parse(sessionStorage.getItem(memory)) ?? [];
let stepsBack = 0;
let unsent = "";
let pause;

function finish(text) {
  line.value = text;
  line.focus();
  endings.replaceChildren();
  suggest();
}

function ending({ line: text, label }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label, value: text });
  button.addEventListener("click", () => finish(text));
  return button;
}

async function suggest() {
  const asked = line.value;
  const found = await fetch(`complete?${new URLSearchParams({ line: asked })}`)
    .then((response) => (response.ok ? response.json() : []))
    .catch(() => []);
  if (line.value === asked) endings.replaceChildren(...found.map(ending));
}

function recall(steps) {
  if (!stepsBack) unsent = line.value;
  stepsBack = Math.max(0, Math.min(sent.length, stepsBack + steps));
  line.value = stepsBack ? sent.at(-stepsBack) : unsent;
}

line.addEventListener("input", () => {
  stepsBack = 0;
  clearTimeout(pause);
  if (line.value.trim()) pause = setTimeout(suggest, PAUSE_MS);
  else endings.replaceChildren();
});

line.addEventListener("keydown", (event) => {
  const first = endings.firstChild?.value;
  // Between words Tab moves on as usual, so that the keyboard is never trapped here.
  if (event.key === "Tab" && !event.shiftKey && first && !line.value.endsWith(" ")) finish(first);
  else if (event.key === "ArrowUp") recall(1);
  else if (event.key === "ArrowDown") recall(-1);
  else if (event.key === "Escape" && first) endings.replaceChildren();
  else return;
  event.preventDefault();
});

line.form.addEventListener("submit", () => {
  if (line.value.trim()) sent = [...sent.filter((each) => each !== line.value), line.value].slice(-MOST_RECALLED);
  sessionStorage.setItem(memory, JSON.stringify(sent));
  stepsBack = 0;
  clearTimeout(pause);
});

for (const name of ["submit", "reset"]) line.form.addEventListener(name, () => endings.replaceChildren());
