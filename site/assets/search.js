// Searches the public story in the browser. It is no module, since a page that is opened from a disk may load none.
const MOST_HITS = 30;
const LONGEST_EXTRACT = 260;
const COMMON = new Set("a an and are at did do for in is it of on the to was we what when where who why with".split(" "));

const form = document.getElementById("search");
const status = document.getElementById("found");
let passages = null;

const folded = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
const stem = (word) => word.replace(/(?<=\w{3})(men|man|ies|y|ves|fe?|ing|ed|es|s|e)$/, "");

function wantedIn(query) {
  const words = folded(query).replace(/['’]s\b/g, "").match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const telling = words.filter((word) => !COMMON.has(word));
  // Latin letters match at the start of a word. Other scripts may have no spaces, and match anywhere.
  return (telling.length ? telling : words).map((word) => new RegExp(/^\w/.test(word) ? `\\b${stem(word)}` : word));
}

function shown({ address, title, text }, wanted) {
  const item = document.createElement("li");
  const link = Object.assign(document.createElement("a"), { href: address, textContent: title });
  const first = Math.max(0, ...wanted.map((each) => folded(text).search(each)).filter((at) => at >= 0).slice(0, 1));
  const start = first > LONGEST_EXTRACT / 2 ? text.indexOf(" ", first - LONGEST_EXTRACT / 3) + 1 : 0;
  const extract = `${start ? "…" : ""}${text.slice(start, start + LONGEST_EXTRACT)}${text.length > start + LONGEST_EXTRACT ? "…" : ""}`;
  const caption = Object.assign(document.createElement("p"), { className: "caption" });
  caption.append(link);
  item.append(caption, Object.assign(document.createElement("p"), { textContent: extract }));
  return item;
}

function search() {
  const wanted = wantedIn(form.elements.words.value);
  const score = ({ held, name }) => wanted.reduce((sum, each) => sum + (each.test(name) ? 1.5 : each.test(held)), 0);
  const hits = passages.map((each) => [score(each), each]).filter(([points]) => points).sort(([a], [b]) => b - a);
  status.textContent = hits.length > MOST_HITS ? `The best ${MOST_HITS} of ${hits.length}.` : hits.length ? "" : "Nothing is found.";
  document.getElementById("hits").replaceChildren(...hits.slice(0, MOST_HITS).map(([, each]) => shown(each, wanted)));
}

// The index calls this once it has loaded.
window.searchThrough = (pages) => {
  passages = pages.flatMap(([path, title, texts]) =>
    texts.map(([anchor, text]) => ({
      address: anchor ? `${path}#${anchor}` : path,
      title,
      text,
      held: folded(text),
      name: path.startsWith("world/") ? folded(title) : "",
    })),
  );
  search();
};

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (passages) return search();
  status.textContent = "Fetching the story…";
  const index = Object.assign(document.createElement("script"), { src: "search-index.js" });
  index.addEventListener("error", () => (status.textContent = "The story could not be fetched. Try again."));
  document.head.append(index);
});
