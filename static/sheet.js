// The match sheet: draws the site's board, keeps it fresh, and turns taps into queued entries.
"use strict";

const POLL_MS = 800;

class MatchSheet {
  constructor(root, board) {
    this.addresses = root.dataset;
    this.drawn = new Map();
    this.queue = new Queue(`sheet-${board.sheet}-${root.dataset.user}`, root.dataset.record, (answer, entry) => this.heard(answer, entry));
    this.asking = new Asking(this);
    this.heard({ board });
    this.poll();
  }

  // Entries that are not yet sent move the match on too.
  get phase() {
    const opened = this.queue.waiting.map((item) => this.board.actions[item.entry.action]?.opens);
    return (this.board.phase !== "closed" && opened.findLast(Boolean)) || this.board.phase;
  }

  // [id, text] of all that can be undone, sent or not, oldest first.
  get undoable() {
    const all = new Map(this.board.undoable);
    for (const { entry, label } of this.queue.waiting) {
      if (entry.action === "undo") all.delete(entry.target);
      else all.set(entry.id, label);
    }
    return [...all];
  }

  describe(entry) {
    const name = this.board.figures.find((figure) => figure.key === entry.actor)?.name ?? this.board.teams[entry.side];
    return this.board.actions[entry.action].label + (name ? `: ${name}` : "");
  }

  enter(entry, label) {
    this.queue.add(entry, label, this.board.version);
    this.resume();
  }

  resume() {
    this.drawQueue();
    this.queue.send();
  }

  undo([id, text]) {
    // One that was ever sent may have arrived, so only the site can undo it.
    if (!this.queue.waiting.some((item) => item.entry.id === id && !item.tried)) {
      return this.enter({ action: "undo", target: id }, `Undo: ${text}`);
    }
    this.queue.drop(id);
    this.resume();
  }

  async poll() {
    if (this.queue.waiting.length) await this.queue.send();
    else if (!document.hidden) {
      const answer = await askSite(`${this.addresses.changes}?stamp=${this.board.stamp}`);
      this.heard(answer.refusal ? { trouble: "This sheet was thrown away" } : answer);
    }
    setTimeout(() => this.poll(), POLL_MS);
  }

  heard({ board, trouble }, sent) {
    this.trouble = trouble;
    if (board && this.board && board.sheet !== this.board.sheet) return location.reload();
    // Answers can overtake one another.
    if (board && !(board.version < this.board?.version)) {
      this.board = board;
      this.drawBoard();
    }
    this.drawQueue();
    // A roll or a casualty of one's own leads on to something, which a phone may have below its edge.
    if (board && sent?.facts) document.querySelector("#tasks li")?.scrollIntoView({ block: "nearest" });
  }

  drawBoard() {
    const focused = document.activeElement;
    const parts = make("template", { innerHTML: this.board.html }).content.children;
    for (const part of parts) {
      const old = document.getElementById(part.id);
      if (this.drawn.get(part.id) === part.innerHTML) continue;
      this.drawn.set(part.id, part.innerHTML);
      for (const details of part.querySelectorAll("details")) {
        details.open = document.getElementById(details.id)?.open ?? details.open;
      }
      const hadFocus = old.contains(focused);
      old.replaceChildren(...part.childNodes);
      if (hadFocus) old.querySelector("button, summary")?.focus({ preventScroll: true });
    }
  }

  drawQueue() {
    const { items, waiting } = this.queue;
    const { phase } = this;
    for (const element of document.querySelectorAll("[data-phases]")) {
      element.hidden = !element.dataset.phases.split(" ").includes(phase);
    }
    document.querySelector("[data-menu]")?.toggleAttribute("hidden", !this.asking.offered.length);
    const queued = new Set(waiting.map(gist));
    for (const tapped of document.querySelectorAll("[data-task]")) {
      tapped.disabled = queued.has(gist(JSON.parse(tapped.dataset.task)));
    }
    document.querySelector("[data-undo]")?.toggleAttribute("disabled", !this.undoable.length);
    document.querySelector("[form=to-report]")?.toggleAttribute("disabled", items.length > 0);

    const refused = items.length - waiting.length;
    const status = [this.trouble, waiting.length && `${waiting.length} not sent`, refused && `${refused} not recorded`].filter(Boolean).join(", ");
    const badge = document.getElementById("connection");
    badge.className = `badge ${this.trouble ? "bad" : status ? "warn" : "good"}`;
    if (badge.textContent !== (status || "All sent")) badge.textContent = status || "All sent";

    const listed = JSON.stringify(items.map((item) => [item.entry.id, item.refusal]));
    if (this.drawn.get("unsent") === listed) return;
    this.drawn.set("unsent", listed);
    document.getElementById("unsent").replaceChildren(
      ...items.filter((item) => item.refusal).map((item) => this.refused(item)),
      ...(waiting.length ? [make(
        "div",
        { className: "notice warn" },
        make("strong", {}, "Not yet sent, and safe on this phone"),
        ...waiting.map((item) => make("small", {}, item.label)),
      )] : []),
    );
  }

  refused({ entry, label, refusal, doubled }) {
    const act = (text, what) => button(text, () => {
      what();
      this.resume();
    }, "small");
    const again = () => this.queue.change(entry.id, { refusal: "", ...(doubled ? { seen: null } : { made: Date.now() }) });
    const editable = !doubled && (entry.dice || Object.keys(entry.facts ?? {}).length > 0);
    return make(
      "div",
      { className: "notice bad", role: "alert" },
      make("strong", {}, `Not recorded: ${label}`),
      make("small", {}, refusal),
      make(
        "div",
        { className: "row" },
        act(doubled ? "Record it as well" : "Try again", again),
        editable && act("Change it", () => this.asking.ask({ entry, label, seated: true, replaces: entry.id })),
        act("Discard", () => this.queue.drop(entry.id)),
      ),
    );
  }

  run(task) {
    if (task.now) this.enter(task.entry, task.label);
    else this.asking.ask(task);
  }
}

{
  const sheet = new MatchSheet(document.getElementById("sheet"), JSON.parse(document.getElementById("first-board").textContent));
  on("click", "#sheet [data-action]", ({ dataset }) => sheet.run({ entry: { action: dataset.action, side: dataset.side } }));
  on("click", "#sheet [data-task]", ({ dataset }) => sheet.run(JSON.parse(dataset.task)));
  on("click", "#sheet [data-menu]", () => sheet.asking.menu());
  on("click", "#sheet [data-undo]", () => sheet.undo(sheet.undoable.at(-1)));
  on("click", "#sheet [data-strike]", ({ dataset }) => {
    const entry = sheet.undoable.find(([id]) => id === dataset.strike);
    if (entry) sheet.undo(entry);
  });
  on("click", "#sheet [data-roll-all]", () => {
    const firsts = document.querySelectorAll("[data-due] [data-task]:first-child:enabled");
    const tasks = Array.from(firsts, ({ dataset }) => JSON.parse(dataset.task));
    // A player who is offered two ways to make one roll takes the first.
    const first = ({ entry }) => tasks.find((other) => other.entry.action === entry.action && other.entry.actor === entry.actor);
    for (const task of tasks) if (task.entry.roll && (!task.entry.actor || first(task) === task)) sheet.run(task);
  });
  addEventListener("online", () => sheet.resume());
}
