// Makes a live element match fresh markup in place, so that scroll position, focus and open sections survive.

const READERS_OWN = ["open", "data-is-open", "aria-disabled"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return inLocalTime(template.content);
}

const LOCAL = { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

function inLocalTime(root) {
  for (const time of root.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", LOCAL);
  }
  return root;
}

inLocalTime(document);

// With `settle`, controls take the server's values too. Without it, what the reader filled or folded is left alone.
export function morph(live, fresh, settle = false) {
  let old = live.firstChild;
  for (const next of [...fresh.childNodes]) {
    const twin = next.id ? [...live.children].find((child) => child.id === next.id) : old;
    if (twin && twin.nodeName === next.nodeName && twin.id === next.id) {
      if (twin === old) old = old.nextSibling;
      else live.insertBefore(twin, old);
      update(twin, next, settle);
    } else {
      live.insertBefore(next, old);
    }
  }
  while (old) {
    const stale = old;
    old = old.nextSibling;
    stale.remove();
  }
}

function update(old, next, settle) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if ("kept" in old.dataset) return;
  const isBox = old.matches("textarea, input[name^='text.'], [data-finds]") && old.name === next.name;
  // A box keeps what is in it while it is being typed in, has words that the server has not heard, or gets nothing new.
  const isWrittenIn = old === document.activeElement || old.value !== old.defaultValue;
  const isKept = isBox && (isWrittenIn || old.defaultValue === next.defaultValue);
  const { value, checked } = next;
  for (const { name } of [...old.attributes]) {
    if (!READERS_OWN.includes(name) && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const attribute of next.attributes) {
    if (attribute.name === "open" && !settle) continue;
    if (old.getAttribute(attribute.name) !== attribute.value) old.setAttribute(attribute.name, attribute.value);
  }
  morph(old, next, settle);
  if (settle && !isKept && old.matches("input, select, textarea")) {
    old.value = value;
    if (old.type === "checkbox") old.checked = checked;
  }
}
