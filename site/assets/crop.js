// Shows what the portrait would hold as its slider moves.
const { elements: { crop } } = document.querySelector("form.crop");
const picture = document.querySelector("form.crop img");

function follow() {
  picture.style.objectPosition = `${crop.value}% ${crop.value}%`;
}

crop.addEventListener("input", follow);
follow();
