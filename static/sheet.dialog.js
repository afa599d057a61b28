// Asks for whatever an entry still lacks: its side, its players, its facts and its dice.
// It needs no connection, except to show odds and working.
"use strict";

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function button(text, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, text);
}

// The same boxes as on the odds page.
function fieldBox(field, given) {
  const id = `fact-${field.name}`;
  const value = given ?? field.default;
  const input = make(field.kind === "choice" ? "select" : "input", { id, name: field.name });
  const box = make("div", { className: `field ${field.kind}` });
  let control = input;
  if (field.kind === "choice") input.append(...field.choices.map(([key, text]) => new Option(text, key)));
  if (field.kind === "text") input.maxLength = field.most;
  if (field.kind === "number") {
    Object.assign(input, { type: "number", min: field.least, max: field.most });
    const [less, more] = [["−", -1], ["+", 1]].map(([text, step]) => {
      const stepper = make("button", { type: "button", tabIndex: -1, ariaLabel: step < 0 ? "One less" : "One more" }, text);
      stepper.dataset.step = step;
      return stepper;
    });
    control = make("span", { className: "stepper" }, less, input, more);
  }
  if (field.kind === "switch") {
    Object.assign(input, { type: "checkbox", checked: /^(on|true|yes|1)$/i.test(value) });
    box.append(make("label", {}, input, field.label));
  } else {
    input.value = value;
    box.append(make("label", { htmlFor: id }, field.label), control);
  }
  if (field.help) box.append(make("p", { className: "hint" }, field.help));
  return box;
}

class Asking {
  constructor(sheet) {
    this.sheet = sheet;
    this.dialog = document.getElementById("asking");
    this.previews = 0;
    on("click", "#asking [data-close]", () => this.dialog.close());
  }

  show(title, ...parts) {
    document.getElementById("asking-title").textContent = title;
    document.getElementById("asking-body").replaceChildren(...parts.filter(Boolean));
    if (!this.dialog.open) this.dialog.showModal();
    this.dialog.scrollTop = 0;
    this.dialog.querySelector("[data-close]").focus();
  }

  get offered() {
    return Object.values(this.sheet.board.actions).filter(
      (action) => !["", "quick", "clock"].includes(action.group) && action.phases.includes(this.sheet.phase),
    );
  }

  menu() {
    const { offered } = this;
    const groups = [...new Set(offered.map((action) => action.group))];
    this.show("Which event?", ...groups.flatMap((group) => [
      make("h3", {}, group),
      make("div", { className: "picks" }, ...offered.filter((action) => action.group === group).map(
        (action) => button(action.label, () => this.ask({ entry: { action: action.key } })),
      )),
    ]));
  }

  // A task is {entry, label}. `seated` says that its players are settled, and `replaces` names the
  // refused entry that it puts right. The report's own rolls come with `sides` and a `hint`.
  ask(task, filled = []) {
    const { entry } = task;
    const action = this.sheet.board.actions[entry.action];
    const next = (changes, seat) => this.ask({ ...task, entry: { ...entry, ...changes } }, [...filled, seat]);
    const open = (seat) => action?.[seat] && !entry[seat] && !filled.includes(seat) && !task.seated;
    if (open("actor")) return this.seat(action, "actor", entry.side ? [entry.side] : ["home", "away"], entry, next);
    if (open("opponent")) {
      const other = entry.side === "home" ? "away" : "home";
      const sides = { own: [entry.side], other: [other], any: [other, entry.side] }[action.opponent.whose];
      return this.seat(action, "opponent", entry.side ? sides : ["home", "away"], entry, next);
    }
    if (action?.sided && !entry.side) {
      const teams = Object.entries(this.sheet.board.teams);
      const picks = teams.map(([side, name]) => button(name, () => next({ side })));
      return this.show(`${action.label}: which side?`, make("div", { className: "picks" }, ...picks));
    }
    task = { ...task, label: task.label ?? this.sheet.describe(entry) };
    if (action && !action.rolls && !action.fields.length) return this.finish(task, entry);
    return this.form(task, action?.fields ?? [], action?.rolls ?? true);
  }

  seat(action, name, sides, entry, next) {
    const seat = action[name];
    const { board } = this.sheet;
    const choose = (key, side) => next(name === "actor" ? { actor: key, side } : { opponent: key }, name);
    this.show(seat.label, ...sides.flatMap((side) => {
      const able = board.figures.filter((f) => f.side === side && seat.places.includes(f.place) && f.key !== entry.actor);
      const picks = able.map((figure) => make(
        "button",
        { type: "button", className: "figure", onclick: () => choose(figure.key, side) },
        make("b", {}, String(figure.number)), " ", make("span", {}, figure.name, " ", make("small", {}, figure.note)),
      ));
      if (seat.nobody) picks.unshift(button(seat.nobody, () => choose("", side)));
      return [
        make("h3", {}, `${action.label}: ${board.teams[side]}`),
        picks.length ? make("div", { className: "picks" }, ...picks) : make("p", { className: "muted" }, "Nobody can."),
      ];
    }));
  }

  form(task, fields, rolls) {
    const { words, figures } = this.sheet.board;
    const seated = [task.entry.actor, task.entry.opponent].flatMap((key) => figures.filter((figure) => figure.key === key));
    const given = task.entry.facts ?? {};
    const dice = make("input", { id: "typed-dice", autocomplete: "off", maxLength: 400, value: task.entry.dice ?? "" });
    const keypad = make("div", { className: "keypad" });
    const working = make("div", { className: "working" });
    const verdict = make("p", { className: "notice", role: "status" }, task.hint);
    const odds = make("div");
    const record = make("button", { className: rolls ? "" : "primary" }, "Record");
    const rubOut = button("", () => {
      dice.value = dice.value.replace(/[\s,]*[^\s,]*[\s,]*$/, "");
      update();
    }, "quiet rub-out");
    const roll = button(`${words.roll} for me`, () => this.finish(task, { ...read(), roll: true }), "primary");

    // A fact left at its default is not sent, so that the player's own figure stands.
    const read = () => {
      const facts = { ...given };
      for (const field of fields) {
        const input = form.elements[field.name];
        const value = String(field.kind === "switch" ? input.checked : input.value);
        if (field.name in given || value !== String(field.default)) facts[field.name] = value;
      }
      return { ...task.entry, facts, dice: dice.value, roll: false };
    };
    const press = (face) => {
      dice.value = `${dice.value} ${face}`.trim();
      update();
    };
    // Keys that stay the same are left alone, or a finger already on one would miss.
    const keys = (faces) => {
      if (keypad.textContent !== faces.join("")) keypad.replaceChildren(...faces.map((face) => button(face, () => press(face))));
    };
    const update = async () => {
      record.disabled = rolls && !dice.value.trim();
      roll.disabled = Boolean(task.sides && dice.value.trim());
      // The box of typed dice may be under the keypad.
      const last = dice.value.match(/[^\s,]+(?=[\s,]*$)/)?.[0].slice(0, 3);
      Object.assign(rubOut, { hidden: !last, textContent: `× ${last}`, ariaLabel: "Rub out the last one" });
      if (task.sides) return;
      const mine = ++this.previews;
      const answer = await askSite(this.sheet.addresses.preview, { entry: read() });
      if (mine !== this.previews) return;
      const { result } = answer;
      working.replaceChildren(...(result?.working ?? []).map((sentence) => make("small", {}, sentence)));
      verdict.textContent = answer.refusal ?? result?.needed?.sentence ?? result?.text ?? `${answer.trouble}, so no odds. The entry will wait its turn.`;
      verdict.className = `notice ${answer.refusal ? "bad" : answer.trouble ? "warn" : result.needed ? "" : "good"}`;
      odds.innerHTML = answer.odds ?? "";
      if (answer.trouble) return;
      keys(result?.needed?.faces ?? []);
      record.disabled = !result || Boolean(result.needed);
      roll.disabled = !result?.needed;
    };
    const form = make(
      "form",
      { noValidate: true, oninput: update },
      ...seated.map((figure) => make("p", { className: "profile" }, make("b", {}, figure.name), ` ${figure.profile}`)),
      make("div", { className: "boxes" }, ...fields.map((field) => fieldBox(field, given[field.name]))),
      odds,
      rolls && make("div", { className: "field" }, make("label", { htmlFor: dice.id }, `Your own ${words.dice}, in order`), dice),
      make("div", { className: "actions sticky" }, working, verdict, rolls && keypad, rolls && roll, record, rubOut),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.finish(task, read());
    };
    if (task.sides) keys(Array.from({ length: task.sides }, (_, index) => String(index + 1)));
    this.show(task.label, form);
    update();
  }

  finish(task, entry) {
    this.dialog.close();
    if (task.replaces) this.sheet.queue.drop(task.replaces);
    this.sheet.enter(entry, task.label);
  }
}
