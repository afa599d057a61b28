// A form[data-live] goes to the server after each change, and is redrawn in place from the answer.
// Its buttons with data-live do the same. Whatever is typed while an answer is on its way stays.
// With data-drafts, the server keeps what it is sent. With data-keep (whose form it is), this
// device keeps what the server does not, and offers it back in #unsent.
"use strict";

for (const form of document.querySelectorAll("form[data-live]")) {
  const drafts = "drafts" in form.dataset;
  const shelf = form.dataset.keep && `unsent ${form.dataset.keep} ${location.pathname}${location.search}`;
  const since = new Map(); // by name, what has been typed since the last request left
  let unsent = false, leaving = false, timer, sending = Promise.resolve();

  const ticks = (input) => input.type === "checkbox" || input.type === "radio";

  function typed() {
    const body = new URLSearchParams(new FormData(form));
    body.delete("csrfmiddlewaretoken");
    return body;
  }

  function signed(body) {
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    return body;
  }

  function say(text, bad = false) {
    const status = form.querySelector("[data-status]");
    status.textContent = text;
    status.classList.toggle("error", bad);
  }

  const keep = () => shelf && localStorage.setItem(shelf, typed());
  const forget = () => shelf && localStorage.removeItem(shelf);

  // Gives the form as the server now draws it, or nothing if it was not taken.
  async function post(body) {
    let page;
    try {
      const reply = await fetch(location.href, { method: "POST", body: signed(body), signal: AbortSignal.timeout(20000) });
      if (reply.status >= 500) throw new Error(reply.statusText);
      page = new DOMParser().parseFromString(await reply.text(), "text/html");
    } catch {
      say("The site is not answering. Nothing is lost: trying again…", true);
      return void later(4000);
    }
    const fresh = page.getElementById(form.id);
    if (fresh) return fresh;
    const why = page.querySelector("#messages .notice") ?? page.querySelector("main h1") ?? page.body;
    say(`Not saved. The site says: “${why.textContent.trim().slice(0, 200)}” Reload this page.`, true);
  }

  async function redraw(fresh) {
    for (const open of form.querySelectorAll("details[id][open]")) {
      fresh.ownerDocument.getElementById(open.id)?.setAttribute("open", "");
    }
    await htmx.swap({ sourceElement: form, target: form, text: fresh.innerHTML, swap: "innerMorph" });
    const retyped = [];
    for (const input of form.elements) {
      if (since.has(input.name)) {
        input[ticks(input) ? "checked" : "value"] = since.get(input.name);
        retyped.push(input);
      } else if (input.options) input.selectedIndex = Math.max(0, [...input.options].findIndex((o) => o.defaultSelected));
      else if (ticks(input)) input.checked = input.defaultChecked;
      else if (input.tagName === "INPUT" && input.value !== input.defaultValue) input.value = input.defaultValue;
    }
    for (const input of retyped) input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function send(button, body = typed()) {
    if (button?.name) body.set(button.name, button.value);
    since.clear();
    const fresh = await post(body);
    if (!fresh) return false;
    // What a button did must show. Any other answer gives way to the one that is about to follow.
    if (button || !(since.size || leaving)) await redraw(fresh);
    unsent = since.size > 0;
    if (drafts && !unsent) forget();
    else keep();
    return true;
  }

  // One at a time, so that drafts are stored in the order of typing.
  function queue(step) {
    clearTimeout(timer);
    sending = sending.then(step).catch(reportError);
  }

  function later(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => queue(() => send()), delay);
  }

  // A page that failed to load would take the form with it, so the last changes go first.
  async function leave({ name, value }) {
    if ((unsent || !navigator.onLine) && !(await send())) return void (leaving = false);
    clearTimeout(timer);
    forget();
    const pressed = Object.assign(document.createElement("input"), { type: "hidden", name, value });
    form.append(pressed);
    form.submit();
    pressed.remove();
    setTimeout(() => (leaving = false), 3000); // a double tap counts once
  }

  form.addEventListener("input", ({ target, inputType }) => {
    since.set(target.name, ticks(target) ? target.checked : target.value);
    unsent = true;
    keep();
    if (drafts && !form.querySelector("[data-status].error")) say("Saving…");
    // An emptied count is about to be typed again, and is not yet a nought.
    if (target.type === "number" && !target.value) clearTimeout(timer);
    else later(inputType ? 700 : 200);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { name, value, dataset } = event.submitter;
    if ("live" in dataset) return queue(() => send({ name, value }));
    // A half-typed date or number would go as an empty one.
    const unfinished = [...form.elements].find((input) => input.validity.badInput);
    if (unfinished) return void unfinished.reportValidity();
    if (!leaving) queue(() => leave({ name, value }));
    leaving = true;
  });
  addEventListener("pageshow", () => (leaving = false));
  // A phone may close the page as soon as it is out of sight.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && drafts && unsent) navigator.sendBeacon(location.href, signed(typed()));
  });

  const kept = new URLSearchParams((shelf && localStorage.getItem(shelf)) || ""), now = typed();
  const unticked = [...form.querySelectorAll("input:checked")].some((box) => !kept.has(box.name));
  if (kept.size && (unticked || [...kept].some(([name, value]) => (now.get(name) ?? "") !== value))) {
    const offer = document.getElementById("unsent");
    const [restore, drop] = offer.querySelectorAll("button");
    offer.hidden = false;
    restore.addEventListener("click", () => queue(async () => (offer.hidden = await send({}, kept))));
    drop.addEventListener("click", () => {
      offer.hidden = true;
      forget();
    });
  }
}
