// Entries wait here, in the browser's storage, until the site has them. Each has an id of its own,
// so one that is sent again after a lost answer counts once.
"use strict";

// crypto.randomUUID is missing over plain HTTP, as on a club's own network.
function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (n) => n.toString(16).padStart(2, "0")).join("");
}

// Gives the site's JSON, {} if nothing has changed, or {trouble} if there was no proper answer.
async function askSite(address, body) {
  const options = { signal: AbortSignal.timeout(8000) };
  if (body) {
    const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
    Object.assign(options, { method: "POST", body: JSON.stringify(body), headers: { "X-CSRFToken": token } });
  }
  try {
    const response = await fetch(address, options);
    if (response.status === 204) return {};
    if (response.headers.get("Content-Type") === "application/json") return await response.json();
    return { trouble: response.status === 403 ? "Reload the page" : "The site is not answering" };
  } catch {
    return { trouble: "No connection" };
  }
}

function gist({ entry }) {
  return JSON.stringify([entry.action, entry.side, entry.actor, entry.facts]);
}

class Queue {
  constructor(name, address, heard) {
    Object.assign(this, { name, address, heard, sending: false });
    this.phone = localStorage.phone ??= newId();
  }

  // Read afresh each time, since another tab may share it.
  get items() {
    return JSON.parse(localStorage.getItem(this.name) ?? "[]");
  }

  set items(items) {
    if (items.length) localStorage.setItem(this.name, JSON.stringify(items));
    else localStorage.removeItem(this.name);
  }

  get waiting() {
    return this.items.filter((item) => !item.refusal);
  }

  // Making a refused entry afresh takes its place, so that it cannot be tried again as well.
  add(entry, label, seen) {
    const others = this.items.filter((item) => !(item.refusal && !item.doubled && gist(item) === gist({ entry })));
    this.items = [...others, { entry: { ...entry, id: newId() }, label, seen, made: Date.now() }];
  }

  change(id, changes) {
    this.items = this.items.map((item) => (item.entry.id === id ? { ...item, ...changes } : item));
  }

  drop(id) {
    this.items = this.items.filter((item) => item.entry.id !== id);
  }

  // One at a time and in order, until the queue is empty or the site cannot be reached.
  async send() {
    if (this.sending) return;
    this.sending = true;
    try {
      for (let item; (item = this.waiting[0]); ) {
        const { entry, seen, made } = item;
        this.change(entry.id, { tried: true });
        const answer = await askSite(this.address, { entry, seen, phone: this.phone, waited_ms: Date.now() - made });
        const undo = this.waiting.find((other) => other.entry.action === "undo" && other.entry.target === entry.id);
        if (answer.board) this.drop(entry.id);
        else if (answer.refusal && undo) [entry.id, undo.entry.id].forEach((id) => this.drop(id));
        else if (answer.refusal) this.change(entry.id, answer);
        this.heard(answer, entry);
        if (!answer.board && !answer.refusal) break;
      }
    } finally {
      this.sending = false;
    }
  }
}
