// Whatever has just taken another control's place waits a moment, since a tap there was meant for the other.

export const SETTLE_MS = 500;

let layouts = [];

function pressable() {
  const controls = (document.querySelector("dialog:modal") ?? document).querySelectorAll("button, a, summary, select, .several label");
  return [...controls]
    .map((control) => ({ control, name: control.value || control.textContent, box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight);
}

function overlaps(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

function isDisplaced({ control, name, box }, layout) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const middle = { left: x, right: x, top: y, bottom: y };
  const isItself = (old) => old.name === name || (old.control === control && !control.matches("button"));
  const hasStayed = layout.some((old) => isItself(old) && overlaps(old.box, middle));
  return !hasStayed && layout.some((old) => !isItself(old) && overlaps(old.box, box));
}

// Of controls that lie over one another, only the top one could have been meant.
function isOnTop({ control, box }) {
  return control.id === "scrim" || control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}

function mark() {
  const displaced = pressable().filter((each) => layouts.some((layout) => isDisplaced(each, layout)));
  for (const control of document.querySelectorAll("[aria-disabled]")) control.ariaDisabled = null;
  for (const { control } of displaced) control.ariaDisabled = "true";
}

// Makes a change to the page, having noted where its controls were.
export function settling(change) {
  const layout = pressable().filter(isOnTop);
  layouts.push(layout);
  change();
  mark();
  setTimeout(() => {
    layouts = layouts.filter((each) => each !== layout);
    mark();
  }, SETTLE_MS);
}

// A click from the keyboard has no count, and is never a stray second tap.
function ignoreIfUnsettled(event) {
  if (!event.detail || !event.target.closest("[aria-disabled]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

for (const name of ["mousedown", "click"]) addEventListener(name, ignoreIfUnsettled, true);
