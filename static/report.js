// One tap adds a score, and the scoreboard follows at once, with or without a connection.
"use strict";

on("click", "[data-add]", (button) => {
  const input = button.form.elements[button.dataset.add];
  input.value = Math.min(Number(input.max), (Number(input.value) || 0) + 1);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("input", "[data-side]", (side) => {
  for (const button of side.querySelectorAll("[data-add]")) {
    button.lastChild.textContent = Number(button.form.elements[button.dataset.add].value) || "";
  }
  const ticker = document.getElementById("ticker");
  let text = ticker.dataset.pattern, total = 0;
  for (const part of ticker.querySelectorAll("data")) {
    const inputs = [...side.querySelectorAll(`input[name$="-${part.value}"]`)];
    const count = inputs.reduce((sum, input) => sum + (Number(input.value) || 0), 0);
    total += count * part.dataset.points;
    text = text.replace(part.dataset.mark, count);
  }
  document.getElementById(`score-${side.dataset.side}`).textContent = text.replace("{total}", total);
});
