// A button that has just taken another's place waits a moment, since a tap there was meant for the other.

export const SETTLE_MS = 500;

let layouts = [];

function pressable() {
  const buttons = (document.querySelector("dialog:modal") ?? document).querySelectorAll("button[name=control]");
  return [...buttons].map((button) => ({ button, control: button.value, box: button.getBoundingClientRect() }));
}

function overlaps(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

function isDisplaced({ control, box }, layout) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const middle = { left: x, right: x, top: y, bottom: y };
  const hasStayed = layout.some((old) => old.control === control && overlaps(old.box, middle));
  return !hasStayed && layout.some((old) => old.control !== control && overlaps(old.box, box));
}

function mark() {
  for (const each of pressable()) {
    each.button.ariaDisabled = layouts.some((layout) => isDisplaced(each, layout)) ? "true" : null;
  }
}

// Makes a change to the page, having noted where its buttons were.
export function settling(change) {
  const layout = pressable().filter(({ box }) => box.bottom > 0 && box.top < innerHeight);
  layouts.push(layout);
  change();
  mark();
  setTimeout(() => {
    layouts = layouts.filter((each) => each !== layout);
    mark();
  }, SETTLE_MS);
}
