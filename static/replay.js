// Plays a stored replay. It knows no rules: the replay holds its own oval, players and phrases.
"use strict";

(async () => {
  const viewer = document.querySelector("[data-replay]");
  const part = (name) => viewer.querySelector(`[data-part=${name}]`);
  const playButton = viewer.querySelector("[data-act=play]");
  const STEP_MS = 90, PAUSE_MS = 160, WORD_MS = 70, SCORE_MS = 1800, LINES_SHOWN = 30;

  let replay;
  try {
    replay = await (await fetch(viewer.dataset.replay)).json();
  } catch {
    return showProblem("The replay did not load. Check your connection and reload the page.");
  }
  const { oval, players, frames } = replay;

  // The oval lies on its side, so a row is an x and a column is a y.
  const place = (square) => [Math.floor(square / oval.stride), square % oval.stride];
  const at = (square) => `translate(${place(square).map((n) => `${n + 0.5}px`)})`;

  function draw(parent, tag, attributes, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return parent.appendChild(element);
  }

  function make(tag, text, ...children) {
    const element = Object.assign(document.createElement(tag), { textContent: text });
    element.append(...children);
    return element;
  }

  function drawOval(svg) {
    svg.setAttribute("viewBox", `0 0 ${oval.length + 2} ${oval.width + 2}`);
    const fill = (kind, spots) =>
      draw(svg, "path", { class: kind, d: spots.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") });
    fill("turf", oval.row_widths.flatMap((wide, row) =>
      Array.from({ length: wide }, (_, n) => [row + 1, (oval.width - wide) / 2 + n + 1])));
    fill("behinds", oval.scoring.flat().map(place));
    fill("goal", oval.goals.flat().map(place));
    for (const [x, way] of [[1, -1], [oval.length + 1, 1]]) {
      for (const n of [-3, -1, 1, 3]) {
        draw(svg, "path", { class: "post", d: `M${x} ${oval.width / 2 + 1 + n}h${way * (n * n > 1 ? 0.45 : 0.85)}` });
      }
    }
    for (const squares of [oval.centre_square, oval.circle, ...oval.goal_squares]) {
      const [x, y] = place(Math.min(...squares)), [right, bottom] = place(Math.max(...squares));
      const rx = squares === oval.circle ? 1 : 0;
      draw(svg, "rect", { class: "line", x, y, width: right - x + 1, height: bottom - y + 1, rx });
    }
  }

  function drawPlayer(svg, player) {
    const piece = draw(svg, "g", {}), half = player.big_guy ? 0.52 : 0.42;
    draw(piece, "title", {}, `${player.number} ${player.name}, ${replay.teams[player.side]}`);
    const rx = player.side ? 0.12 : half;
    draw(piece, "rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx });
    draw(piece, "text", { y: 0.18 }, player.number);
    return piece;
  }

  drawOval(part("oval"));
  const pieces = players.map((player) => drawPlayer(part("oval"), player));
  const ball = draw(part("oval"), "g", {});
  draw(ball, "ellipse", { rx: 0.32, ry: 0.2, transform: "translate(.3 .3) rotate(-35)" });

  // A frame has only what changed, so the whole state after each is built once, for seeking.
  const start = {
    clock: [1, 0, null], attacks: 0, score: [0, 0, 0, 0], ball: oval.nowhere, carrier: null,
    spots: players.map(() => [replay.states.indexOf("reserve"), oval.nowhere]),
  };
  const states = [];
  for (const { moves = [], flight, say, ...changed } of frames) {
    const before = states.at(-1) ?? start, spots = [...before.spots];
    for (const [player, state, ...path] of moves) spots[player] = [state, path.at(-1)];
    states.push({ ...before, ...changed, spots });
  }
  const last = frames.length - 1;

  // A player gets his side's token, full name and number once in a line, and his last name after.
  const said = frames.map(({ say = [] }) => {
    const named = new Set();
    const word = (filler) => {
      if (typeof filler !== "number") return filler;
      const { name, number, side } = players[filler], again = named.has(filler);
      named.add(filler);
      return again ? name.split(" ").at(-1) : [{ side }, `${name} (${number})`];
    };
    return say.flatMap(([phrase, ...fillers]) =>
      `${replay.phrases[phrase]} `.split(/\{(\d)\}/).flatMap((text, n) => (n % 2 ? word(fillers[text]) : text)));
  });
  if (viewer.dataset.ending) said[last].push(`${viewer.dataset.ending}.`);
  const written = (line) => line.map((bit) =>
    (typeof bit === "string" ? bit : Object.assign(make("span", ""), { className: `token side${bit.side}` })));
  const points = ({ score }, side) => 6 * score[2 * side] + score[2 * side + 1];
  const scoreText = (state, side) => `${state.score[2 * side]}.${state.score[2 * side + 1]} (${points(state, side)})`;
  const scores = states.flatMap((state, index) => {
    const changed = state.score.findIndex((count, n) => count !== (states[index - 1] ?? start).score[n]);
    return changed < 0 ? [] : [{ index, side: changed >> 1, kind: changed % 2 ? "Behind" : "Goal" }];
  });

  let now = 0, timer = null;

  function show(index) {
    now = Math.max(0, Math.min(last, index));
    const state = states[now], [quarter, turn, moving] = state.clock;
    for (const animation of part("oval").getAnimations({ subtree: true })) animation.cancel();
    state.spots.forEach(([condition, square], n) => {
      const looks = square === oval.nowhere ? "off" : replay.states[condition];
      pieces[n].setAttribute("class", `piece side${players[n].side} ${looks}${state.carrier === n ? " carrier" : ""}`);
      pieces[n].style.transform = at(square);
    });
    ball.setAttribute("class", state.ball === oval.nowhere ? "off" : "ball");
    ball.style.transform = at(state.ball);
    for (const side of [0, 1]) {
      part(`score${side}`).textContent = scoreText(state, side);
      const way = (state.attacks + side) % 2 ? "Kicking right →" : "← Kicking left";
      part(`way${side}`).textContent = way;
      part(`name${side}`).classList.toggle("moving", moving === side);
      const out = state.spots.filter(([, square], n) => players[n].side === side && square === oval.nowhere);
      const tally = replay.states.map((name, n) => [name, out.filter(([condition]) => condition === n).length]);
      part(`bench${side}`).textContent =
        tally.filter(([, count]) => count).map(([name, count]) => `${count} ${name === "reserve" ? "in reserve" : name.replace("_", " ")}`).join(", ") || "nobody";
    }
    part("clock").textContent = now === last ? "Full time" : `Quarter ${quarter}${turn ? `\nTurn ${turn}` : ""}`;
    part("seek").value = now;
    const lines = said.slice(0, now + 1).filter((line) => line.length).slice(-LINES_SHOWN).reverse();
    part("commentary").replaceChildren(...lines.map((line) => make("li", "", ...written(line))));
    part("caption").replaceChildren(...written(lines[0] ?? []));
    part("caption").classList.toggle("scored", scores.some((score) => score.index === now));
    part("caption").scrollTop = part("caption").scrollHeight;  // a long play ends in what matters
    part("shootout")?.toggleAttribute("hidden", now < last);
  }

  // Moves on a frame along the paths that were taken, and says how long to stay on it.
  function advance() {
    if (now === last) return 0;
    const before = states[now], speed = Number(part("speed").value);
    show(now + 1);
    const frame = frames[now], after = states[now];
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const slide = (element, squares) => {
      const path = squares.filter((square) => square !== oval.nowhere);
      const duration = (STEP_MS * Math.max(path.length, 3)) / speed;
      if (path.length > 1 && !still) element.animate(path.map((square) => ({ transform: at(square) })), duration);
      return duration;
    };
    const moves = frame.moves ?? [];
    const carried = (holder) => moves.find(([player]) => player === holder)?.slice(2) ?? [];
    const times = moves.map(([player, , ...path]) => slide(pieces[player], [before.spots[player][1], ...path]));
    if (frame.flight || "ball" in frame) {
      const path = [before.ball, ...carried(before.carrier), ...(frame.flight ?? []), after.ball];
      times.push(slide(ball, path.filter((square, n) => square !== path[n - 1])));
    }
    return Math.max(0, ...times) + (frame.score ? SCORE_MS : PAUSE_MS + WORD_MS * said[now].join("").split(" ").length) / speed;
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    playButton.textContent = "Play";
    part("commentary").ariaLive = "polite";
  }

  function play() {
    if (now === last) show(0);
    playButton.textContent = "Pause";
    part("commentary").ariaLive = "off";
    const tick = () => (now === last ? pause() : (timer = setTimeout(tick, advance())));
    tick();
  }

  function jump(index) {
    pause();
    show(index - 1);
    if (index > 0) advance();
  }

  const acts = {
    play: () => (timer === null ? play() : pause()),
    back: () => (pause(), show(now - 1)),
    step: () => (pause(), advance()),
    previous: () => jump(scores.findLast(({ index }) => index < now)?.index ?? 0),
    next: () => jump(scores.find(({ index }) => index > now)?.index ?? last),
  };
  viewer.addEventListener("click", ({ target }) => acts[target.closest("[data-act]")?.dataset.act]?.());
  part("seek").max = last;
  part("seek").addEventListener("input", ({ target }) => (pause(), show(Number(target.value))));

  for (const { index, side, kind } of scores) {
    const state = states[index];
    const button = make("button", "",
      make("span", `${kind}, ${replay.teams[side]}`),
      Object.assign(make("span", `Q${state.clock[0]} · ${points(state, 0)}–${points(state, 1)}`), { className: "num" }));
    button.className = "quiet small";
    button.addEventListener("click", () => {
      jump(index);
      part("oval").scrollIntoView({ block: "nearest" });
    });
    part("scores").append(make("li", "", button));
  }
  if (!scores.length) part("scores").append(make("li", "Nobody scored."));

  for (const control of viewer.querySelectorAll(":disabled")) control.disabled = false;
  show(Math.max(0, frames.findIndex((frame) => frame.moves)));
})();
