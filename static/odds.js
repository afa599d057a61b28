// Picking a stock player fills in his figures, which can then be changed by hand.
"use strict";

on("change", "[data-fills]", (list) => {
  const facts = JSON.parse(list.selectedOptions[0].dataset.facts ?? "{}");
  for (const [name, value] of Object.entries(facts)) {
    const input = list.form.elements[name];
    if (input?.type === "checkbox") input.checked = value;
    else if (input) input.value = value;
  }
}, { capture: true });
