// Small conveniences for every page. Listeners sit on the document, so they serve swapped-in parts too.
"use strict";

function on(type, selector, handle, options) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  }, options);
}

function showProblem(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
  document.getElementById("messages").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}

on("click", ".stepper [data-step]", (button, event) => {
  event.preventDefault();
  const input = button.closest(".stepper").querySelector("input");
  if (input.disabled || input.readOnly) return;
  const least = input.min === "" ? -Infinity : Number(input.min);
  const most = input.max === "" ? Infinity : Number(input.max);
  const before = Number(input.value) || 0;
  const stepped = before + Number(button.dataset.step) * (Number(input.step) || 1);
  const after = Math.min(most, Math.max(least, stepped));
  if (after === before) return;
  input.value = after;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

// data-copy holds the text itself, or "#id" of the element that shows it.
on("click", "[data-copy]", async (button, event) => {
  event.preventDefault();
  const source = button.dataset.copy.startsWith("#") && document.querySelector(button.dataset.copy);
  const text = source ? source.value ?? source.textContent.trim() : button.dataset.copy;
  // Browsers offer the clipboard only over HTTPS or on this machine.
  if (!navigator.clipboard) return void prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

// Caught on the way down, so that a "no" also stops htmx.
on("submit", "form", (form, event) => {
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

on("change", "[data-submit-on-change]", (element, event) => event.target.form?.requestSubmit());

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

document.addEventListener("htmx:config:request", (event) => {
  const token = document.querySelector("[name=csrfmiddlewaretoken]");
  if (token) event.detail.ctx.request.headers["X-CSRFToken"] = token.value;
});
document.addEventListener("htmx:error", (event) => {
  // A failed fetch is a TypeError; a request that a newer one replaced is not.
  if (event.detail.error instanceof TypeError) {
    showProblem("The site did not answer. What you typed is still here: check your connection and try again.");
  }
});
document.addEventListener("htmx:after:swap", () => {
  document.querySelector("#messages [role=alert]")?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("htmx:before:request", () => {
  document.querySelector("#messages [role=alert]")?.remove();
});

for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const tabs = tab.closest(".tabs");
  tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
}
document.querySelector("[aria-invalid=true]")?.focus();
