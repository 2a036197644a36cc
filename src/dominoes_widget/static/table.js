// dom.ts
function el(tag, attributes = {}, ...children) {
  const element = withAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return withAttributes(element, attributes);
}
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}
function button(label, onPress, key) {
  const element = el("button", { type: "button", class: "dw-button" }, label);
  if (key) element.setAttribute("aria-keyshortcuts", key);
  element.addEventListener("click", () => isEnabled(element) && onPress());
  return element;
}
function enable(element, enabled) {
  setAttribute(element, "aria-disabled", `${!enabled}`);
}
function isEnabled(element) {
  return element.getAttribute("aria-disabled") !== "true";
}
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
var drawnFrom = /* @__PURE__ */ new WeakMap();
function redraw(element, data, children) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...children());
}
function focusedIn(element) {
  const active = element.getRootNode().activeElement;
  return active && element.contains(active) ? active : null;
}
function focus(element) {
  element?.focus({ preventScroll: true });
}
function watchSize(element, onSize, signal) {
  const observer = new ResizeObserver(([entry]) => {
    if (entry?.contentRect.width) onSize(entry.contentRect.width, entry.contentRect.height);
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

// controls.ts
var Controls = class {
  constructor(game, hand, dialogs, panelTabs) {
    this.game = game;
    this.hand = hand;
    this.dialogs = dialogs;
    const newMatch = () => dialogs.newMatch(
      game.menu,
      game.table,
      game.scene,
      (settings) => game.ask({ action: "new", ...settings })
    );
    const actions = {
      start: button("Start", () => game.choose("start"), "S"),
      end: button("End", () => game.choose("end"), "E"),
      draw: button("Draw", () => game.ask({ action: "move", move: "draw" }), "D"),
      pass: button("Pass", () => game.ask({ action: "move", move: "pass" }), "P"),
      next: button("Next round", () => game.ask({ action: "next" })),
      again: button("Play again", newMatch)
    };
    const hint = button("Hint", () => game.ask({ action: "hint" }), "H");
    const undo = button("Undo", () => game.ask({ action: "undo" }));
    const fresh = button("New match", newMatch);
    for (const action of Object.values(actions)) action.classList.add("dw-primary");
    this.actions.append(...Object.values(actions));
    this.tools.append(
      hint,
      undo,
      ...panelTabs,
      fresh,
      button("Help", () => dialogs.help(this.variant))
    );
    this.buttons = { ...actions, hint, undo, fresh };
  }
  game;
  hand;
  dialogs;
  actions = el("div", { class: "dw-actions" });
  tools = el("div", { class: "dw-tools" });
  buttons;
  get variant() {
    return this.game.menu.variants.find(({ name }) => name === this.game.scene.variant);
  }
  /** Where a keyboard player needs to be next. */
  get nextStop() {
    const actions = [...this.actions.children];
    return actions.find((action) => !action.hidden && isEnabled(action)) ?? this.hand.firstPlayable;
  }
  draw() {
    const { scene, selected, isBusy } = this.game;
    const { start, end, draw, pass, next, again, hint, undo, fresh } = this.buttons;
    start.hidden = end.hidden = !selected;
    pass.hidden = Boolean(selected || scene.result);
    draw.hidden = pass.hidden || !scene.draws;
    next.hidden = !scene.result || scene.result.match !== null;
    again.hidden = !scene.result?.match;
    enable(draw, scene.canDraw);
    enable(pass, scene.canPass);
    enable(hint, !isBusy && this.nextStop !== void 0 && !scene.result);
    enable(undo, !isBusy && scene.canUndo);
    for (const waits of [next, again, fresh]) enable(waits, !isBusy);
  }
  /** Returns whether the key was used. */
  press(key, event) {
    const { game, buttons } = this;
    if (this.dialogs.isOpen) {
      if (key === "escape") this.dialogs.close();
      return key === "escape";
    }
    if (key === "arrowleft" || key === "arrowright") {
      if (game.selected) focus(key === "arrowleft" ? buttons.start : buttons.end);
      else this.hand.step(key === "arrowleft" ? -1 : 1);
      return true;
    }
    if (event.repeat) return key === "enter";
    if (key === "escape") this.cancel();
    else if (key === "d") game.drawByKey();
    else if (key === "p") void game.ask({ action: "move", move: "pass" });
    else if (key === "h") buttons.hint.click();
    else if (key === "s" || key === "e") this.sendTo(key === "s" ? "start" : "end");
    else if (key === "enter" && !(event.composedPath()[0] instanceof HTMLButtonElement))
      focus(this.nextStop);
    else return false;
    return true;
  }
  cancel() {
    const selected = this.game.selected;
    if (selected) focus(this.hand.buttonOf(selected.tile));
    this.game.cancel();
  }
  sendTo(end) {
    const tile = this.game.selected?.tile ?? focusedIn(this.hand.element)?.getAttribute("data-tile");
    if (tile) this.game.lay(tile, end);
  }
};

// dialogs.ts
var Dialogs = class {
  constructor(behind) {
    this.behind = behind;
  }
  behind;
  element = el("div", { class: "dw-veil", hidden: "" });
  opener = null;
  get isOpen() {
    return !this.element.hidden;
  }
  help({ help }) {
    const sections = Object.entries(help).flatMap(([heading, lines]) => [
      el("div", { class: "dw-heading" }, heading),
      el("ul", {}, ...lines.map((line) => el("li", {}, line)))
    ]);
    const text = el(
      "div",
      { class: "dw-text", role: "group", "aria-label": "Rules", tabindex: 0 },
      ...sections
    );
    this.open("Help", text, text, this.choices(button("Close", () => this.close())));
  }
  newMatch(menu, table, scene, onDeal) {
    const current = [...new Set(table.opponents)].join(", ");
    const levels = menu.levels.map((level2) => [level2, level2]);
    const isLevel = menu.levels.includes(current);
    const variant = select(
      menu.variants.map(({ name, title }) => [name, title]),
      scene.variant
    );
    const players = select(
      ["2", "3", "4"].map((n) => [n, n]),
      `${scene.seats.length}`
    );
    const level = isLevel ? select(levels, current) : select([["", current], ...levels], "");
    const target = el("input", {
      type: "number",
      min: 1,
      max: menu.maxTarget,
      required: "",
      value: scene.target
    });
    let isTargetTyped = false;
    target.addEventListener("input", () => isTargetTyped = true);
    variant.addEventListener("change", () => {
      if (!isTargetTyped) target.value = `${menu.variants[variant.selectedIndex]?.target}`;
    });
    const isInProgress = scene.canUndo && !scene.result?.match;
    const kept = table.saving?.file ? ` A copy is kept as ${table.saving.previous}.` : "";
    const deal = el(
      "button",
      { class: "dw-button dw-primary" },
      isInProgress ? "Drop it and deal" : "Deal"
    );
    const fields = Object.entries({
      Game: variant,
      Players: players,
      Target: target,
      Level: level
    });
    const form = el(
      "form",
      {},
      el("div", { class: "dw-heading" }, "New match"),
      ...fields.map(([name, field]) => {
        field.setAttribute("aria-label", name);
        return el("label", {}, name, field);
      }),
      isInProgress ? el("p", {}, `Drop the match in progress?${kept}`) : "",
      this.choices(
        button("Cancel", () => this.close()),
        deal
      )
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.opener = null;
      this.close();
      onDeal({
        variant: variant.value,
        players: Number(players.value),
        target: target.valueAsNumber,
        opponents: level.value || null
      });
    });
    this.open("New match", variant, form);
  }
  close() {
    this.behind.inert = false;
    focus(this.opener ?? this.behind.parentElement);
    this.element.hidden = true;
    this.element.replaceChildren();
  }
  open(name, first, ...content) {
    this.opener = focusedIn(this.behind);
    this.element.append(
      el("div", { class: "dw-dialog", role: "dialog", "aria-label": name }, ...content)
    );
    this.element.hidden = false;
    focus(first);
    this.behind.inert = true;
  }
  choices(...buttons) {
    return el("div", { class: "dw-choices" }, ...buttons);
  }
};
function select(options, chosen) {
  const element = el(
    "select",
    {},
    ...options.map(([value, label]) => el("option", { value }, label))
  );
  element.value = chosen;
  return element;
}

// drag.ts
var SLOP_PX = 6;
var Drag = class {
  constructor(hand, listener) {
    this.listener = listener;
    hand.addEventListener("pointerdown", (event) => this.press(event));
    hand.addEventListener("pointermove", (event) => this.move(event));
    hand.addEventListener("pointerup", (event) => {
      if (event.pointerId === this.held?.pointer) this.end([event.clientX, event.clientY]);
    });
    hand.addEventListener("pointercancel", () => this.end());
    const swallow = (event) => this.hasMoved && event.detail && event.stopPropagation();
    hand.addEventListener("click", swallow, { capture: true });
  }
  listener;
  held;
  hasMoved = false;
  get isActive() {
    return this.held !== void 0 && this.hasMoved;
  }
  end(point) {
    const held2 = this.held;
    this.held = void 0;
    if (!held2 || !this.hasMoved) return;
    held2.button.classList.remove("dw-dragged");
    this.listener.drop(held2.tile, point);
  }
  press(event) {
    if (!event.isPrimary || event.button) return;
    this.end();
    this.hasMoved = false;
    const button2 = event.target.closest("[data-tile]");
    const tile = button2?.dataset.tile;
    if (!button2 || !tile || !isEnabled(button2) || !this.listener.mayStart()) return;
    this.held = { button: button2, tile, pointer: event.pointerId, from: [event.clientX, event.clientY] };
    button2.setPointerCapture(event.pointerId);
  }
  move(event) {
    if (event.pointerId !== this.held?.pointer) return;
    const { button: button2, tile, from } = this.held;
    const [dx, dy] = [event.clientX - from[0], event.clientY - from[1]];
    this.hasMoved ||= Math.hypot(dx, dy) > SLOP_PX;
    if (!this.hasMoved) return;
    button2.classList.add("dw-dragged");
    button2.style.transform = `translate(${dx}px, ${dy}px)`;
    this.listener.over(tile, [event.clientX, event.clientY]);
  }
};

// motion.ts
var stillness = matchMedia("(prefers-reduced-motion: reduce)");
function prefersStillness() {
  return stillness.matches;
}
function arrive(element, from) {
  if (prefersStillness()) return;
  element.animate([{ ...from, offset: 0 }], { duration: 280, easing: "ease-out" });
}
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

// protocol.ts
var PERSON = 0;

// playback.ts
var PACES = { slow: 1.8, normal: 1, fast: 0.45, instant: 0 };
var TURN_MS = 750;
var FIRST_DRAW_MS = 500;
var LATER_DRAW_MS = 150;
var Playback = class {
  /** `onShow` gets the scenes that came due together; the last is now `shown`. */
  constructor(shown, onShow, signal) {
    this.shown = shown;
    this.onShow = onShow;
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }
  shown;
  onShow;
  pace = "normal";
  queue = [];
  timer = 0;
  shownAt = 0;
  get isPlaying() {
    return this.queue.length > 0;
  }
  /** Takes the place of any scenes still waiting, so the table never falls far behind. */
  play(scenes) {
    this.queue = scenes.filter((scene) => scene.serial > this.shown.serial);
    this.advance(scenes[0]);
  }
  advance(atOnce) {
    clearTimeout(this.timer);
    const due = [];
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      const wait = next === atOnce ? 0 : this.shownAt + this.pause(next) - performance.now();
      if (wait > 0) {
        this.timer = setTimeout(() => this.advance(), wait);
        break;
      }
      this.queue.shift();
      this.shown = next;
      this.shownAt = performance.now();
      due.push(next);
    }
    if (due.length) this.onShow(due);
  }
  pause(next) {
    if (prefersStillness() || next.last?.seat === PERSON) return 0;
    const isDraw = next.last?.action === "draw";
    const drawMs = this.shown.last?.action === "draw" ? LATER_DRAW_MS : FIRST_DRAW_MS;
    return (isDraw ? drawMs : TURN_MS) * (PACES[this.pace] ?? 1);
  }
};

// footer.ts
var Footer = class {
  constructor(pace, listener) {
    this.listener = listener;
    const paces = select(
      Object.keys(PACES).map((name) => [name, name]),
      pace
    );
    paces.setAttribute("aria-label", "Pace");
    paces.addEventListener("change", () => listener.pace(paces.value));
    const noKeys = el("span", { class: "dw-no-keys" }, "Click the table to use keys");
    this.element.append(
      el(
        "div",
        { class: "dw-footer" },
        this.saved,
        this.keys,
        noKeys,
        el("label", {}, "Pace", paces)
      )
    );
  }
  listener;
  notices = el("div", { class: "dw-notices", role: "alert" });
  saved = el("span", { class: "dw-saved" });
  keys = el("span", { class: "dw-keys" });
  element = el("div", {}, this.notices);
  draw(table, { draws }, browserTrouble) {
    setText(this.keys, `\u2190 \u2192 Enter \xB7${draws ? " D draw \xB7" : ""} P pass \xB7 Esc cancel`);
    const warnings = [...table.warnings];
    if (browserTrouble) warnings.push(`The browser's copy is not being kept. ${browserTrouble}`);
    redraw(this.notices, [warnings, table.notices, table.stalled], () => [
      ...warnings.map(
        (text, index) => notice(text, index === 0 && table.stalled ? button("Try again", this.listener.retry) : "")
      ),
      ...table.notices.length ? [notice(table.notices.join("\n"), button("Dismiss", this.listener.dismiss))] : []
    ]);
    const places = [browserTrouble ? null : "this browser", table.saving?.file].filter(Boolean);
    const where = places.length ? `Saved in ${places.join(" and in ")}` : "Not saved.";
    setText(this.saved, table.saving ? where : table.unsaved);
    setAttribute(this.saved, "title", this.saved.textContent ?? "");
  }
};
function notice(text, action) {
  return el("div", { class: "dw-notice" }, el("span", {}, text), action);
}

// connection.ts
var PATIENCE_MS = 1e3;
var Connection = class {
  constructor(model, on, signal) {
    this.model = model;
    this.on = on;
    this.table = JSON.parse(model.get("_table"));
    const onTable = () => {
      this.table = JSON.parse(model.get("_table"));
      on.table();
    };
    const onReplies = () => this.takeReply();
    model.on("change:_table", onTable);
    model.on("change:_replies", onReplies);
    signal.addEventListener("abort", () => {
      model.off("change:_table", onTable);
      model.off("change:_replies", onReplies);
      clearTimeout(this.timer);
    });
  }
  model;
  on;
  /** Python has not answered for a while: its kernel is busy or gone. */
  isOverdue = false;
  table;
  queue = [];
  timer = 0;
  get menu() {
    return this.model.get("_menu");
  }
  /** `revision` is the scene that the wish answers. Python refuses a move for an older one. */
  ask(wish, revision) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("x");
    return new Promise((resolve) => {
      this.queue.push({ request: { ...wish, id, revision }, resolve });
      if (this.queue.length === 1) this.send();
    });
  }
  send() {
    clearTimeout(this.timer);
    const request = this.queue[0]?.request;
    if (!request) return;
    this.timer = setTimeout(() => {
      this.isOverdue = true;
      this.on.overdue();
    }, PATIENCE_MS);
    this.model.set("_request", request);
    try {
      this.model.save_changes();
    } catch {
    }
  }
  takeReply() {
    const first = this.queue[0];
    if (!first) return;
    const reply = this.model.get("_replies")[first.request.id];
    if (reply) {
      this.queue.shift();
      this.isOverdue = false;
      first.resolve(reply);
      this.send();
    } else if (this.model.get("_request")?.id !== first.request.id) {
      this.send();
    }
  }
};

// storage.ts
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return null;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `Its storage is ${isFull ? "full" : "forbidden"}.`;
  }
}
var BrowserCopy = class {
  constructor(table, offer, onAnswer) {
    this.table = table;
    this.offer = offer;
    this.onAnswer = onAnswer;
  }
  table;
  offer;
  onAnswer;
  /** The stored text that Python has seen. No other is ever overwritten. */
  weighed;
  written;
  isOffering = false;
  refusal = null;
  failure = null;
  get isReady() {
    return this.weighed !== void 0;
  }
  /** Why this copy is not being kept, if it is not. */
  get trouble() {
    return this.refusal ?? this.failure;
  }
  /** Call when Python's save or the stored one may have changed. */
  sync() {
    const { saving, asleep } = this.table();
    if (this.isOffering || asleep && this.isReady) return;
    const copy = saving && stored(saving.key);
    const isNews = copy !== null && copy !== this.weighed && copy !== saving?.text;
    if (!this.isReady || isNews && saving?.text) {
      void this.submit(copy);
      return;
    }
    if (copy === null) this.refusal = null;
    if (!saving?.text || this.refusal || saving.text === this.written) return;
    this.failure = store(saving.key, saving.text);
    if (!this.failure) this.weighed = this.written = saving.text;
  }
  async submit(copy) {
    this.isOffering = true;
    const reply = await this.offer(copy);
    this.isOffering = false;
    this.weighed = copy;
    this.refusal = reply.refusal ?? reply.error ?? null;
    this.sync();
    this.onAnswer();
  }
};

// game.ts
var PACE_KEY = "dominoes-widget-pace";
var WAITING = "Waiting for Python. If a cell is running, let it finish or interrupt it. If the kernel has stopped or restarted, run this cell again.";
var ASLEEP = "This table is resting, since newer ones show the same game. Click it to play here.";
var Game = class {
  /** `onChange` gets the scenes that have come on since it was last called. */
  constructor(model, onChange, signal) {
    this.onChange = onChange;
    const overdue = () => onChange();
    this.connection = new Connection(model, { table: () => this.receive(), overdue }, signal);
    this.playback = new Playback(
      this.table.scenes.at(-1),
      (due) => this.show(due),
      signal
    );
    const pace = stored(PACE_KEY);
    if (pace && Object.hasOwn(PACES, pace)) this.playback.pace = pace;
    this.copy = new BrowserCopy(
      () => this.table,
      (copy) => this.connection.ask({ action: "offer", copy }, this.scene.serial),
      () => onChange()
    );
    this.copy.sync();
    const onStorage = ({ key }) => key === this.table.saving?.key && this.copy.sync();
    window.addEventListener("storage", onStorage, { signal });
  }
  onChange;
  selected;
  hint;
  /** The tile that Python has been asked to lay. */
  sent;
  odds = [];
  said;
  isAsking = false;
  drawsOwed = 0;
  oddsSerial = 0;
  connection;
  playback;
  copy;
  get menu() {
    return this.connection.menu;
  }
  get table() {
    return this.connection.table;
  }
  get scene() {
    return this.playback.shown;
  }
  get browserTrouble() {
    return this.copy.trouble;
  }
  get isBusy() {
    return this.isAsking || this.playback.isPlaying || !this.table.settled || !this.copy.isReady;
  }
  get remark() {
    if (this.connection.isOverdue) return WAITING;
    return this.table.asleep ? ASLEEP : this.said ?? this.hint?.words;
  }
  get pace() {
    return this.playback.pace;
  }
  set pace(pace) {
    this.playback.pace = pace;
    if (this.table.saving) store(PACE_KEY, pace);
  }
  held(tile) {
    return this.scene.hand.find((held2) => held2.tile === tile);
  }
  tap(tile) {
    const held2 = this.held(tile);
    if (!held2 || this.isBusy) return;
    if (held2.ends.length === 1) {
      this.lay(tile, held2.ends[0]);
      return;
    }
    this.selected = held2.ends.length && this.selected?.tile !== tile ? held2 : void 0;
    this.said = this.selected ? `${tile} fits both ends: choose one.` : held2.why ?? void 0;
    this.onChange();
  }
  choose(end) {
    if (this.selected) this.lay(this.selected.tile, end);
  }
  lay(tile, end) {
    if (this.isBusy) return;
    this.sent = tile;
    void this.ask({ action: "move", move: end ? `${tile}@${end}` : tile });
  }
  /** A D that comes before the last one's answer still counts, if drawing is still allowed. */
  drawByKey() {
    if (this.isBusy && this.scene.canDraw) this.drawsOwed += 1;
    else void this.ask({ action: "move", move: "draw" });
  }
  cancel() {
    this.selected = this.said = this.hint = void 0;
    this.onChange();
  }
  wake() {
    if (this.table.asleep) void this.ask({ action: "offer", copy: null });
  }
  /** Ignored while busy, so that ten quick clicks make one move. */
  async ask(wish) {
    if (this.isBusy) return;
    this.isAsking = true;
    const reply = this.connection.ask(wish, this.scene.serial);
    this.cancel();
    const { error, hint } = await reply;
    this.isAsking = false;
    this.sent = void 0;
    this.said = error;
    this.hint = hint;
    this.drawsOwed = this.scene.canDraw && !error ? this.drawsOwed : 0;
    if (this.drawsOwed && !this.isBusy) {
      this.drawsOwed -= 1;
      this.drawByKey();
    }
    this.onChange();
  }
  /** Odds are worked out only while someone looks at them. */
  async refreshOdds() {
    if (this.isBusy || this.table.asleep || this.oddsSerial === this.scene.serial) return;
    this.oddsSerial = this.scene.serial;
    this.odds = (await this.connection.ask({ action: "odds" }, this.scene.serial)).odds ?? [];
    this.onChange();
  }
  receive() {
    const before = this.scene;
    this.copy.sync();
    this.playback.play(this.table.scenes);
    if (this.scene === before) this.onChange();
  }
  show(scenes) {
    this.selected = this.said = this.hint = void 0;
    this.onChange(scenes);
  }
};

// tile.ts
var PIPS = ["", "4", "26", "246", "0268", "02468", "012678"];
function halvesOf(tile) {
  return [Number(tile[0]), Number(tile[2])];
}
function spoken(text) {
  return text.replace(/\b([0-6])-([0-6])\b/g, (_, a, b) => a === b ? `double ${a}` : `${a} ${b}`);
}
function tileFace(halves, upright) {
  const pips = halves.flatMap(
    (number, half) => [...PIPS[number] ?? ""].map(Number).map((cell) => {
      const cx = 100 * half - 75 + 25 * (cell % 3);
      return svg("circle", { cx, cy: 25 * Math.floor(cell / 3) - 25, r: 10 });
    })
  );
  const viewBox = upright ? "-50 -100 100 200" : "-100 -50 200 100";
  return svg(
    "svg",
    { viewBox, class: "dw-face", "aria-hidden": "true" },
    svg(
      "g",
      { transform: `rotate(${upright ? 90 : 0})` },
      svg("rect", { x: -96, y: -47, width: 192, height: 94, rx: 15 }),
      svg("path", { d: "M0-36V36" }),
      ...pips
    )
  );
}

// hand.ts
var GAP_PX = 4;
var SMALLEST_PX = 24;
var Hand = class {
  constructor(onTap, signal) {
    this.onTap = onTap;
    const onSize = (width) => {
      this.size = [width, Number.parseFloat(getComputedStyle(this.element).minHeight)];
      this.fit();
    };
    watchSize(this.element, onSize, signal);
    this.element.addEventListener("focusin", () => this.setTabStop());
  }
  onTap;
  element = el("div", { "data-hand": "", role: "group", "aria-label": "Your hand" });
  buttons = /* @__PURE__ */ new Map();
  size = [560, 76];
  get firstPlayable() {
    return this.inOrder.find(isEnabled);
  }
  buttonOf(tile) {
    return this.buttons.get(tile);
  }
  draw(hand, marks) {
    const wasDrawn = this.buttons.size > 0;
    for (const [tile, button2] of this.buttons) {
      if (hand.some((held2) => held2.tile === tile)) continue;
      button2.remove();
      this.buttons.delete(tile);
    }
    hand.forEach(({ tile, ends }, index) => {
      let button2 = this.buttons.get(tile);
      if (!button2) {
        button2 = this.create(tile);
        this.element.insertBefore(button2, this.element.children[index] ?? null);
        if (wasDrawn) arrive(button2, { opacity: 0, translate: "0 -60%" });
      }
      enable(button2, ends.length > 0);
      button2.classList.toggle("dw-selected", tile === marks.selected);
      button2.classList.toggle("dw-hinted", tile === marks.hinted);
      button2.classList.toggle("dw-sent", tile === marks.sent);
      if (tile !== marks.sent && !button2.classList.contains("dw-dragged")) {
        button2.style.transform = "";
      }
    });
    this.fit();
    this.setTabStop();
  }
  /** Moves the focus along the hand, round from one side to the other. */
  step(by) {
    const buttons = this.inOrder;
    const index = buttons.indexOf(focusedIn(this.element));
    focus(
      index < 0 ? this.firstPlayable ?? buttons[0] : buttons.at((index + by) % buttons.length)
    );
  }
  get inOrder() {
    return [...this.element.children];
  }
  create(tile) {
    const attributes = { type: "button", class: "dw-held", "data-tile": tile };
    const button2 = el("button", attributes, tileFace(halvesOf(tile), true));
    button2.setAttribute("aria-label", spoken(tile));
    button2.addEventListener("click", (event) => event.detail < 2 && this.onTap(tile));
    this.buttons.set(tile, button2);
    return button2;
  }
  setTabStop() {
    const stop = focusedIn(this.element) ?? this.firstPlayable ?? this.inOrder[0];
    for (const button2 of this.inOrder)
      setAttribute(button2, "tabindex", button2 === stop ? "0" : "-1");
  }
  /** The largest tiles that fit, in however many rows. */
  fit() {
    const [width, height] = this.size;
    const widths = [1, 2, 3].map(
      (rows) => Math.min(
        (width + GAP_PX) / Math.ceil(this.buttons.size / rows) - GAP_PX,
        ((height + GAP_PX) / rows - GAP_PX) / 2
      )
    );
    const best = Math.floor(Math.min(Math.max(SMALLEST_PX, ...widths), Math.max(40, width / 24)));
    setAttribute(this.element, "style", `--dw-held:${best}px;gap:${GAP_PX}px`);
  }
};

// keys.ts
function captureKeys(root, onKey, signal) {
  const listener = (event) => {
    const path = event.composedPath();
    const runsCell = event.shiftKey && event.key === "Enter";
    if (!path.includes(root) || event.ctrlKey || event.metaKey || event.altKey || runsCell) return;
    event.stopPropagation();
    const isTyping = path[0].matches("input, select") && event.key !== "Escape";
    if (!isTyping && onKey(event.key.toLowerCase(), event)) event.preventDefault();
  };
  window.addEventListener("keydown", listener, { capture: true, signal });
  root.addEventListener("pointerdown", (event) => {
    focus(event.target.closest("button, input, select, [tabindex]"));
  });
}

// camera.ts
var PADDING_PX = 5;
var LARGEST_UNIT_PX = 64;
function cameraFor(layouts, [width, height], covered) {
  const fit = (across, down, free = height) => Math.min((width - 2 * PADDING_PX) / across, (free - 2 * PADDING_PX) / down);
  const layout = layouts.reduce(
    (best, next) => fit(...next.room) > fit(...best.room) ? next : best
  );
  const [left, top, right, bottom] = layout.box;
  const unit = Math.min(
    fit(...layout.room),
    fit(right - left, bottom - top, height - covered),
    LARGEST_UNIT_PX
  );
  const place = (size, low, high) => Math.min(Math.max(size / 2, PADDING_PX - low * unit), size - PADDING_PX - high * unit);
  return { layout, unit, x: place(width, left, right), y: place(height - covered, top, bottom) };
}

// line.ts
var ENDS = ["start", "end"];
var DROP_REACH_PX = 40;
var BANNER_MARGIN_PX = 10;
var Board = class {
  line = el("div", { "data-line": "", role: "group", "aria-label": "The line" });
  points = el("div", { class: "dw-points", "aria-hidden": "true" });
  banner = el("div", { class: "dw-banner" });
  markers;
  tiles = /* @__PURE__ */ new Map();
  element = el("div", { class: "dw-board" }, this.line);
  size = [640, 240];
  scene;
  camera;
  constructor(onEnd, signal) {
    this.markers = ENDS.map((end) => {
      const marker = el("div", { class: "dw-marker", "data-end": end, role: "img" });
      marker.addEventListener("click", () => onEnd(end));
      return marker;
    });
    this.element.append(...this.markers, this.points, this.banner);
    const onSize = (width, height) => {
      this.size = [width, height];
      this.element.classList.remove("dw-gliding");
      if (this.scene) this.place(this.scene);
    };
    watchSize(this.element, onSize, signal);
  }
  /** An element's centre, measured from the board's corner. */
  offsetOf(element) {
    const [x, y] = centreOf(element);
    const { left, top } = this.element.getBoundingClientRect();
    return [x - left, y - top];
  }
  /** `from` is the offset that the tile just laid comes from. */
  draw(scene, from) {
    this.element.classList.toggle("dw-gliding", this.scene !== void 0);
    this.scene = scene;
    setText(this.banner, scene.result?.match ?? "");
    this.lay(scene);
    const camera = this.place(scene);
    const index = scene.line.findIndex(({ tile }) => tile === scene.last?.laid);
    const [x = 0, y = 0] = camera.layout.places[index] ?? [];
    const laid = this.line.children[index];
    if (from && laid) {
      const dx = from[0] - camera.x - x * camera.unit;
      const dy = from[1] - camera.y - y * camera.unit;
      arrive(laid, { translate: `${dx}px ${dy}px`, rotate: "90deg", scale: 1.25 });
    }
    setText(this.points, scene.last?.points ? `+${scene.last.points}` : "");
    if (scene.last?.points) arrive(this.points, { opacity: 0, scale: 0.3 });
  }
  /** Lights the ends that a tile may go to, and marks the one that it is over or is meant for. */
  light(ends, aimed) {
    this.element.classList.toggle("dw-lit", ends.includes(null));
    ENDS.forEach((end, index) => {
      this.markers[index]?.classList.toggle("dw-lit", ends.includes(end));
      this.markers[index]?.classList.toggle("dw-aimed", aimed === end);
    });
  }
  /** The end at a point of the screen; `null` for an empty table, and undefined for neither. */
  endAt([x, y]) {
    if (!this.tiles.size) {
      const { left, top, right, bottom } = this.element.getBoundingClientRect();
      return x > left && x < right && y > top && y < bottom ? null : void 0;
    }
    const distances = this.markers.map(centreOf).map(([mx, my]) => Math.hypot(mx - x, my - y));
    const nearest = Math.min(...distances);
    const reach = Math.max(DROP_REACH_PX, 2.2 * (this.camera?.unit ?? 0));
    return nearest < reach ? ENDS[distances.indexOf(nearest)] : void 0;
  }
  lay({ line, last }) {
    const keys = line.map(({ halves }) => halves.join());
    for (const [key, element] of this.tiles) {
      if (keys.includes(key)) continue;
      element.remove();
      this.tiles.delete(key);
    }
    line.forEach(({ tile, halves }, index) => {
      const attributes = { class: "dw-laid", "data-tile": tile, role: "img" };
      const element = this.tiles.get(halves.join()) ?? el("div", attributes, tileFace(halves, false));
      this.tiles.set(halves.join(), element);
      const there = this.line.children[index];
      if (there !== element) this.line.insertBefore(element, there ?? null);
      const isLast = tile === last?.laid;
      element.classList.toggle("dw-last", isLast);
      setAttribute(element, "aria-label", spoken(halves.join("-")) + (isLast ? ", laid last" : ""));
    });
    const numbers = [line[0]?.halves[0], line.at(-1)?.halves[1]];
    this.markers.forEach((marker, index) => {
      marker.hidden = !line.length;
      setAttribute(marker, "aria-label", `Open ${ENDS[index]}: ${numbers[index]}`);
      redraw(marker, numbers[index] ?? null, () => [
        el("b", {}, `${numbers[index] ?? ""}`),
        el("small", {}, ENDS[index] ?? "")
      ]);
    });
  }
  place(scene) {
    const covered = scene.result?.match ? this.banner.offsetHeight + BANNER_MARGIN_PX : 0;
    const camera = cameraFor(scene.layouts, this.size, covered);
    const { layout, unit } = camera;
    const at = (x, y) => `left:${camera.x + x * unit}px;top:${camera.y + y * unit}px`;
    setAttribute(this.element, "style", `--dw-unit:${unit}px`);
    layout.places.forEach(([x, y, angle], index) => {
      const tile = this.line.children[index];
      if (tile) setAttribute(tile, "style", `${at(x, y)};rotate:${angle}deg`);
      if (tile?.classList.contains("dw-last")) setAttribute(this.points, "style", at(x, y - 1.2));
    });
    layout.markers.forEach(([x, y], index) => {
      const marker = this.markers[index];
      if (marker) setAttribute(marker, "style", at(x, y));
    });
    this.camera = camera;
    return camera;
  }
};

// panel.ts
var PAGES = ["Log", "Scores", "Odds"];
var Panel = class {
  constructor(onToggle) {
    this.onToggle = onToggle;
  }
  onToggle;
  element = el("div", { class: "dw-panel", role: "group", tabindex: 0, hidden: "" });
  buttons = PAGES.map((page) => button(page, () => this.toggle(page)));
  page;
  draw(table, scene, chances) {
    this.element.hidden = !this.page;
    this.buttons.forEach((tab, index) => {
      setAttribute(tab, "aria-pressed", `${PAGES[index] === this.page}`);
    });
    if (!this.page) return;
    setAttribute(this.element, "aria-label", this.page);
    if (this.page === "Log") {
      const moves = table.log.slice(0, scene.moves);
      redraw(this.element, ["log", scene.round, moves], () => log(scene, moves));
    } else if (this.page === "Scores") {
      const rounds = [...table.sheet, scene.gains];
      redraw(this.element, ["sheet", rounds, scene.seats], () => [sheet(rounds, scene)]);
    } else {
      redraw(this.element, ["odds", chances], () => odds(chances));
    }
  }
  toggle(page) {
    this.page = this.page === page ? void 0 : page;
    this.onToggle();
  }
};
function log({ round, result }, moves) {
  const items = moves.map((words) => el("li", {}, words)).reverse();
  return [
    el("b", {}, `Round ${round}, latest first`),
    el("div", {}, result?.headline ?? ""),
    el("ol", { reversed: "" }, ...items)
  ];
}
function sheet(rounds, { seats }) {
  const rows = rounds.map((gains, index) => row(`${index + 1}`, gains.map(String)));
  const totals = seats.map(({ score: score2 }) => `${score2}`);
  const names = seats.map(({ name }) => name);
  return grid(["Round", ...names], [...rows, row("Total", totals)]);
}
function odds(seats) {
  const rows = [0, 1, 2, 3, 4, 5, 6].map(
    (number) => row(
      `${number}`,
      seats.map(
        ({ chances, missed }) => (missed.includes(number) ? "\u2717 " : "") + percent(chances[number] ?? 0)
      )
    )
  );
  return [
    el("b", {}, "Chance of holding each number"),
    grid(["Has", ...seats.map(({ name }) => name)], rows),
    el("small", {}, "\u2717 drew or passed on this number")
  ];
}
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance < 1 && chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
}
function grid(headings, rows) {
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
}
function row(heading, cells) {
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, heading),
    ...cells.map((text) => el("td", {}, text))
  );
}

// seats.ts
var Seats = class {
  own = el("div", { class: "dw-seat" });
  others = el("div", { class: "dw-others" });
  facts = el("div", { class: "dw-facts" });
  cardOf(seat) {
    return seat === PERSON ? this.own : this.others.children[seat - 1];
  }
  draw(scene, opponents) {
    const { seats, target, result, boneyard, draws, sum } = scene;
    redraw(
      this.others,
      seats.length,
      () => seats.slice(1).map(() => el("div", { class: "dw-seat" }))
    );
    seats.forEach((seat, index) => {
      const card = this.cardOf(index);
      if (!card) return;
      const bot = opponents[index - 1];
      const bonus = result?.winner === index ? result.points : null;
      card.classList.toggle("dw-on-turn", scene.turn === index);
      card.classList.toggle("dw-won", bonus !== null);
      redraw(card, [seat, bot, target, bonus], () => [
        row2(
          el("div", { class: "dw-name" }, el("b", {}, seat.name), el("small", {}, bot ?? "")),
          score(seat.score, target, bonus)
        ),
        index === PERSON ? el("div", { class: "dw-size" }, held(seat)) : row2(tiles(seat), seat.shown ? "" : el("div", { class: "dw-did" }, seat.lastTurn)),
        el("div", {
          class: "dw-progress",
          style: `width:${Math.min(100, 100 * seat.score / target)}%`
        })
      ]);
    });
    redraw(this.facts, [boneyard, draws, sum], () => [
      el("div", {}, draws ? "Boneyard " : "Boneyard (closed) ", el("b", {}, `${boneyard}`)),
      ...sum ? [el("div", {}, "Ends ", el("b", { class: "dw-sum" }, sum))] : []
    ]);
  }
};
function row2(...cells) {
  return el("div", { class: "dw-row" }, ...cells);
}
function score(points, target, bonus) {
  const gain = bonus === null ? "" : el("span", { class: "dw-bonus" }, `+${bonus}`);
  return el("div", { class: "dw-score" }, gain, el("b", {}, `${points}`), ` / ${target}`);
}
function held({ size, shown }) {
  return shown && size ? counted(shown.pips, "pip") : size ? counted(size, "tile") : "out";
}
function tiles(seat) {
  const faces = seat.shown?.tiles.map(
    (tile) => el(
      "span",
      { class: "dw-shown", role: "img", "aria-label": spoken(tile) },
      tileFace(halvesOf(tile), true)
    )
  );
  const backs = Array.from({ length: seat.size }, () => el("span", { class: "dw-back" }));
  const size = el("span", { class: "dw-size" }, held(seat));
  return el(
    "div",
    { class: faces ? "dw-tiles dw-turned-up" : "dw-tiles" },
    ...faces ?? backs,
    size
  );
}

// status.ts
var MAX_ANNOUNCED = 30;
var Status = class {
  message = el("div", { class: "dw-message" });
  announcer = el("div", { class: "dw-unseen", role: "log", "aria-live": "polite" });
  remark;
  /** A remark, such as a hint or a refusal, takes the place of the usual words. */
  draw(scene, remark) {
    if (remark && remark !== this.remark) this.announce(remark);
    this.remark = remark;
    const { result, last, prompt } = scene;
    const [lead, rest] = result ? [result.headline, result.detail] : [prompt, last?.words];
    redraw(
      this.message,
      [remark, lead, rest],
      () => remark ? [el("span", { class: "dw-remark" }, remark)] : [el("b", {}, lead ?? ""), el("span", {}, rest ?? "")]
    );
  }
  announceScene({ last, result, prompt, seats, hand, canDraw, canPass }) {
    const scores = `Scores: ${seats.map(({ name, score: score2 }) => `${name} ${score2}`).join(", ")}.`;
    const isToAct = canDraw || canPass || hand.some(({ ends }) => ends.length);
    const parts = [
      last?.words,
      result?.headline,
      (result || last?.points) && scores,
      result?.match,
      isToAct && prompt
    ];
    this.announce(parts.filter(Boolean).join(" "));
  }
  announce(text) {
    this.announcer.append(el("div", {}, spoken(text)));
    if (this.announcer.children.length > MAX_ANNOUNCED) this.announcer.firstChild?.remove();
  }
};

// view.ts
var View = class {
  root = el("div", {
    class: "dominoes-widget",
    role: "group",
    "aria-label": "Dominoes",
    tabindex: 0
  });
  title = el("div", { class: "dw-title" });
  seats = new Seats();
  status = new Status();
  panel = new Panel(() => this.draw());
  game;
  board;
  hand;
  controls;
  footer;
  drag;
  usesKeys = false;
  isFocusOwed = false;
  sentFrom;
  constructor(model, signal) {
    const game = new Game(model, (scenes) => this.draw(scenes), signal);
    const table = el("div", { class: "dw-table" });
    const dialogs = new Dialogs(table);
    this.game = game;
    this.board = new Board((end) => game.choose(end), signal);
    this.hand = new Hand((tile) => game.tap(tile), signal);
    this.controls = new Controls(game, this.hand, dialogs, this.panel.buttons);
    this.footer = new Footer(game.pace, {
      pace: (pace) => game.pace = pace,
      retry: () => game.ask({ action: "retry" }),
      dismiss: () => game.ask({ action: "dismiss" })
    });
    this.drag = new Drag(this.hand.element, {
      mayStart: () => !game.isBusy,
      over: (tile, point) => this.board.light(game.held(tile)?.ends ?? [], this.board.endAt(point)),
      drop: (tile, point) => this.drop(tile, point)
    });
    table.append(
      el("div", { class: "dw-header" }, this.title, this.controls.tools),
      el("div", { class: "dw-top" }, this.seats.others, this.seats.facts),
      el("div", { class: "dw-middle" }, this.board.element, this.panel.element),
      el("div", { class: "dw-status" }, this.status.message, this.controls.actions),
      el("div", { class: "dw-bottom" }, this.seats.own, this.hand.element),
      this.footer.element
    );
    this.root.append(table, dialogs.element, this.status.announcer);
    this.root.addEventListener("pointerdown", () => {
      this.usesKeys = false;
      game.wake();
    });
    captureKeys(this.root, (key, event) => this.press(key, event), signal);
    this.board.draw(game.scene);
    this.draw();
  }
  press(key, event) {
    this.usesKeys = true;
    this.game.wake();
    if (key === "escape") this.drag.end();
    return this.controls.press(key, event);
  }
  drop(tile, point) {
    const end = point && this.board.endAt(point);
    if (end !== void 0 && this.game.held(tile)?.ends.includes(end)) this.game.lay(tile, end);
    else this.game.cancel();
  }
  draw(fresh = []) {
    const { game, panel } = this;
    const { scene, table, selected, hint } = game;
    const focused = focusedIn(this.root);
    if (fresh.length) this.board.draw(scene, this.sourceOfTile(scene));
    this.sentFrom = game.sent ? this.sentFrom ?? this.placeInHand(game.sent) : void 0;
    for (const each of fresh) this.status.announceScene(each);
    setAttribute(this.root, "aria-busy", `${game.isBusy}`);
    this.root.classList.toggle("dw-asleep", table.asleep === true);
    setText(this.title, `${this.controls.variant.title} \xB7 Round ${scene.round}`);
    this.seats.draw(scene, table.opponents);
    if (!this.drag.isActive) this.board.light(selected?.ends ?? [], hint?.end);
    this.hand.draw(scene.hand, { selected: selected?.tile, hinted: hint?.tile, sent: game.sent });
    this.status.draw(scene, game.remark);
    this.controls.draw();
    this.footer.draw(table, scene, game.browserTrouble);
    if (panel.page === "Odds") void game.refreshOdds();
    panel.draw(table, scene, game.odds);
    if (focused) this.keepFocus(focused, fresh.length > 0);
  }
  sourceOfTile({ last }) {
    if (last?.action !== "play" || !last.laid) return void 0;
    if (last.seat === PERSON) return this.sentFrom ?? this.placeInHand(last.laid);
    const card = this.seats.cardOf(last.seat);
    return card && this.board.offsetOf(card);
  }
  placeInHand(tile) {
    const button2 = this.hand.buttonOf(tile);
    return button2 && this.board.offsetOf(button2);
  }
  /** A button that goes takes the focus with it to the page, where the keys are the notebook's. */
  keepFocus(focused, isNewScene) {
    const isGone = !focused.isConnected || focused.matches("[hidden], .dw-sent");
    if (isGone) focus(this.root);
    const isInPlay = focused === this.root || focused.matches(".dw-held, .dw-actions *");
    this.isFocusOwed ||= isNewScene || isGone || this.game.selected !== void 0 && focused.matches(".dw-selected");
    if (!this.isFocusOwed || this.game.isBusy) return;
    this.isFocusOwed = false;
    if (this.usesKeys && (isInPlay || isGone)) focus(this.controls.nextStop);
  }
};

// index.ts
var index_default = {
  render({ model, el: el2 }) {
    const life = new AbortController();
    const { root } = new View(model, life.signal);
    el2.append(root);
    return () => {
      life.abort();
      root.remove();
    };
  }
};
export {
  index_default as default
};
