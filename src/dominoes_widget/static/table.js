// camera.ts
var PADDING_PX = 9;
var LARGEST_UNIT_PX = 72;
function fit([across, down], [width, height]) {
  return Math.min((width - 2 * PADDING_PX) / across, (height - 2 * PADDING_PX) / down);
}
function shapeFor(layouts, size) {
  const units = layouts.map(({ room }) => fit(room, size));
  return units.indexOf(Math.max(...units));
}
function cameraFor({ box: [left, top, right, bottom] }, size) {
  const unit = Math.min(fit([right - left, bottom - top], size), LARGEST_UNIT_PX, size[1] / 3.6);
  return {
    unit,
    x: (size[0] - (left + right) * unit) / 2,
    y: (size[1] - (top + bottom) * unit) / 2
  };
}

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
  element.addEventListener("click", (event) => isEnabled(element) && onPress(event));
  return element;
}
function select(options, chosen) {
  const element = el("select");
  element.append(...options.map(([value, label]) => el("option", { value }, label)));
  element.value = chosen;
  return element;
}
function scroller(name, ...children) {
  const attributes = { class: "dw-scroller", role: "group", "aria-label": name, tabindex: 0 };
  return el("div", attributes, ...children);
}
function enable(element, enabled) {
  setAttribute(element, "aria-disabled", `${!enabled}`);
}
function isEnabled(element) {
  return element.getAttribute("aria-disabled") !== "true";
}
function show(element, isShown) {
  if (element.hidden === Boolean(isShown)) element.hidden = !isShown;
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
function scaleOf(element) {
  return element.getBoundingClientRect().width / element.offsetWidth || 1;
}
function watchSize(element, onSize, signal) {
  const observer = new ResizeObserver(([entry]) => {
    if (entry?.contentRect.width) onSize(entry.contentRect.width, entry.contentRect.height);
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

// motion.ts
var stillness = matchMedia("(prefers-reduced-motion: reduce)");
function prefersStillness() {
  return stillness.matches;
}
function arrive(element, from) {
  if (prefersStillness()) return;
  requestAnimationFrame(
    () => element.animate([{ ...from, offset: 0 }], { duration: 280, easing: "ease-out" })
  );
}
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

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

// board.ts
var ENDS = ["start", "end", "top", "bottom"];
var DRAWN_UNIT_PX = 50;
var DROP_REACH_PX = 40;
var SMALLEST_MARKER_PX = 24;
var LARGEST_MARKER_PX = 58;
var MARKER_WITH_NAME_PX = 50;
var Board = class {
  constructor(onEnd, signal) {
    this.onEnd = onEnd;
    const onSize = (width, height) => {
      const isLike = width === this.size[0] && Math.abs(height / this.shapedFor - 1) < 0.25;
      if (!isLike) [this.shape, this.shapedFor] = [void 0, height];
      this.size = [width, height];
      this.element.classList.remove("dw-gliding");
      if (this.scene) this.place(this.scene);
    };
    watchSize(this.element, onSize, signal);
  }
  onEnd;
  line = el("div", { "data-line": "", role: "group", "aria-label": "The line" });
  markers = /* @__PURE__ */ new Map();
  tiles = /* @__PURE__ */ new Map();
  element = el("div", { class: "dw-board" }, this.line);
  size = [640, 240];
  shape;
  shapedFor = 0;
  scene;
  camera = { unit: 0, x: 0, y: 0 };
  /** The open ends, from left to right as they lie. */
  get endsInOrder() {
    const { ends = [], layouts = [] } = this.scene ?? {};
    const markers = layouts[this.shape ?? 0]?.markers ?? [];
    const across = ends.map(({ name }, index) => ({ name, x: markers[index]?.[0] ?? 0 }));
    return across.sort((a, b) => a.x - b.x).map(({ name }) => name);
  }
  /** An element's centre, measured from the board's corner. */
  offsetOf(element) {
    const [x, y] = centreOf(element);
    const { left, top } = this.element.getBoundingClientRect();
    const scale = scaleOf(this.element);
    return [(x - left) / scale, (y - top) / scale];
  }
  /** `from` is the offset that the tile just laid comes from. */
  draw(scene, from) {
    this.element.classList.toggle("dw-gliding", this.scene !== void 0);
    this.element.classList.toggle("dw-empty", !scene.laid.length);
    this.scene = scene;
    this.lay(scene.laid);
    this.mark(scene);
    const layout = this.place(scene);
    const index = scene.laid.findIndex(({ mark }) => mark === "last");
    const [x = 0, y = 0] = layout.places[index] ?? [];
    const laid = this.line.children[index];
    if (!from || !laid) return;
    const { unit, x: left, y: top } = this.camera;
    const [dx, dy] = [(from[0] - left) / unit - x, (from[1] - top) / unit - y];
    arrive(laid, { translate: `${dx * DRAWN_UNIT_PX}px ${dy * DRAWN_UNIT_PX}px`, rotate: "90deg" });
  }
  /** Lights the ends that a tile may go to, and marks the one that it is over or is meant for. */
  light(ends, aimed) {
    this.element.classList.toggle("dw-lit", ends.includes(null));
    for (const [end, marker] of this.markers) {
      marker.classList.toggle("dw-lit", ends.includes(end));
      marker.classList.toggle("dw-aimed", aimed === end);
    }
  }
  /** The end at a point of the screen; `null` for an empty table, and undefined for neither. */
  endAt([x, y]) {
    if (!this.tiles.size) {
      const { left, top, right, bottom } = this.element.getBoundingClientRect();
      return x > left && x < right && y > top && y < bottom ? null : void 0;
    }
    const centres = [...this.markers.values()].map(centreOf);
    const distances = centres.map(([mx, my]) => Math.hypot(mx - x, my - y));
    const nearest = Math.min(...distances);
    const reach = Math.max(DROP_REACH_PX, 1.8 * this.camera.unit) * scaleOf(this.element);
    return nearest < reach ? [...this.markers.keys()][distances.indexOf(nearest)] : void 0;
  }
  lay(laid) {
    const keys = laid.map(({ halves }) => halves.join());
    for (const [key, element] of this.tiles) {
      if (keys.includes(key)) continue;
      element.remove();
      this.tiles.delete(key);
    }
    laid.forEach(({ tile, halves, mark }, index) => {
      const element = this.tiles.get(halves.join()) ?? el("div", { role: "img" }, tileFace(halves, false));
      this.tiles.set(halves.join(), element);
      const there = this.line.children[index];
      if (there !== element) this.line.insertBefore(element, there ?? null);
      const note = { last: ", laid last", suggested: ", the better move", none: "" }[mark ?? "none"];
      setAttribute(element, "class", mark ? `dw-laid dw-${mark}` : "dw-laid");
      setAttribute(element, "aria-label", spoken(halves.join("-")) + note);
      if (mark === "suggested") element.removeAttribute("data-tile");
      else setAttribute(element, "data-tile", tile);
    });
  }
  mark({ ends }) {
    for (const [name, marker] of this.markers) {
      if (ends.some((end) => end.name === name)) continue;
      marker.remove();
      this.markers.delete(name);
    }
    for (const { name, number } of ends) {
      const marker = this.markers.get(name) ?? this.newMarker(name);
      setAttribute(marker, "aria-label", `Open ${name}: ${number}`);
      redraw(marker, number, () => [
        el("span", { class: "dw-initial" }, name.charAt(0).toUpperCase()),
        el("b", {}, `${number}`),
        el("span", { class: "dw-end-name" }, name)
      ]);
    }
  }
  newMarker(end) {
    const marker = el("div", { class: `dw-marker dw-for-${end}`, "data-end": end, role: "img" });
    marker.addEventListener("click", () => this.onEnd(end));
    this.markers.set(end, marker);
    this.element.append(marker);
    return marker;
  }
  place({ layouts, ends }) {
    this.shape ??= shapeFor(layouts, this.size);
    const layout = layouts[this.shape];
    this.camera = cameraFor(layout, this.size);
    const { unit, x: left, y: top } = this.camera;
    const moved = (x, y) => `transform:translate(${x}px,${y}px)`;
    setAttribute(this.line, "style", `${moved(left, top)} scale(${unit / DRAWN_UNIT_PX})`);
    layout.places.forEach(([x, y, angle], index) => {
      const tile = this.line.children[index];
      const at = `left:${x * DRAWN_UNIT_PX}px;top:${y * DRAWN_UNIT_PX}px`;
      if (tile) setAttribute(tile, "style", `${at};rotate:${angle}deg`);
    });
    const size = Math.min(Math.max(1.7 * unit, SMALLEST_MARKER_PX), LARGEST_MARKER_PX);
    ends.forEach(({ name }, index) => {
      const [x = 0, y = 0] = layout.markers[index] ?? [];
      const marker = this.markers.get(name);
      if (!marker) return;
      setAttribute(
        marker,
        "style",
        `${moved(left + x * unit, top + y * unit)};--dw-size:${size}px`
      );
      marker.classList.toggle("dw-named", size >= MARKER_WITH_NAME_PX);
    });
    return layout;
  }
};

// actions.ts
var Actions = class {
  constructor(client, board, onNewMatch) {
    this.client = client;
    this.board = board;
    this.endButtons = new Map(ENDS.map((end) => [end, this.endButton(end)]));
    const deliberate = (press) => (event) => event.detail < 2 && press();
    const needed = {
      draw: button("Draw", () => client.move("draw"), "D"),
      pass: button("Pass", () => client.move("pass"), "P"),
      next: button(
        "Next round",
        deliberate(() => client.askOfScene("next"))
      ),
      again: button("Play again", deliberate(onNewMatch))
    };
    const aids = {
      undo: button("Undo", () => client.askOfScene("undo"), "U"),
      hint: button("Hint", () => client.askOfScene("hint"), "H")
    };
    const review = button(
      "Review",
      deliberate(() => client.ask({ action: "review" }))
    );
    for (const each of Object.values(needed)) each.classList.add("dw-primary");
    this.element.append(this.ends, ...Object.values(needed));
    this.aids.append(...Object.values(aids), review);
    this.buttons = { ...needed, ...aids, review };
  }
  client;
  board;
  element = el("div", { class: "dw-actions" });
  aids = el("div", { class: "dw-aids" });
  ends = el("div", { class: "dw-ends" });
  endButtons;
  buttons;
  /** The button that the moment calls for, if there is one. */
  get first() {
    return this.usable[0];
  }
  step(by) {
    const buttons = this.usable;
    const index = buttons.indexOf(focusedIn(this.element));
    focus(buttons[Math.min(Math.max(index + by, 0), buttons.length - 1)]);
  }
  draw() {
    const { scene, table, selected, isBusy } = this.client;
    const { draw, pass, next, again, hint, undo, review } = this.buttons;
    const { live } = table;
    const { result } = scene;
    show(this.element, live);
    show(this.aids, live);
    this.aids.classList.toggle("dw-choosing", selected !== void 0);
    this.drawEnds(selected?.ends ?? []);
    show(pass, !selected && !result);
    show(draw, !selected && !result && scene.draws);
    show(next, result && !result.match);
    show(again, result?.match && !live?.isWhatIf);
    show(hint, !result);
    show(review, result && live?.canReview);
    enable(draw, scene.canDraw);
    enable(pass, scene.canPass);
    enable(hint, !isBusy && scene.seats[0]?.isOnTurn === true);
    enable(undo, !isBusy && live?.canUndo === true);
    for (const waits of [next, again, review]) enable(waits, !isBusy);
  }
  get usable() {
    const all = [...this.element.querySelectorAll("button")];
    return this.element.hidden ? [] : all.filter((each) => !each.hidden && isEnabled(each));
  }
  /** In the order in which the ends lie, each with its marker's colour and number. */
  drawEnds(open) {
    const ends = open.length ? this.board.endsInOrder.filter((end) => open.includes(end)) : [];
    const buttons = ends.map((end) => this.endButtons.get(end));
    for (const { name, number } of this.client.scene.ends)
      setAttribute(this.endButtons.get(name), "data-number", `${number}`);
    const { children } = this.ends;
    if (buttons.length !== children.length || buttons.some((each, i) => each !== children[i]))
      this.ends.replaceChildren(...buttons);
  }
  endButton(end) {
    const label = end.charAt(0).toUpperCase() + end.slice(1);
    const element = button(label, () => this.client.choose(end), label.charAt(0));
    element.classList.add("dw-primary", `dw-for-${end}`);
    element.setAttribute("aria-label", label);
    const aim = (aimed) => () => this.board.light(this.client.selected?.ends ?? [], aimed);
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, aim(end));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, aim());
    return element;
  }
};

// connection.ts
var PATIENCE_MS = 1e3;
var LONGEST_WAIT_MS = 4e3;
var Connection = class {
  constructor(link, on, signal) {
    this.link = link;
    this.on = on;
    this.table = link.table();
    link.listen(
      () => {
        this.table = link.table();
        on.table();
      },
      (message) => this.receive(message)
    );
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }
  link;
  on;
  /** Python has not answered for a while: its kernel is busy or gone. */
  isOverdue = false;
  table;
  queue = [];
  timer;
  mayBeStuck = false;
  ask(request) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("x");
    return new Promise((resolve) => {
      this.queue.push({ envelope: { id, request }, resolve });
      if (this.queue.length === 1) this.sendFirst();
    });
  }
  sendFirst() {
    clearTimeout(this.timer);
    const envelope = this.queue[0]?.envelope;
    if (!envelope) return;
    this.repeatAfter(PATIENCE_MS, envelope);
    attempt(() => this.link.setRequest(envelope));
    if (this.mayBeStuck) attempt(() => this.link.sendMessage(envelope));
  }
  repeatAfter(wait, envelope) {
    this.timer = setTimeout(() => {
      this.isOverdue = this.mayBeStuck = true;
      this.repeatAfter(Math.min(2 * wait, LONGEST_WAIT_MS), envelope);
      attempt(() => this.link.sendMessage(envelope));
      this.on.overdue();
    }, wait);
  }
  receive(message) {
    const first = this.queue[0];
    if (message.kind === "copy") {
      this.on.copy(message.copy);
    } else if (first && message.id === first.envelope.id) {
      this.queue.shift();
      this.isOverdue = false;
      first.resolve(message.reply);
      this.sendFirst();
    } else if (first && this.link.requestId() !== first.envelope.id) {
      this.sendFirst();
    }
  }
};
function attempt(send) {
  try {
    send();
  } catch {
  }
}

// playback.ts
var PACES = { slow: 1.8, normal: 1, fast: 0.45, instant: 0 };
var TURN_MS = 750;
var FIRST_DRAW_MS = 500;
var LATER_DRAW_MS = 150;
var Playback = class {
  /** `pace` scales every pause. `onShow` gets the scenes that came due; the last is `shown`. */
  constructor(shown, pace, onShow, signal) {
    this.shown = shown;
    this.pace = pace;
    this.onShow = onShow;
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }
  shown;
  pace;
  onShow;
  queue = [];
  timer;
  shownAt = 0;
  get isPlaying() {
    return this.queue.length > 0;
  }
  /** The first scene is the viewer's own change, so it has no pause. Any still waiting go. */
  play(scenes) {
    this.shown = scenes.find(({ serial }) => serial === this.shown.serial) ?? this.shown;
    this.queue = scenes.filter(({ serial }) => serial > this.shown.serial);
    this.advance(scenes[0]);
  }
  jumpTo(scene) {
    this.queue = [scene];
    this.advance(scene);
  }
  advance(atOnce) {
    clearTimeout(this.timer);
    const due = [];
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      const wait = next === atOnce ? 0 : this.shownAt + this.pause(next) - Date.now();
      if (wait > 0) {
        this.timer = setTimeout(() => this.advance(), wait);
        break;
      }
      this.queue.shift();
      this.shown = next;
      this.shownAt = Date.now();
      due.push(next);
    }
    if (due.length) this.onShow(due);
  }
  pause(next) {
    const drawMs = this.shown.last?.action === "draw" ? LATER_DRAW_MS : FIRST_DRAW_MS;
    return (next.last?.action === "draw" ? drawMs : TURN_MS) * this.pace();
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
  constructor(ask, onAnswer) {
    this.ask = ask;
    this.onAnswer = onAnswer;
  }
  ask;
  onAnswer;
  /** False until Python has weighed what this browser held when the table appeared. */
  isReady = false;
  /** Whether the store held the latest save when it was last looked at. */
  isCurrent = false;
  latest;
  /** The stored text that Python has seen. No other is ever overwritten. */
  weighed = null;
  isAsking = false;
  isOutOfStep = true;
  refusal = null;
  failure = null;
  /** Why this copy is not being kept, if it is not. */
  get trouble() {
    return this.refusal ?? this.failure;
  }
  receive(copy) {
    this.patch(copy);
    this.sync();
  }
  /** Call whenever the stored text may have changed. */
  sync() {
    if (this.isAsking) return;
    if (this.isOutOfStep) {
      void this.asking(() => this.fetch());
      return;
    }
    if (!this.latest) return;
    const { key, parts } = this.latest;
    const [text, there] = [parts.join(""), stored(key)];
    if (there !== null && there !== text && there !== this.weighed) {
      this.isCurrent = false;
      void this.asking(() => this.offer(there));
      return;
    }
    if (there === null) this.refusal = null;
    if (!this.refusal) {
      this.failure = there === text ? null : store(key, text);
      if (!this.failure) this.weighed = text;
    }
    this.isCurrent = !this.trouble;
  }
  patch({ key, sharedKey, base, version, parts }) {
    const old = this.latest;
    this.isOutOfStep = base !== null && base !== old?.version;
    if (this.isOutOfStep) return;
    const patched = parts.map(({ kept, added }, i) => (old?.parts[i] ?? "").slice(0, kept) + added);
    this.latest = { key, sharedKey, version, parts: patched };
  }
  async fetch() {
    const { copy } = await this.ask({ action: "copy" });
    this.isOutOfStep = false;
    if (!copy) return;
    this.patch(copy);
    if (this.isReady) return;
    const own = stored(copy.key);
    const shared = own === null && copy.sharedKey ? stored(copy.sharedKey) : null;
    const { isCopyTaken } = await this.offer(own ?? shared);
    if (shared !== null && isCopyTaken && copy.sharedKey) localStorage.removeItem(copy.sharedKey);
  }
  async offer(text) {
    const reply = await this.ask({ action: "offer", copy: text });
    this.weighed = text;
    this.refusal = reply.error ?? null;
    return reply;
  }
  async asking(work) {
    this.isAsking = true;
    await work();
    this.isAsking = false;
    this.isReady = true;
    this.sync();
    this.onAnswer();
  }
};

// client.ts
var PACE_KEY = "dominoes-widget-pace";
var STORAGE_CHECK_MS = 1e3;
var IF_GONE = "If the kernel has stopped or restarted, run this cell again.";
var WAITING = `Waiting for Python. If a cell is running, let it finish. ${IF_GONE}`;
var THINKING = `Waiting for Python: the computer is still thinking. ${IF_GONE}`;
var ASLEEP = "This table is resting, since newer ones show the same game. Click it to play here.";
var Client = class {
  /** `onChange` gets the scenes that have come on since it was last called. */
  constructor(link, onChange, signal) {
    this.onChange = onChange;
    const listener = {
      table: () => this.receive(),
      copy: (copy) => this.copy.receive(copy),
      overdue: () => onChange()
    };
    this.menu = link.menu;
    this.connection = new Connection(link, listener, signal);
    this.screen = this.table.screen;
    const pace = () => prefersStillness() ? 0 : PACES[this.paceName] ?? 1;
    this.playback = new Playback(this.latest, pace, (due) => this.show(due), signal);
    const chosen = stored(PACE_KEY);
    if (chosen && Object.hasOwn(PACES, chosen)) this.paceName = chosen;
    this.copy = new BrowserCopy(
      (request) => this.connection.ask(request),
      () => onChange()
    );
    this.copy.sync();
    this.catchUp();
    const timer = setInterval(() => this.checkStorage(), STORAGE_CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    window.addEventListener("storage", () => this.checkStorage(), { signal });
  }
  onChange;
  selected;
  hint;
  /** The tile that Python has been asked to lay. */
  sent;
  copy;
  menu;
  paceName = "normal";
  said;
  screen;
  isAsking = false;
  drawsOwed = 0;
  odds = /* @__PURE__ */ new Map();
  wanted;
  inBackground = /* @__PURE__ */ new Set();
  connection;
  playback;
  get table() {
    return this.connection.table;
  }
  get scene() {
    return this.playback.shown;
  }
  get isBusy() {
    const { isSettled, isBehind } = this.table;
    const isWaiting = this.isAsking || this.wanted !== void 0 || !this.copy.isReady;
    return isWaiting || this.playback.isPlaying || !isSettled || isBehind;
  }
  get remark() {
    if (this.connection.isOverdue) return this.table.isSettled ? WAITING : THINKING;
    return this.table.isAsleep ? ASLEEP : this.said ?? this.hint?.words;
  }
  get pace() {
    return this.paceName;
  }
  set pace(pace) {
    this.paceName = pace;
    if (this.table.isSaved) store(PACE_KEY, pace);
  }
  /** The step of a review or replay that is on show, or on its way. */
  get step() {
    return this.wanted?.step ?? this.table.study?.step ?? 0;
  }
  held(tile) {
    return this.scene.hand.find((held) => held.tile === tile);
  }
  tap(tile) {
    const held = this.held(tile);
    if (!held || this.isBusy) return;
    if (held.ends.length === 1) {
      this.lay(tile, held.ends[0]);
      return;
    }
    const ends = held.ends.length === this.scene.ends.length && held.ends.length === 2;
    const choose = `${tile} fits ${ends ? "both" : held.ends.length} ends: choose one.`;
    this.selected = held.ends.length && this.selected?.tile !== tile ? held : void 0;
    this.said = this.selected ? choose : held.why ?? void 0;
    this.onChange();
  }
  choose(end) {
    if (this.selected) this.lay(this.selected.tile, end);
  }
  lay(tile, end) {
    if (this.isBusy || !this.table.live) return;
    this.sent = tile;
    this.move(end ? `${tile}@${end}` : tile);
  }
  move(move) {
    if (this.table.live) void this.ask({ action: "move", move, serial: this.scene.serial });
  }
  askOfScene(action) {
    if (this.table.live) void this.ask({ action, serial: this.scene.serial });
  }
  /** A D that comes before the last one's answer still counts, if drawing is still allowed. */
  drawByKey() {
    if (this.isBusy && this.scene.canDraw) this.drawsOwed += 1;
    else this.move("draw");
  }
  cancel() {
    this.selected = this.said = this.hint = void 0;
    this.onChange();
  }
  wake() {
    if (this.table.isAsleep) void this.ask({ action: "wake" });
  }
  /** Ignored while busy, so that ten quick clicks make one move. */
  async ask(request) {
    if (this.isBusy) return;
    this.isAsking = true;
    const reply = this.connection.ask(request);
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
  /** For a dialog, which shows the reply itself. */
  query(request) {
    return this.connection.ask(request);
  }
  /** Goes to a step of a review or replay. Of quick changes, the last is the one that counts. */
  async look(step, reveal = this.wanted?.reveal ?? this.table.study?.reveal) {
    const { study } = this.table;
    if (!study) return;
    const isOnItsWay = this.wanted !== void 0;
    const within = Math.min(Math.max(step, 0), study.lastStep);
    this.wanted = { action: "look", step: within, reveal: reveal ?? false };
    this.onChange();
    if (isOnItsWay) return;
    for (let asked; this.wanted && asked !== this.wanted; ) {
      asked = this.wanted;
      await this.connection.ask(asked);
    }
    this.wanted = void 0;
    this.onChange();
  }
  /** The odds of the scene on show. They are worked out only while someone looks at them. */
  oddsShown() {
    const { screen, scene } = this;
    const rows = this.odds.get(scene.serial);
    if (rows || this.table.isAsleep) return rows;
    this.askInBackground("odds", ({ odds: odds2 = [] }) => {
      if (screen !== this.screen) return;
      this.odds = /* @__PURE__ */ new Map([[scene.serial, []]]);
      for (const { serial, rows: rows2 } of odds2) this.odds.set(serial, rows2);
    });
    return void 0;
  }
  get latest() {
    return this.table.scenes.at(-1);
  }
  receive() {
    const { screen, scenes, isBehind } = this.table;
    const [serial, isNewScreen] = [this.scene.serial, screen !== this.screen];
    this.screen = screen;
    if (isNewScreen) this.odds.clear();
    if (isNewScreen || isBehind) this.playback.jumpTo(this.latest);
    else this.playback.play(scenes);
    if (!isNewScreen && this.scene.serial === serial) this.onChange();
    this.catchUp();
  }
  /** Python has work that it does only when asked. */
  catchUp() {
    const { isBehind, study } = this.table;
    if (isBehind) this.askInBackground("refresh", () => {
    });
    if (study && study.progress < 1 && !this.said)
      this.askInBackground("assess", ({ error }) => {
        if (this.table.study) this.said = error;
      });
  }
  askInBackground(action, onReply) {
    if (this.inBackground.has(action)) return;
    this.inBackground.add(action);
    void this.connection.ask({ action }).then((reply) => {
      this.inBackground.delete(action);
      onReply(reply);
      this.onChange();
      this.catchUp();
    });
  }
  checkStorage() {
    if (this.table.isAsleep || this.table.isBehind) return;
    const { isCurrent, trouble } = this.copy;
    this.copy.sync();
    if (isCurrent !== this.copy.isCurrent || trouble !== this.copy.trouble) this.onChange();
  }
  show(scenes) {
    this.selected = this.said = this.hint = void 0;
    this.onChange(scenes);
  }
};

// dialog.ts
var MARGIN_PX = 8;
var LEAST_WIDTH_PX = 320;
var LEAST_HEIGHT_PX = 420;
var Dialog = class {
  constructor(root, signal) {
    this.root = root;
    this.element.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.close();
    });
    window.addEventListener("resize", () => this.isOpen && this.place(), { signal });
  }
  root;
  element = el("dialog", { class: "dw-dialog" });
  opener = null;
  get isOpen() {
    return this.element.open;
  }
  /** Takes the place of whatever is open. `body` scrolls if it must; `buttons` stay in sight. */
  open(name, body, buttons, first) {
    if (!this.isOpen) this.opener = focusedIn(this.root);
    this.element.setAttribute("aria-label", name);
    this.element.replaceChildren(
      el("div", { class: "dw-heading" }, name),
      body,
      el("div", { class: "dw-choices" }, ...buttons)
    );
    this.place();
    if (!this.isOpen) this.element.showModal();
    focus(first ?? buttons[0]);
  }
  confirm(question, detail, deed, onYes, onNo) {
    const yes = button(deed, () => {
      if (!onNo) this.close();
      onYes();
    });
    yes.classList.add("dw-primary");
    this.open(question, el("p", {}, detail), [button("Cancel", onNo ?? (() => this.close())), yes]);
  }
  closer(label) {
    return button(label, () => this.close());
  }
  /** With `toTable`, the focus goes to the table, not to the button that opened the dialog. */
  close(toTable = false) {
    this.element.close();
    this.element.replaceChildren();
    focus(this.root);
    if (!toTable) focus(this.opener);
  }
  /** Returns whether the key was used. Tab would otherwise leave for the browser's own controls. */
  press(key, event) {
    if (key === "escape") this.close();
    if (key !== "tab") return key === "escape" || key === "enter" && event.repeat;
    const all = this.element.querySelectorAll("button, input, select, [tabindex]");
    const stops = [...all].filter((stop) => !stop.matches(":disabled"));
    const index = stops.indexOf(focusedIn(this.element));
    stops.at((index + (event.shiftKey ? -1 : 1)) % stops.length)?.focus();
    return true;
  }
  /** Over the part of the table that is in sight, or more of the window if that is small. */
  place() {
    const table = this.root.getBoundingClientRect();
    const span = (from, to, room, least) => {
      const [low, high] = [Math.max(from, 0), Math.min(to, room)];
      const size = Math.min(Math.max(high - low, least), room);
      const start = Math.min(Math.max((low + high - size) / 2, 0), room - size);
      return { size: size - 2 * MARGIN_PX, start: start + MARGIN_PX };
    };
    const isWideEnough = table.width >= 240;
    const across = span(table.left, table.right, innerWidth, isWideEnough ? 0 : LEAST_WIDTH_PX);
    const down = span(table.top, table.bottom, innerHeight, LEAST_HEIGHT_PX);
    Object.assign(this.element.style, {
      left: `${across.start + across.size / 2}px`,
      top: `${down.start + down.size / 2}px`,
      maxWidth: `${across.size}px`,
      maxHeight: `${down.size}px`
    });
  }
};

// drag.ts
var SLOP_PX = 6;
var Drag = class {
  constructor(hand, listener) {
    this.hand = hand;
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
  hand;
  listener;
  held;
  hasMoved = false;
  get isActive() {
    return this.held !== void 0 && this.hasMoved;
  }
  end(point) {
    const held = this.held;
    this.held = void 0;
    if (!held || !this.hasMoved) return;
    held.button.classList.remove("dw-dragged");
    this.listener.drop(held.tile, point);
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
    event.preventDefault();
  }
  move(event) {
    if (event.pointerId !== this.held?.pointer) return;
    const { button: button2, tile, from } = this.held;
    const [dx, dy] = [event.clientX - from[0], event.clientY - from[1]];
    this.hasMoved ||= Math.hypot(dx, dy) > SLOP_PX;
    if (!this.hasMoved) return;
    button2.classList.add("dw-dragged");
    const scale = scaleOf(this.hand);
    button2.style.transform = `translate(${dx / scale}px, ${dy / scale}px)`;
    this.listener.over(tile, [event.clientX, event.clientY]);
  }
};

// footer.ts
var Footer = class {
  saved = el("span", { class: "dw-saved" });
  keys = el("span", { class: "dw-keys" });
  // Keys reach the table only while it has the focus, so the style sheet shows one or the other.
  noKeys = el("span", { class: "dw-no-keys" }, "Click the table to use keys");
  element = el("div", { class: "dw-footer" }, this.saved, this.keys, this.noKeys);
  draw({ table, scene, copy }) {
    const { live, study } = table;
    const playing = `\u2190 \u2192 Enter \xB7${scene.draws ? " D draw \xB7" : ""} P pass \xB7 U undo`;
    const studying = study?.kind === "Review" ? "\u2190 \u2192 step \xB7 M mistake" : "\u2190 \u2192 step";
    setText(this.keys, live ? playing : studying);
    const { file, whyUnsaved } = live ?? { file: null, whyUnsaved: "" };
    const inBrowser = copy.isCurrent;
    redraw(this.saved, [whyUnsaved, file, inBrowser], () => {
      if (whyUnsaved !== null) return [whyUnsaved];
      if (!file) return [inBrowser ? "Saved in this browser" : "Not saved."];
      return [
        inBrowser ? "Saved in this browser and in " : "Saved in ",
        el("span", { class: "dw-file" }, file),
        el("span", { class: "dw-a-file" }, "a file")
      ];
    });
  }
};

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
      if (hand.some((held) => held.tile === tile)) continue;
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
    const best = Math.floor(Math.max(SMALLEST_PX, ...widths));
    setAttribute(this.element, "style", `--dw-held:${best}px;gap:${GAP_PX}px`);
  }
};

// help.ts
async function openHelp(dialog, client) {
  const text = scroller("Rules", "Waiting for Python.");
  dialog.open("Help", text, [dialog.closer("Close")], text);
  const { help = [] } = await client.query({ action: "help" });
  text.replaceChildren(
    ...help.flatMap(({ heading, lines }) => [
      el("div", { class: "dw-subheading" }, heading),
      el("ul", {}, ...lines.map((line) => el("li", {}, line)))
    ])
  );
}

// matches.ts
var PAGE_ROWS = 50;
var WHEN = new Intl.DateTimeFormat(void 0, { dateStyle: "medium", timeStyle: "short" });
async function openMatches(dialog, game, request = { action: "matches" }) {
  const body = scroller("Saved matches", "Waiting for Python.");
  body.classList.add("dw-matches");
  dialog.open("Matches", body, [dialog.closer("Close")], body);
  const reply = await game.query(request);
  const { matches } = reply.matches ? reply : await game.query({ action: "matches" });
  const { rows = [], tally = [] } = matches ?? {};
  const list = el("ul");
  const more = button("Show more", () => focus(addPage()?.querySelector("button")));
  const addPage = () => {
    const page = rows.slice(list.children.length, list.children.length + PAGE_ROWS);
    const items = page.map((row2) => item(row2, dialog, game));
    list.append(...items);
    if (list.children.length === rows.length) more.remove();
    return items[0];
  };
  const unsaved = game.table.live?.whyUnsaved;
  const notes = [reply.error, unsaved, ...tally].filter((note) => note);
  body.replaceChildren(...notes.map((note) => el("p", {}, note ?? "")), list, more);
  addPage();
}
function item(row2, dialog, game) {
  const { match, settings, level, score: score2, result } = row2;
  const act = (action) => () => {
    dialog.close(true);
    void game.ask({ action, match });
  };
  const remove = () => dialog.confirm(
    "Delete this match?",
    `${settings}, at ${score2}. It cannot be brought back.`,
    "Delete it",
    () => openMatches(dialog, game, { action: "delete", match }),
    () => openMatches(dialog, game)
  );
  const facts = [WHEN.format(Math.min(1e3 * row2.savedAt, 8e15)), level && `against ${level}`];
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("b", {}, `${result}, ${score2}`, row2.isCurrent ? " (on the table)" : ""),
      el("div", {}, settings),
      el("div", { class: "dw-soft" }, facts.filter(Boolean).join(", "))
    ),
    el(
      "div",
      { class: "dw-choices" },
      row2.isCurrent ? "" : button(row2.isOver ? "Open" : "Resume", act("resume")),
      row2.canReview ? button("Review", act("reviewSaved")) : "",
      row2.canDelete ? button("Delete", remove) : ""
    )
  );
}

// new-match.ts
var PLAYERS_FOR_TEAMS = "4";
function openNewMatch(dialog, client) {
  const { menu, scene, table } = client;
  if (!table.live) return;
  const { settings, isInProgress, file } = table.live;
  const variants = menu.variants.map(({ name, title }) => [name, title]);
  const levels = menu.levels.map((level) => [level, level]);
  const seated = [...new Set(scene.seats.slice(1).map(({ level }) => level))].join(", ");
  const fields = {
    Game: select(variants, settings.variant),
    Players: select(
      ["2", "3", "4"].map((n) => [n, n]),
      `${settings.players}`
    ),
    Target: el("input", { type: "number", min: 1, max: menu.maxTarget, required: "" }),
    Level: select(settings.level ? levels : [["", seated], ...levels], settings.level ?? ""),
    Partners: el("input", { type: "checkbox" }),
    Spinner: el("input", { type: "checkbox" })
  };
  const { Game: variant, Players: players, Target: target, Partners: teams } = fields;
  target.value = `${settings.target}`;
  teams.checked = settings.teams;
  fields.Spinner.checked = settings.spinner;
  let isTargetTyped = false;
  target.addEventListener("input", () => isTargetTyped = true);
  variant.addEventListener("change", () => {
    if (!isTargetTyped) target.value = `${menu.variants[variant.selectedIndex]?.target}`;
  });
  teams.addEventListener("change", () => {
    if (teams.checked) players.value = PLAYERS_FOR_TEAMS;
  });
  players.addEventListener("change", () => {
    teams.checked &&= players.value === PLAYERS_FOR_TEAMS;
  });
  const chosen = () => ({
    variant: variant.value,
    players: Number(players.value),
    teams: teams.checked,
    spinner: fields.Spinner.checked
  });
  const caveat = el("p", { role: "status" });
  const explainLevel = () => {
    const table2 = Object.entries(chosen());
    const isLearned = menu.expertTables.some((each) => table2.every(([k, v]) => each[k] === v));
    const isHard = fields.Level.value === "expert" && !isLearned;
    setText(caveat, isHard ? "At this table, expert and hard play alike." : "");
  };
  const notes = { Partners: "two against two", Spinner: "four open ends" };
  const fate = file ? "The match in progress goes to Matches, where you can resume it." : "The match in progress is not in a file, so it will be lost.";
  const form = el(
    "form",
    { class: "dw-scroller" },
    ...Object.entries(fields).map(([name, field]) => {
      field.setAttribute("aria-label", name);
      return el("label", {}, name, el("span", {}, field, notes[name] ?? ""));
    }),
    caveat,
    isInProgress ? el("p", {}, fate) : ""
  );
  form.addEventListener("change", explainLevel);
  explainLevel();
  const deal = button(
    isInProgress && !file ? "Drop it and deal" : "Deal",
    () => form.requestSubmit()
  );
  deal.classList.add("dw-primary");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close(true);
    void client.ask({
      action: "new",
      serial: client.scene.serial,
      settings: { ...chosen(), target: target.valueAsNumber, level: fields.Level.value || null }
    });
  });
  dialog.open("New match", form, [dialog.closer("Cancel"), deal], variant);
}

// header.ts
var Header = class {
  constructor(client, dialog, panelButtons, signal) {
    this.client = client;
    this.dialog = dialog;
    this.panelButtons = panelButtons;
    this.buttons = {
      review: button("Review", () => client.ask({ action: "review" })),
      matches: button("Matches", () => openMatches(dialog, client)),
      fresh: button("New match", () => openNewMatch(dialog, client)),
      back: button("Back", () => this.goBack())
    };
    const { review, matches, fresh, back } = this.buttons;
    const help = button("Help", () => openHelp(dialog, client));
    this.opener.classList.add("dw-opener");
    this.opener.setAttribute("aria-label", "Menu");
    back.classList.add("dw-back-button");
    back.append(this.destination);
    this.tools.append(review, matches, fresh, help);
    this.menu.append(...panelButtons, this.paceChooser());
    const title = el("div", { class: "dw-title" }, this.name, this.round);
    this.element.append(title, back, this.tools, this.opener, this.menu);
    this.toggle(false);
    const onChoice = ({ target }) => target.matches("button") && this.close();
    this.menu.addEventListener("click", onChoice, { capture: true });
    const onElsewhere = (event) => {
      const path = event.composedPath();
      if (!path.includes(this.menu) && !path.includes(this.opener)) this.toggle(false);
    };
    for (const type of ["pointerdown", "focusin"])
      window.addEventListener(type, onElsewhere, { capture: true, signal });
  }
  client;
  dialog;
  panelButtons;
  element = el("div", { class: "dw-header" });
  name = el("b");
  round = el("span");
  destination = el("span", { class: "dw-destination" });
  tools = el("div", { class: "dw-tools" });
  menu = el("div", { class: "dw-menu", hidden: "" });
  opener = button("Menu", () => this.toggle(this.menu.hidden === true));
  buttons;
  /** Returns whether the menu was open. */
  close() {
    if (this.menu.hidden) return false;
    if (focusedIn(this.menu)) focus(this.opener);
    this.toggle(false);
    return true;
  }
  /** On a narrow table the tools go in the menu, and `own` takes their place. */
  arrange(own) {
    if (own) this.menu.prepend(this.tools);
    setText(this.opener, own ? "" : "Menu");
    this.opener.before(own ?? this.tools);
  }
  draw() {
    const { scene, table, isBusy } = this.client;
    const { review, matches, fresh, back } = this.buttons;
    const { live, study } = table;
    const isHome = live && !live.isWhatIf;
    setText(this.name, study?.kind ?? (live?.isWhatIf ? "What if" : scene.title));
    setText(this.round, `Round ${scene.round}`);
    show(review, isHome && !scene.result);
    show(matches, isHome);
    show(fresh, isHome);
    show(back, table.back);
    setAttribute(back, "aria-label", `Back to ${table.back}`);
    setText(this.destination, ` to ${table.back}`);
    show(this.panelButtons.at(-1), live);
    enable(review, !isBusy && live?.canReview === true);
    for (const waits of [matches, fresh, back]) enable(waits, !isBusy);
  }
  goBack() {
    const { client, dialog } = this;
    const leave = () => client.ask({ action: "back" });
    if (client.table.live?.isInProgress)
      dialog.confirm("Leave this what-if?", "Its moves are not kept.", "Leave it", leave);
    else void leave();
  }
  toggle(isOpen) {
    show(this.menu, isOpen);
    setAttribute(this.opener, "aria-expanded", `${isOpen}`);
  }
  paceChooser() {
    const paces = select(
      Object.keys(PACES).map((name) => [name, name]),
      this.client.pace
    );
    paces.setAttribute("aria-label", "Pace");
    let usesArrows = false;
    paces.addEventListener("keyup", () => usesArrows = true);
    paces.addEventListener("pointerdown", () => usesArrows = false);
    paces.addEventListener("change", () => {
      this.client.pace = paces.value;
      if (!usesArrows) this.close();
    });
    return el("label", {}, "Pace", paces);
  }
};

// keys.ts
function keyName({ key, code }) {
  const isOtherScript = new RegExp("^(\\P{ASCII}+|Dead|Process|Unidentified)$", "u").test(key);
  return (isOtherScript && /^Key[A-Z]$/.test(code) ? code.slice(3) : key).toLowerCase();
}
function captureKeys(root, onKey, signal) {
  const listener = (event) => {
    if (!event.composedPath().includes(root) && !root.querySelector("dialog[open]")) return;
    const key = keyName(event);
    const isCommand = event.ctrlKey || event.metaKey;
    const savesNotebook = isCommand && key === "s" && !event.shiftKey && !event.altKey;
    const runsCell = event.shiftKey && key === "enter" && !isCommand && !event.altKey;
    if (savesNotebook || runsCell) return;
    event.stopImmediatePropagation();
    if (isCommand && (key === "z" || key === "y")) {
      event.preventDefault();
      if (key === "z" && !event.shiftKey) onKey("undo", event);
    } else if (!isCommand && !event.altKey && onKey(key, event)) {
      event.preventDefault();
    }
  };
  window.addEventListener("keydown", listener, { capture: true, signal });
  for (const type of ["cut", "paste"]) root.addEventListener(type, (e) => e.stopPropagation());
  root.addEventListener("pointerdown", (event) => {
    const stop = event.target.closest(
      "button, input, select, [tabindex]"
    );
    stop?.focus({ preventScroll: true, focusVisible: false });
  });
}

// notices.ts
var Notices = class {
  constructor(client) {
    this.client = client;
  }
  client;
  element = el("div", { class: "dw-notices", role: "alert" });
  draw() {
    const { table, copy } = this.client;
    const notices = [...table.notices];
    if (copy.trouble) {
      const text = `The browser's copy is not being kept. ${copy.trouble}`;
      notices.push({ key: "browser", text, detail: "", offers: [], action: null });
    }
    redraw(this.element, notices, () => notices.map((notice) => this.notice(notice)));
  }
  notice({ key, text, detail, offers, action }) {
    const { client } = this;
    const buttons = offers.map(
      ({ label, match }) => button(label, () => client.ask({ action: "resume", match }))
    );
    if (action === "retry") buttons.push(button("Try again", () => client.ask({ action })));
    if (action === "dismiss") buttons.push(button("Dismiss", () => client.ask({ action, key })));
    return el(
      "div",
      { class: "dw-notice" },
      el("div", {}, text, detail && el("div", { class: "dw-detail" }, detail)),
      buttons.length ? el("div", { class: "dw-choices" }, ...buttons) : ""
    );
  }
};

// panel.ts
var PAGES = ["Log", "Scores", "Odds"];
var Panel = class {
  constructor(root, onToggle) {
    this.onToggle = onToggle;
    const close = button("Hide", () => {
      focus(root);
      this.toggle(void 0);
    });
    this.element.append(el("div", { class: "dw-panel-top" }, this.heading, close), this.body);
  }
  onToggle;
  element = el("div", { class: "dw-panel" });
  buttons = PAGES.map((page) => button(page, () => this.toggle(page)));
  heading = el("b");
  body = scroller("");
  page;
  /** Each page is of the scene on show, which may be behind the table's latest. */
  draw(client) {
    const { table, scene } = client;
    const page = this.page === "Odds" && !table.live ? void 0 : this.page;
    show(this.element, page);
    this.buttons.forEach((tab, index) => {
      setAttribute(tab, "aria-pressed", `${PAGES[index] === page}`);
    });
    if (!page) return;
    setAttribute(this.body, "aria-label", page);
    if (page === "Log") {
      const moves = table.log.slice(0, scene.moves);
      setText(this.heading, `Round ${scene.round}, latest first`);
      redraw(this.body, [page, moves, scene.result], () => log(scene, moves));
    } else if (page === "Scores") {
      const rounds = [...table.earlierGains, scene.roundGains];
      setText(this.heading, "Scores");
      redraw(this.body, [page, rounds, scene.sides], () => [sheet(rounds, scene)]);
    } else {
      const rows = client.oddsShown();
      setText(this.heading, "Chance of holding each number");
      redraw(this.body, [page, rows], () => rows?.length ? odds(rows) : []);
    }
  }
  toggle(page) {
    this.page = this.page === page ? void 0 : page;
    this.onToggle();
  }
};
function log({ result }, moves) {
  const items = moves.map((words) => el("li", {}, words)).reverse();
  return [el("div", {}, result?.headline ?? ""), el("ol", { reversed: "" }, ...items)];
}
function sheet(rounds, { sides }) {
  const rows = rounds.map((gains, index) => row(`${index + 1}`, gains.map(String)));
  const totals = sides.map(({ score: score2 }) => `${score2}`);
  const names = sides.map(({ name }) => name);
  const table = grid(["Round", ...names], rows);
  table.append(el("tfoot", {}, row("Total", totals)));
  return table;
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
    grid(["Has", ...seats.map(({ name }) => name)], rows),
    el("div", { class: "dw-soft" }, "\u2717 drew or passed on this number")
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
var PLACES = ["left", "across", "right"];
var SEATINGS = [["across"], ["left", "right"], ["left", "across", "right"]];
var Seats = class {
  own = el("div", { class: "dw-own" });
  boneyard = el("div", { class: "dw-boneyard" });
  count = el("div", { class: "dw-count" });
  cards = new Map(
    PLACES.map((place) => [place, el("div", { class: `dw-seat dw-${place}` })])
  );
  others = el("div", { class: "dw-others" }, ...this.cards.values());
  cardOf({ seats }, index) {
    const place = SEATINGS[seats.length - 2]?.[index - 1];
    return place && this.cards.get(place);
  }
  draw(scene) {
    const { seats, sides, target, boneyard, draws, sum } = scene;
    const hasPartners = sides.length < seats.length;
    const seating = SEATINGS[seats.length - 2] ?? [];
    for (const [place, card] of this.cards) {
      const seat = seats[seating.indexOf(place) + 1];
      show(card, seating.includes(place));
      if (!seating.includes(place)) redraw(card, null, () => []);
      if (!seat || !seating.includes(place)) continue;
      const side = hasPartners ? void 0 : sides[seat.side];
      card.classList.toggle("dw-on-turn", seat.isOnTurn);
      redraw(card, [seat, side, target], () => [
        el("b", { class: "dw-name" }, seat.name),
        el("span", { class: "dw-level" }, seat.level),
        side ? score(side, target) : "",
        tiles(seat),
        el("div", { class: "dw-did" }, seat.lastTurn)
      ]);
    }
    const own = seats[0];
    const shown = hasPartners ? sides : sides.slice(0, 1);
    this.own.classList.toggle("dw-on-turn", own.isOnTurn);
    this.own.classList.toggle("dw-sides", hasPartners);
    redraw(this.own, [shown, own.name, own.holding, target], () => [
      ...shown.map((side) => el("div", {}, el("b", {}, side.name), score(side, target))),
      el("span", { class: "dw-size" }, hasPartners ? `${own.name}: ` : "", own.holding)
    ]);
    redraw(
      this.boneyard,
      [boneyard, draws],
      () => draws || boneyard ? [draws ? "Boneyard " : "Not in play ", el("b", {}, `${boneyard}`)] : []
    );
    redraw(this.count, sum, () => sum ? ["Ends ", el("b", { class: "dw-sum" }, sum)] : []);
  }
};
function score({ score: score2, gain }, target) {
  return el(
    "div",
    { class: "dw-score" },
    el("b", {}, `${score2}`),
    gain ? el("span", { class: "dw-gain" }, `+${gain}`) : el("span", { class: "dw-target" }, `/ ${target}`)
  );
}
function tiles({ faceUp, size, holding }) {
  const faces = faceUp?.map(
    (tile) => el(
      "span",
      { class: "dw-shown", role: "img", "aria-label": spoken(tile) },
      tileFace(halvesOf(tile), true)
    )
  );
  const backs = Array.from({ length: size }, () => el("span", { class: "dw-back" }));
  return el(
    "div",
    { class: faces ? "dw-tiles dw-turned-up" : "dw-tiles" },
    el("div", {}, ...faces ?? backs),
    el("span", { class: "dw-size" }, holding)
  );
}

// shortcuts.ts
var SCROLLING_KEYS = [" ", "arrowup", "arrowdown", "pageup", "pagedown", "home", "end"];
var Shortcuts = class {
  constructor(client, hand, actions, study) {
    this.client = client;
    this.hand = hand;
    this.actions = actions;
    this.study = study;
  }
  client;
  hand;
  actions;
  study;
  /** Returns whether the key was used. */
  press(key, event) {
    const target = event.composedPath()[0];
    const isPress = key === "enter" || key === " ";
    if (isPress && target.matches("button")) return event.repeat;
    const hasOwnKeys = target.matches("select, .dw-scroller");
    if (hasOwnKeys && (isPress || SCROLLING_KEYS.includes(key))) return false;
    if (this.client.table.study ? this.study.press(key) : this.play(key, event.repeat)) return true;
    return SCROLLING_KEYS.includes(key) || key.length === 1 && target.matches("select");
  }
  play(key, isRepeat) {
    const { client, hand, actions } = this;
    if (key === "arrowleft" || key === "arrowright") {
      (client.selected ? actions : hand).step(key === "arrowleft" ? -1 : 1);
      return true;
    }
    if (isRepeat) return false;
    const end = ENDS.find((name) => name.charAt(0) === key);
    const tile = client.selected?.tile ?? focusedIn(hand.element)?.getAttribute("data-tile");
    if (end && tile) client.lay(tile, end);
    else if (key === "d") client.drawByKey();
    else if (key === "p") client.move("pass");
    else if (key === "h") client.askOfScene("hint");
    else if (key === "u" || key === "undo") client.askOfScene("undo");
    else if (key === "enter" || key === " ") focus(actions.first ?? hand.firstPlayable);
    else if (key === "escape") this.cancel();
    else return false;
    return true;
  }
  cancel() {
    const { selected } = this.client;
    if (selected) focus(this.hand.buttonOf(selected.tile));
    this.client.cancel();
  }
};

// status.ts
var MAX_ANNOUNCED = 30;
var Status = class {
  message = el("div", { class: "dw-message" });
  announcer = el("div", { class: "dw-unseen", role: "log", "aria-live": "polite" });
  announced;
  summary = "";
  /** A remark, such as a hint or a refusal, takes the place of a prompt but never of a result. */
  draw({ result, last, prompt }, study, remark) {
    const summary = study?.summary.join(" ") ?? "";
    if (summary && summary !== this.summary) this.announce(summary);
    this.summary = summary;
    const news = remark ?? (study ? `${study.headline} ${study.comment}` : void 0);
    if (news && news !== this.announced) this.announce(news);
    this.announced = news;
    let lines;
    if (study) lines = { lead: study.headline, rest: study.comment, remark };
    else if (result)
      lines = { banner: result.match, lead: result.headline, rest: result.detail, remark };
    else lines = remark ? { remark } : { lead: prompt, rest: last?.words };
    redraw(
      this.message,
      lines,
      () => Object.entries(lines).map(
        ([kind, text]) => text ? el("div", { class: `dw-${kind}` }, text) : ""
      )
    );
  }
  announceScene({ last, result, prompt, seats, sides }) {
    const scores = `Scores: ${sides.map(({ name, score: score2 }) => `${name} ${score2}`).join(", ")}.`;
    const parts = [
      last?.words,
      result?.headline,
      (result || sides.some(({ gain }) => gain)) && scores,
      result?.match,
      seats[0]?.isOnTurn && prompt
    ];
    this.announce(parts.filter(Boolean).join(" "));
  }
  announce(text) {
    this.announcer.append(el("div", {}, spoken(text)));
    if (this.announcer.children.length > MAX_ANNOUNCED) this.announcer.firstChild?.remove();
  }
};

// chart.ts
function drawChart({ chances, mistakes, roundStarts, lastStep }) {
  const across = (step) => 100 * step / Math.max(lastStep, 1);
  const down = (step) => 100 - 100 * (chances[step] ?? 0);
  const points = chances.map((_, step) => `${across(step).toFixed(2)},${down(step).toFixed(1)}`);
  const rounds = roundStarts.map((step) => `M${across(step)} 0V100`).join("");
  const curve = points.length ? [
    svg("polygon", { points: `0,100 ${points.join(" ")} 100,100` }),
    svg("path", { class: "dw-even", d: "M0 50H100" }),
    svg("polyline", { points: points.join(" ") })
  ] : [];
  return [
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      ...curve,
      svg("path", { d: rounds })
    ),
    ...mistakes.map(
      ({ step, grade }) => el("span", { "data-grade": grade, style: `left:${across(step)}%;top:${down(step)}%` })
    )
  ];
}

// study.ts
var Study = class {
  constructor(client, signal) {
    this.client = client;
    this.buttons = {
      back: button("\u2039", () => this.go(client.step - 1)),
      forward: button("\u203A", () => this.go(client.step + 1)),
      play: button("Play", () => this.setPlaying(!this.player)),
      mistake: button("Next mistake", () => this.toMistake(), "M"),
      reveal: button("Hands open", () => client.look(client.step, !client.table.study?.reveal)),
      playOn: button("Try again", () => {
        this.setPlaying(false);
        void client.ask({ action: "playOn" });
      })
    };
    this.buttons.back.setAttribute("aria-label", "Back");
    this.buttons.forward.setAttribute("aria-label", "Forward");
    this.buttons.playOn.classList.add("dw-primary");
    this.steps.append(...Object.values(this.buttons));
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    const track = el("div", { class: "dw-track" }, this.chart, this.cursor, this.slider);
    this.element.append(this.summary, el("div", { class: "dw-timeline" }, this.caption, track));
    signal.addEventListener("abort", () => clearInterval(this.player));
  }
  client;
  element = el("div", { class: "dw-study" });
  steps = el("div", { class: "dw-steps" });
  slider = el("input", { type: "range", min: 0, "aria-label": "Moment of the match" });
  summary = el("div", { class: "dw-summary" });
  caption = el("div", { class: "dw-soft" });
  chart = el("div", { class: "dw-chart", "aria-hidden": "true" });
  cursor = el("div", { class: "dw-cursor" });
  buttons;
  player;
  draw() {
    const { table, step } = this.client;
    const { study } = table;
    show(this.element, study);
    show(this.steps, study);
    if (!study) return;
    const { back, forward, play, mistake, reveal, playOn } = this.buttons;
    const { kind, lastStep, progress, chances, mistakes, roundStarts, summary } = study;
    const isReview = kind === "Review";
    const percent2 = Math.floor(100 * progress);
    this.element.classList.toggle("dw-review", isReview);
    this.element.classList.toggle("dw-stepping", step < lastStep && progress === 1);
    redraw(
      this.summary,
      [summary, percent2],
      () => progress < 1 ? [el("progress", { value: percent2, max: 100, "aria-label": "Working out the review" })] : summary.map((sentence) => el("p", {}, sentence))
    );
    redraw(this.chart, [chances, mistakes, roundStarts, lastStep], () => drawChart(study));
    setText(this.caption, progress < 1 ? `Working out the review: ${percent2}%` : study.caption);
    setAttribute(this.slider, "max", `${lastStep}`);
    setAttribute(this.slider, "aria-valuetext", spoken(`${study.caption}. ${study.headline}`));
    this.slider.valueAsNumber = step;
    setAttribute(this.cursor, "style", `left:${100 * step / Math.max(lastStep, 1)}%`);
    show(play, !isReview);
    show(mistake, isReview);
    setText(play, this.player ? "Pause" : "Play");
    setText(playOn, isReview ? "Try again" : "Play on from here");
    setAttribute(reveal, "aria-pressed", `${study.reveal}`);
    enable(back, step > 0);
    enable(forward, step < lastStep);
    enable(mistake, mistakes.length > 0);
    enable(playOn, study.canPlayOn);
  }
  /** Returns whether the key was used. */
  press(key) {
    const { step, table } = this.client;
    const { lastStep = 0, roundStarts = [] } = table.study ?? {};
    const targets = {
      arrowleft: step - 1,
      arrowdown: step - 1,
      arrowright: step + 1,
      arrowup: step + 1,
      pageup: roundStarts.filter((start) => start < step).at(-1) ?? 0,
      pagedown: roundStarts.find((start) => start > step) ?? lastStep,
      home: 0,
      end: lastStep
    };
    const target = targets[key];
    if (target !== void 0) this.go(target);
    else if (key === "m") this.toMistake();
    else return false;
    return true;
  }
  go(step) {
    this.setPlaying(false);
    void this.client.look(step);
  }
  toMistake() {
    const { mistakes = [] } = this.client.table.study ?? {};
    const next = mistakes.find(({ step }) => step > this.client.step) ?? mistakes[0];
    if (next) this.go(next.step);
  }
  setPlaying(isPlaying) {
    const { client } = this;
    const isAtEnd = () => client.step >= (client.table.study?.lastStep ?? 0);
    clearInterval(this.player);
    this.player = void 0;
    if (isPlaying) {
      const advance = () => isAtEnd() ? this.setPlaying(false) : client.look(client.step + 1);
      this.player = setInterval(advance, TURN_MS * Math.max(PACES[client.pace] ?? 1, 0.2));
      void client.look(isAtEnd() ? 0 : client.step + 1);
    }
    this.draw();
  }
};

// table.ts
var NARROW_BELOW_PX = 520;
var WIDE_FROM_PX = 860;
var TableView = class {
  root = el("div", {
    class: "dominoes-widget",
    role: "group",
    "aria-label": "Dominoes",
    tabindex: 0
  });
  seats = new Seats();
  status = new Status();
  footer = new Footer();
  panel = new Panel(this.root, () => this.draw());
  bottom = el("div", { class: "dw-bottom" });
  buttons = el("div", { class: "dw-buttons" });
  client;
  dialog;
  board;
  hand;
  header;
  notices;
  actions;
  study;
  shortcuts;
  drag;
  usesKeys = false;
  isFocusOwed = false;
  sentFrom;
  constructor(link, signal) {
    const client = new Client(link, (scenes) => this.draw(scenes), signal);
    const { root, seats, status, panel } = this;
    this.client = client;
    this.dialog = new Dialog(root, signal);
    this.board = new Board((end) => client.choose(end), signal);
    this.hand = new Hand((tile) => client.tap(tile), signal);
    this.header = new Header(client, this.dialog, panel.buttons, signal);
    this.notices = new Notices(client);
    this.actions = new Actions(client, this.board, () => openNewMatch(this.dialog, client));
    this.study = new Study(client, signal);
    this.shortcuts = new Shortcuts(client, this.hand, this.actions, this.study);
    this.drag = new Drag(this.hand.element, {
      mayStart: () => !client.isBusy,
      over: (tile, point) => this.board.light(client.held(tile)?.ends ?? [], this.board.endAt(point)),
      drop: (tile, point) => this.drop(tile, point)
    });
    const felt = [seats.others, seats.boneyard, seats.count, this.board.element];
    this.buttons.append(this.actions.element, this.study.steps);
    this.bottom.append(this.hand.element);
    const table = el(
      "div",
      { class: "dw-table" },
      this.header.element,
      this.notices.element,
      this.study.element,
      el("div", { class: "dw-middle" }, el("div", { class: "dw-felt" }, ...felt), panel.element),
      el("div", { class: "dw-status" }, status.message, this.buttons),
      this.bottom,
      this.footer.element
    );
    const ruler = el("div");
    root.append(table, ruler, this.dialog.element, status.announcer);
    root.addEventListener("pointerdown", () => {
      this.usesKeys = false;
      client.wake();
    });
    captureKeys(root, (key, event) => this.press(key, event), signal);
    watchSize(ruler, (width) => this.arrange(width), signal);
    this.arrange(WIDE_FROM_PX);
    this.board.draw(client.scene);
    this.draw();
  }
  /** Moves the parts that have another place on a narrow table. */
  arrange(width) {
    const size = width < NARROW_BELOW_PX ? "narrow" : width < WIDE_FROM_PX ? "medium" : "wide";
    if (this.root.dataset.size === size) return;
    const focused = focusedIn(this.root);
    this.root.dataset.size = size;
    this.header.arrange(size === "narrow" ? this.seats.own : null);
    if (size === "narrow") {
      this.buttons.prepend(this.actions.aids);
    } else {
      this.bottom.prepend(this.seats.own);
      this.bottom.append(this.actions.aids);
    }
    if (focused && focusedIn(this.root) !== focused) focus(this.root);
  }
  press(key, event) {
    this.usesKeys = true;
    if (this.dialog.isOpen) return this.dialog.press(key, event);
    this.client.wake();
    if (key === "escape") {
      this.drag.end();
      if (this.header.close()) return true;
      if (this.client.table.study && this.client.table.back) this.header.goBack();
    }
    return this.shortcuts.press(key, event);
  }
  /** A drop on an end that the tile does not fit goes to Python too, which says why not. */
  drop(tile, point) {
    const end = point && this.board.endAt(point);
    if (end === void 0) this.client.cancel();
    else this.client.lay(tile, end);
  }
  draw(fresh = []) {
    const { client } = this;
    const { scene, table, selected } = client;
    const focused = focusedIn(this.root);
    if (client.sent && client.held(client.sent) && !fresh.length && !client.remark) {
      this.drawSent(client.sent, focused);
      return;
    }
    const mark = client.hint?.mark ?? table.study?.suggestion;
    if (fresh.length) this.board.draw(scene, table.live ? this.sourceOfTile(scene) : void 0);
    this.sentFrom = void 0;
    if (table.live) for (const each of fresh) this.status.announceScene(each);
    setAttribute(this.root, "aria-busy", `${client.isBusy}`);
    if (client.sent && !client.held(client.sent) && fresh.length && !table.isSettled) {
      requestAnimationFrame(() => this.draw());
      this.hand.buttonOf(client.sent)?.remove();
      return;
    }
    this.root.classList.toggle("dw-asleep", table.isAsleep);
    this.root.classList.toggle("dw-looking", !table.live || scene.result !== null);
    this.header.draw();
    this.notices.draw();
    this.study.draw();
    this.seats.draw(scene);
    if (!this.drag.isActive) this.board.light(selected?.ends ?? [], mark?.end);
    this.hand.draw(scene.hand, { selected: selected?.tile, hinted: mark?.tile, sent: client.sent });
    this.status.draw(scene, table.study, client.remark);
    this.actions.draw();
    this.footer.draw(client);
    this.panel.draw(client);
    if (focused && !this.dialog.isOpen) this.keepFocus(focused, fresh.length > 0);
  }
  /** As little as will do, since painting would hold up Python's answer. */
  drawSent(sent, focused) {
    const button2 = this.hand.buttonOf(sent);
    if (button2) {
      this.sentFrom ??= this.board.offsetOf(button2);
      if (focused?.matches(".dw-held, .dw-ends *")) focus(this.root);
      this.isFocusOwed = true;
      button2.classList.add("dw-sent");
    }
    setAttribute(this.root, "aria-busy", "true");
  }
  sourceOfTile(scene) {
    const { last } = scene;
    if (!last?.tile) return void 0;
    const card = this.seats.cardOf(scene, last.seat);
    return card ? this.board.offsetOf(card) : this.sentFrom ?? this.placeInHand(last.tile);
  }
  placeInHand(tile) {
    const button2 = this.hand.buttonOf(tile);
    return button2 && this.board.offsetOf(button2);
  }
  /** A button that goes takes the focus with it to the page, where the keys are the notebook's. */
  keepFocus(focused, isNewScene) {
    const { client } = this;
    const isSpent = '.dw-actions [aria-disabled="true"], .dw-choosing *';
    const isGone = !focused.isConnected || focused.closest(`[hidden], ${isSpent}`) !== null;
    if (isGone) focus(this.root);
    const isInPlay = focused === this.root || focused.matches(".dw-held, .dw-actions *");
    this.isFocusOwed ||= isNewScene || isGone || focused.matches(".dw-selected");
    if (!this.isFocusOwed || client.isBusy) return;
    this.isFocusOwed = false;
    if (!this.usesKeys || !(isInPlay || isGone)) return;
    if (client.table.study) focus(this.study.slider);
    else if (client.scene.result) focus(this.root);
    else focus(this.actions.first ?? this.hand.firstPlayable);
  }
};

// index.ts
function linkTo(model, signal) {
  return {
    menu: model.get("_menu"),
    table: () => JSON.parse(model.get("_table")),
    requestId: () => model.get("_request")?.id,
    setRequest(envelope) {
      model.set("_request", envelope);
      model.save_changes();
    },
    sendMessage: (envelope) => model.send(envelope),
    listen(onTable, onMessage) {
      model.on("change:_table", onTable);
      model.on("msg:custom", onMessage);
      signal.addEventListener("abort", () => {
        model.off("change:_table", onTable);
        model.off("msg:custom", onMessage);
      });
    }
  };
}
var index_default = {
  render({ model, el: el2 }) {
    const life = new AbortController();
    const { root } = new TableView(linkTo(model, life.signal), life.signal);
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
