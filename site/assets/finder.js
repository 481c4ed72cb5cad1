// Finds an option of a long menu by a few of its letters.
const MOST_FOUND = 6;

function choice(menu, option, box) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: option.text.split(" · ")[0] });
  button.addEventListener("click", () => {
    menu.value = option.value;
    box.value = "";
    box.nextElementSibling.replaceChildren();
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  });
  return button;
}

document.addEventListener("input", ({ target: box }) => {
  if (!box.dataset.finds) return;
  const [menu, typed] = [box.form.elements[box.dataset.finds], box.value.trim().toLowerCase()];
  const place = (option) => option.text.toLowerCase().indexOf(typed);
  const found = [...menu.options].filter((each) => typed && each.value && place(each) >= 0).sort((a, b) => place(a) - place(b));
  box.nextElementSibling.replaceChildren(...found.slice(0, MOST_FOUND).map((each) => choice(menu, each, box)));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.finds) return;
  event.preventDefault();
  event.target.nextElementSibling.firstChild?.click();
});
