// A form[data-live] goes to the server after each change, and is redrawn in place from the answer.
// Its buttons with data-live do the same. An answer is dropped if anything was typed meanwhile.
"use strict";

for (const form of document.querySelectorAll("form[data-live]")) {
  let edits = 0, timer, sending = Promise.resolve(), leaving = false;

  const state = (text) => form.querySelector("[data-saved]")?.replaceChildren(text);

  async function send(button) {
    if (leaving) return;
    const mine = edits, body = new FormData(form);
    if (button?.name) body.set(button.name, button.value);
    let page;
    try {
      const reply = await fetch(location.href, { method: "POST", body: new URLSearchParams(body) });
      page = new DOMParser().parseFromString(await reply.text(), "text/html");
    } catch {
      state("Not saved: no connection. Trying again…");
      if (button) showProblem("The site did not answer. What you typed is still here: try again.");
      return later(4000);
    }
    const fresh = page.getElementById(form.id);
    if (!fresh) {
      state("Not saved");
      return showProblem(page.querySelector("main").innerText.replace(/\s+/g, " ").slice(0, 300));
    }
    // What a button did must show, so for one only the field being typed in is spared.
    const overtaken = mine !== edits;
    if (leaving || (overtaken && !button)) return;
    const typing = overtaken && document.activeElement.name && [document.activeElement, document.activeElement.value];
    for (const open of form.querySelectorAll("details[id][open]")) page.getElementById(open.id)?.setAttribute("open", "");
    await htmx.swap({ sourceElement: form, target: form, text: fresh.innerHTML, swap: "innerMorph" });
    for (const input of form.elements) {
      if (input.options) input.selectedIndex = Math.max(0, [...input.options].findIndex((o) => o.defaultSelected));
      else if (input.type === "checkbox" || input.type === "radio") input.checked = input.defaultChecked;
      else if (input.tagName === "INPUT" && input.value !== input.defaultValue) input.value = input.defaultValue;
    }
    if (typing) typing[0].value = typing[1];
  }

  // One at a time, so that drafts are stored in the order of typing.
  function queue(button) {
    clearTimeout(timer);
    sending = sending.then(() => send(button));
  }

  function later(delay) {
    clearTimeout(timer);
    timer = setTimeout(queue, delay);
  }

  form.addEventListener("input", (event) => {
    edits += 1;
    state("Saving…");
    later(event.target.matches("select, [type=number], [type=checkbox]") ? 200 : 700);
  });
  form.addEventListener("submit", (event) => {
    if (event.submitter?.dataset.live === undefined) return void (leaving = true);
    event.preventDefault();
    queue({ name: event.submitter.name, value: event.submitter.value });
  });
  addEventListener("pageshow", () => (leaving = false));
  // A phone may close the page as soon as it is out of sight.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && edits && !leaving && form.querySelector("[data-saved]")) {
      navigator.sendBeacon(location.href, new URLSearchParams(new FormData(form)));
    }
  });
}
