// src/kernel/connection.ts
var PATIENCE_MS = 1e3;
var LONGEST_WAIT_MS = 4e3;
var IF_GONE = "If the kernel has stopped or restarted, run this cell again.";
var CELL_RUNNING = `Waiting for Python. If a cell is running, let it finish. ${IF_GONE}`;
var THINKING = `Waiting for Python: the computer is still thinking. To stop it, choose Interrupt in the Kernel menu. ${IF_GONE}`;
var DROPPED = "Waiting for Python: the connection to Jupyter has dropped. Play goes on when it is back. If Jupyter has been closed, start it and run this cell again.";
var GONE = `This table has lost its kernel. ${IF_GONE}`;
var Connection = class {
  constructor(link, on, signal) {
    this.link = link;
    this.on = on;
    this.snapshot = link.snapshot();
    link.listen(
      () => {
        this.snapshot = link.snapshot();
        on.snapshot();
      },
      (message) => this.receive(message)
    );
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }
  link;
  on;
  /** Python has not answered for a while: its kernel is busy or gone. */
  isOverdue = false;
  snapshot;
  queue = [];
  timer;
  mayBeStuck = false;
  /** What to tell the person while Python is overdue. */
  get whyWaiting() {
    const state = this.link.kernelState();
    if (state !== "unknown") return state === "dropped" ? DROPPED : GONE;
    return this.snapshot.isSettled ? CELL_RUNNING : THINKING;
  }
  ask(request) {
    return new Promise((resolve) => {
      this.queue.push({ envelope: envelopeOf(request), resolve });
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
function envelopeOf(request) {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("x"), request };
}
function attempt(send) {
  try {
    send();
  } catch {
  }
}

// src/dom.ts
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
function icon(path) {
  const attributes = { viewBox: "0 0 24 24", class: "dw-icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}
function withAttributes(element, attributes) {
  for (const [name2, value] of Object.entries(attributes)) element.setAttribute(name2, `${value}`);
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
function scroller(name2, ...children) {
  const attributes = { class: "dw-scroller", role: "group", "aria-label": name2, tabindex: 0 };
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
function setAttribute(element, name2, value) {
  if (element.getAttribute(name2) !== value) element.setAttribute(name2, value);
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
function slotOf({ offsetLeft, offsetTop }) {
  return [offsetLeft, offsetTop];
}
function emOf(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}
function watchSize(element, onSize, signal) {
  const observer = new ResizeObserver(([entry]) => {
    if (entry?.contentRect.width) onSize(entry.contentRect.width, entry.contentRect.height);
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

// src/dialogs/dialog.ts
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
  /** Opens in place of whatever is open. `body` scrolls if it must; `buttons` stay in sight. */
  open(name2, body, buttons, first) {
    if (!this.isOpen) this.opener = focusedIn(this.root);
    this.element.setAttribute("aria-label", name2);
    this.element.replaceChildren(
      el("div", { class: "dw-heading" }, name2),
      body,
      el("div", { class: "dw-choices" }, ...buttons)
    );
    this.place();
    if (!this.isOpen) this.element.showModal();
    focus(first ?? buttons[0]);
  }
  confirm(question, detail, yesLabel, onYes, onNo) {
    const yes = button(yesLabel, () => {
      if (!onNo) this.close();
      onYes();
    });
    yes.classList.add("dw-primary");
    this.open(question, el("p", {}, detail), [button("Cancel", onNo ?? (() => this.close())), yes]);
  }
  closer(label) {
    return button(label, () => this.close());
  }
  /** Closes, and gives the focus back to the opening button, or with `toTable` to the table. */
  close(toTable = false) {
    this.element.close();
    this.element.replaceChildren();
    focus(this.root);
    if (!toTable) focus(this.opener);
  }
  /** Closes on Esc and keeps Tab inside the dialog. Returns whether the key was used. */
  press(key, event) {
    if (key === "escape") this.close();
    if (key !== "tab") return key === "escape" || key === "enter" && event.repeat;
    const stops = [...this.element.querySelectorAll("button, select, [tabindex]")];
    if (event.shiftKey) stops.reverse();
    const focused = focusedIn(this.element);
    if (focused && focused !== this.element && focused !== stops.at(-1)) return false;
    stops[0]?.focus();
    return true;
  }
  /** Centres the dialog on the part of the table in sight, or in the window if that is small. */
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

// src/felt/camera.ts
var PADDING_PX = 5;
var TINY_PADDING_PX = 10;
var TINY_UNIT_PX = 11;
var LARGEST_UNIT_EM = 5.1;
var READABLE_UNIT_EM = 1.2;
var SMALL_UNIT_EM = 1;
var WORTH_LAYING_ANEW = 1.08;
function fit([across, down], [width, height], padding = PADDING_PX) {
  return Math.min((width - 2 * padding) / across, (height - 2 * padding) / down);
}
function layoutFor(layouts, shapedFor, size, em) {
  const unit = (layout) => cameraFor(layout, size, em).unit;
  const suits = ({ room }) => room ? fit(room, shapedFor) : -Infinity;
  const usual = layouts.reduce((a, b) => suits(b) > suits(a) ? b : a);
  if (unit(usual) >= READABLE_UNIT_EM * em) return usual;
  const best = layouts.reduce((a, b) => unit(b) > unit(a) ? b : a);
  if (unit(usual) < SMALL_UNIT_EM * em) return unit(best) > unit(usual) ? best : usual;
  return unit(best) > WORTH_LAYING_ANEW * unit(usual) ? best : usual;
}
function pilesOf({ places }) {
  const spots = places.map(String);
  return spots.map((spot, i) => spot === spots[i - 1] ? 0 : spots.lastIndexOf(spot) - i + 1);
}
function cameraFor({ box }, size, em) {
  const [left, top, right, bottom] = box;
  const largest = Math.min(LARGEST_UNIT_EM * em, size[1] / 3);
  const extent = [right - left, bottom - top];
  const padding = fit(extent, size) < TINY_UNIT_PX ? TINY_PADDING_PX : PADDING_PX;
  const unit = Math.max(Math.min(fit(extent, size, padding), largest), 1);
  return {
    unit,
    x: (size[0] - (left + right) * unit) / 2,
    y: (size[1] - (top + bottom) * unit) / 2
  };
}

// src/felt/markers.ts
var FARTHEST = 0.6;
var SMALLEST_PX = 18;
var DIRECTIONS = 16;
var STEP_PX = 1;
function overlap([x, y, across, down], [u, v, wide, high]) {
  return Math.abs(x - u) < across + wide && Math.abs(y - v) < down + high;
}
function placeMarkers(spots, wanted, tiles3, room) {
  const taken = [...tiles3];
  const fit2 = (spot, size) => {
    const isClear = ([x, y]) => Math.min(x, y, room[0] - x, room[1] - y) >= size / 2 && !taken.some((box) => overlap(box, [x, y, size / 2, size / 2]));
    const isSmallest = size <= SMALLEST_PX;
    const centre = nearest(spot, isSmallest ? Math.max(...room) : FARTHEST * size, isClear);
    if (centre || isSmallest) return { centre: centre ?? spot, size };
    return fit2(spot, Math.max(Math.ceil(size) - 1, SMALLEST_PX));
  };
  return spots.map((spot) => {
    const marker = fit2(spot, wanted);
    taken.push([...marker.centre, marker.size / 2, marker.size / 2]);
    return marker;
  });
}
function nearest(spot, farthest, isClear) {
  for (let distance = 0; distance < farthest; distance += STEP_PX)
    for (let turn = 0; turn < DIRECTIONS; turn++) {
      const angle = 2 * Math.PI * turn / DIRECTIONS;
      const place = [
        spot[0] + distance * Math.cos(angle),
        spot[1] + distance * Math.sin(angle)
      ];
      if (isClear(place)) return place;
    }
  return void 0;
}

// src/felt/stage.ts
var ARRIVAL_MS = 280;
var Stage = class {
  constructor(preferences) {
    this.preferences = preferences;
  }
  preferences;
  /** A layer over the whole table, for what travels from one part to another. */
  element = el("div", { class: "dw-stage", "aria-hidden": "true" });
  removals = [];
  /** False at the pace "instant", where there is no time for any effect. */
  get hasTime() {
    return this.preferences.slowness > 0;
  }
  /** False also if the system asks for reduced motion. Timers then run, and animations do not. */
  get hasMotion() {
    return this.preferences.motion > 0;
  }
  clear() {
    for (const remove of this.removals.splice(0)) remove();
  }
  /** Runs `act` later, unless the stage is cleared first. */
  after(delay, act) {
    const timer = setTimeout(act, delay * this.preferences.slowness);
    this.removals.push(() => clearTimeout(timer));
  }
  add(element, parent = this.element) {
    this.removals.push(() => element.remove());
    return parent.appendChild(element);
  }
  /** Gives an element an attribute for a time. */
  mark(element, name2, value, duration) {
    const remove = () => element.removeAttribute(name2);
    element.setAttribute(name2, value);
    this.removals.push(remove);
    this.after(duration, remove);
  }
  /** Animates an element, which shows the first frame until `delay` is over. */
  animate(element, frames, duration, delay = 0, easing = "ease-out") {
    const { motion } = this.preferences;
    if (!motion) return void 0;
    const animation = element.animate(frames, {
      duration: duration * motion,
      delay: delay * motion,
      easing,
      fill: "backwards"
    });
    this.removals.push(() => animation.cancel());
    return animation;
  }
  /** Brings an element to its own state from the state `from`. */
  arrive(element, from, delay = 0) {
    this.animate(element, [{ ...from, offset: 0 }], ARRIVAL_MS, delay);
  }
  /** Shows `element` only while it goes through `frames`. */
  fly(element, frames, duration, easing) {
    const animation = this.animate(element, frames, duration, 0, easing);
    if (!animation) return;
    this.add(element);
    animation.onfinish = () => element.remove();
  }
  /** Returns the centre of an element, as a value of `translate` for something on the stage. */
  at(element, [dx, dy] = [0, 0]) {
    const [x, y] = offsetIn(this.element, element);
    return `calc(${x}px + ${dx}em - 50%) calc(${y}px + ${dy}em - 50%)`;
  }
};
function offsetIn(frame, element) {
  const [outer, inner] = [frame.getBoundingClientRect(), element.getBoundingClientRect()];
  const scale = scaleOf(frame);
  return [
    (inner.left + inner.width / 2 - outer.left) / scale,
    (inner.top + inner.height / 2 - outer.top) / scale
  ];
}
function arrive(element, from, pace) {
  const timing = { duration: ARRIVAL_MS * pace, easing: "ease-out" };
  if (pace) requestAnimationFrame(() => element.animate([{ ...from, offset: 0 }], timing));
}

// src/felt/tile.ts
var NUMBERS = [0, 1, 2, 3, 4, 5, 6];
var PIPS = ["", "4", "26", "246", "0268", "02468", "012678"];
function halvesOf(tile) {
  return [Number(tile[0]), Number(tile[2])];
}
function spoken(text) {
  return text.replace(/\b([0-6])-([0-6])\b/g, (_, a, b) => a === b ? `double ${a}` : `${a} ${b}`);
}
function shownTile(tile) {
  const attributes = { class: "dw-shown", role: "img", "aria-label": spoken(tile) };
  return el("span", attributes, tileFace(halvesOf(tile), true));
}
function tileFace(halves, upright) {
  const pips = halves.flatMap(
    (number, half) => [...PIPS[number] ?? ""].map(Number).map((cell2) => {
      const cx = 100 * half - 75 + 25 * (cell2 % 3);
      return svg("circle", { cx, cy: 25 * Math.floor(cell2 / 3) - 25, r: 10 });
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

// src/felt/board.ts
var ENDS = ["start", "end", "top", "bottom"];
var DRAWN_UNIT_PX = 50;
var LEAST_REACH_EM = 3;
var CRAMPED_UNIT_EM = 0.93;
var CRAMPED_MARKER_EM = 1.85;
var SMALLEST_MARKER_EM = 2.2;
var LARGEST_MARKER_EM = 4.15;
var MARKER_WITH_INITIAL_EM = 2.15;
var MARKER_WITH_NAME_EM = 3.55;
var Board = class {
  constructor(onEnd, pace, onResize, signal) {
    this.onEnd = onEnd;
    this.pace = pace;
    const onSize = (width, height) => {
      const isLike = width === this.size[0] && Math.abs(height / this.shapedFor[1] - 1) < 0.25;
      this.size = [width, height];
      if (!isLike) this.shapedFor = this.size;
      this.em = emOf(this.element);
      if (innerWidth * innerHeight !== this.windowArea) this.element.classList.remove("dw-gliding");
      this.windowArea = innerWidth * innerHeight;
      if (this.scene) this.place(this.scene);
      onResize();
    };
    watchSize(this.element, onSize, signal);
  }
  onEnd;
  pace;
  line = el("div", { "data-line": "", role: "group", "aria-label": "The line" });
  markers = /* @__PURE__ */ new Map();
  tiles = /* @__PURE__ */ new Map();
  element = el("div", { class: "dw-board" }, this.line);
  size = [640, 240];
  em = 14;
  windowArea = 0;
  /** The centre of each open end's marker, in pixels. */
  spots = [];
  layout;
  shapedFor = this.size;
  scene;
  camera = { unit: 0, x: 0, y: 0 };
  /** The open ends, from left to right as they lie. */
  get endsInOrder() {
    const ends = this.scene?.ends ?? [];
    const across = ends.map(({ name: name2 }, index) => ({ name: name2, x: this.spots[index]?.[0] ?? 0 }));
    return across.sort((a, b) => a.x - b.x).map(({ name: name2 }) => name2);
  }
  /** Whether the tiles are too small to read. False until the board has been measured. */
  get isTiny() {
    return this.windowArea > 0 && this.tiles.size > 0 && this.camera.unit < TINY_UNIT_PX;
  }
  get laid() {
    return [...this.line.children];
  }
  markersOf(ends) {
    return ends.flatMap((end) => this.markers.get(end) ?? []);
  }
  /** Draws the line. The tile just laid flies in from the point `from`, if that is given. */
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
    arrive(
      laid,
      { translate: `${dx * DRAWN_UNIT_PX}px ${dy * DRAWN_UNIT_PX}px`, rotate: "90deg" },
      this.pace()
    );
  }
  /** Lights the ends that a tile may go to, and marks the one that it is over or is meant for. */
  light(ends, aimed) {
    this.element.classList.toggle("dw-lit", ends.includes(null));
    for (const [end, marker] of this.markers) {
      marker.classList.toggle("dw-lit", ends.includes(end));
      marker.classList.toggle("dw-aimed", aimed === end);
    }
  }
  /**
   * Returns the end whose marker or last tile is at a point of the screen, preferring one that
   * `fits`. It gives `null` if no tile has been laid, and undefined if no end is there.
   */
  endAt([x, y], fits) {
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    const [scale, { unit, ...origin }] = [scaleOf(this.element), this.camera];
    if (x < left || x > right || y < top || y > bottom) return void 0;
    if (!this.tiles.size || !this.layout) return null;
    const { markers, places } = this.layout;
    const point = [((x - left) / scale - origin.x) / unit, ((y - top) / scale - origin.y) / unit];
    const reach = Math.max(1.8, LEAST_REACH_EM * this.em / unit);
    const near = (this.scene?.ends ?? []).map(({ name: name2 }, index) => {
      const [across = 0, down = 0] = this.spots[index] ?? [];
      const [marker, spot] = [
        [(across - origin.x) / unit, (down - origin.y) / unit],
        markers[index] ?? []
      ];
      const lastTile = places.reduce((a, b) => apart(a, spot) < apart(b, spot) ? a : b);
      const isOnMarker = apart(marker, point) < 1;
      const distance = Math.min(apart(marker, point), apart(lastTile, point));
      return { name: name2, distance, rank: distance + (isOnMarker || fits.includes(name2) ? 0 : reach) };
    });
    return near.filter(({ distance }) => distance < reach).sort((a, b) => a.rank - b.rank)[0]?.name;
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
      const suffix = { last: ", laid last", suggested: ", the better move", none: "" }[mark ?? "none"];
      setAttribute(element, "class", mark ? `dw-laid dw-${mark}` : "dw-laid");
      setAttribute(element, "aria-label", spoken(halves.join("-")) + suffix);
      if (mark === "suggested") element.removeAttribute("data-tile");
      else setAttribute(element, "data-tile", tile);
    });
  }
  mark({ ends, last }) {
    for (const [name2, marker] of this.markers) {
      if (ends.some((end) => end.name === name2)) continue;
      marker.remove();
      this.markers.delete(name2);
    }
    for (const { name: name2, number } of ends) {
      const marker = this.markers.get(name2) ?? this.newMarker(name2);
      setAttribute(marker, "aria-label", `Open ${name2}: ${number}`);
      marker.classList.toggle("dw-scoring", last?.scoringEnds.includes(name2) === true);
      redraw(marker, number, () => [
        el("b", {}, `${number}`),
        el("span", { class: "dw-end-name" }, name2)
      ]);
    }
  }
  newMarker(end) {
    const marker = el("div", { class: `dw-marker dw-for-${end}`, "data-end": end, role: "img" });
    marker.dataset.initial = end.charAt(0).toUpperCase();
    marker.addEventListener("click", () => this.onEnd(end));
    this.markers.set(end, marker);
    this.element.append(marker);
    return marker;
  }
  /** Chooses the layout that suits the felt, and moves every tile and marker to its place. */
  place({ layouts, ends }) {
    const { em } = this;
    const layout = layoutFor(layouts, this.shapedFor, this.size, em);
    const piles = pilesOf(layout);
    this.layout = layout;
    this.camera = cameraFor(layout, this.size, em);
    const { unit, x: left, y: top } = this.camera;
    const moved = (x, y) => `transform:translate(${x}px,${y}px)`;
    setAttribute(this.line, "style", `${moved(left, top)} scale(${unit / DRAWN_UNIT_PX})`);
    layout.places.forEach(([x, y, angle], index) => {
      const tile = this.line.children[index];
      const at = `left:${x * DRAWN_UNIT_PX}px;top:${y * DRAWN_UNIT_PX}px`;
      if (!tile) return;
      setAttribute(tile, "style", `${at};--dw-angle:${angle}deg;--dw-depth:${Math.round(2 * y)}`);
      if (piles[index] === 1) tile.removeAttribute("data-pile");
      else setAttribute(tile, "data-pile", `${piles[index]}`);
    });
    const isCramped = unit < CRAMPED_UNIT_EM * em;
    this.element.classList.toggle("dw-cramped", isCramped);
    const least = isCramped ? CRAMPED_MARKER_EM : SMALLEST_MARKER_EM;
    const size = Math.min(Math.max(1.7 * unit, least * em), LARGEST_MARKER_EM * em);
    const inPixels = (x, y) => [left + x * unit, top + y * unit];
    const boxes = layout.places.map(([x, y, angle]) => {
      const [across, down] = angle % 180 ? [unit / 2, unit] : [unit, unit / 2];
      return [...inPixels(x, y), across, down];
    });
    const wanted = layout.markers.map(([x, y]) => inPixels(x, y));
    const placed = placeMarkers(wanted, size, boxes, this.size);
    this.spots = placed.map(({ centre }) => centre);
    ends.forEach(({ name: name2 }, index) => {
      const {
        centre: [x, y],
        size: size2
      } = placed[index];
      const marker = this.markers.get(name2);
      if (!marker) return;
      setAttribute(marker, "style", `${moved(x, y)};--dw-size:${size2}px`);
      setAttribute(marker, "data-label", labelFor(size2 / em));
    });
    return layout;
  }
};
function labelFor(widthEm) {
  if (widthEm >= MARKER_WITH_NAME_EM) return "name";
  return widthEm >= MARKER_WITH_INITIAL_EM ? "initial" : "none";
}
function apart([x = 0, y = 0], [u = 0, v = 0]) {
  return Math.hypot(x - u, y - v);
}

// src/kernel/playback.ts
var PACES = { slow: 1.8, normal: 1, fast: 0.45, instant: 0 };
var TURN_MS = 750;
var DEAL_MS = 1700;
var SCORE_MS = 650;
var FIRST_DRAW_MS = 500;
var LATER_DRAW_MS = 150;
function isDeal({ moves, laid }) {
  return moves === 0 && laid.length === 0;
}
var Playback = class {
  /**
   * Begins at the scene `shown`. `pace` scales every pause.
   * `onShow` gets the scenes that came due; the last is `shown`.
   * While `isPaused`, no reply comes due, until `advance` is called again.
   */
  constructor(shown, pace, onShow, signal, isPaused = () => false) {
    this.shown = shown;
    this.pace = pace;
    this.onShow = onShow;
    this.isPaused = isPaused;
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }
  shown;
  pace;
  onShow;
  isPaused;
  queue = [];
  timer;
  shownAt = 0;
  get isPlaying() {
    return this.queue.length > 0;
  }
  /** Queues new scenes in place of any still waiting. The first, a person's own, has no pause. */
  play(scenes) {
    this.shown = scenes.find(({ serial }) => serial === this.shown.serial) ?? this.shown;
    this.queue = scenes.filter(({ serial }) => serial > this.shown.serial);
    this.advance(scenes[0]);
  }
  jumpTo(scene) {
    this.queue = [scene];
    this.advance(scene);
  }
  skip() {
    this.advance(...this.queue);
  }
  /** Shows the scenes that are due, and those given whether they are or not. */
  advance(...atOnce) {
    clearTimeout(this.timer);
    const due = [];
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      const isForced = atOnce.includes(next);
      if (!isForced && this.isPaused()) break;
      const wait = isForced ? 0 : this.shownAt + this.pause(next) - Date.now();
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
    const { last } = this.shown;
    const drawMs = last?.action === "draw" ? LATER_DRAW_MS : FIRST_DRAW_MS;
    const turnMs = (next.last?.action === "draw" ? drawMs : TURN_MS) + (last?.callout ? SCORE_MS : 0);
    return (isDeal(this.shown) ? DEAL_MS + FIRST_DRAW_MS : turnMs) * this.pace();
  }
};

// src/felt/count.ts
var TILE_MS = 300;
var ALL_TILES_MS = 2100;
var STEP_MS = 600;
function countCard({ heading, verdict, steps, side, points }, title = "") {
  const rows = steps.map(
    ({ words, tiles: tiles3, figure, total }) => el(
      "div",
      { class: total === null ? "dw-step dw-uncounted" : "dw-step" },
      el("span", { class: tiles3.length ? "dw-name" : "dw-words" }, words),
      tiles3.length ? el("div", {}, ...tiles3.map(shownTile)) : "",
      el("b", {}, figure)
    )
  );
  return el(
    "div",
    { class: "dw-tally" },
    el("b", {}, title + heading, el("span", {}, verdict ? `: ${verdict}` : "")),
    ...rows,
    el(
      "div",
      { class: "dw-total" },
      el("span", { class: "dw-name" }, side ?? "No score"),
      el("b", {}, side ? `+${points}` : "")
    )
  );
}
function countAloud(stage, card, { steps, verdict }, start, onTick) {
  const part = (selector) => card.querySelector(selector);
  const [sum, rows] = [part(".dw-total b"), [...card.querySelectorAll(".dw-step")]];
  const hands = steps.filter(({ tiles: tiles3 }) => tiles3.length);
  const tileMs = Math.min(TILE_MS, ALL_TILES_MS / hands.flatMap(({ tiles: tiles3 }) => tiles3).length);
  let [time, total] = [start, 0];
  const write = (element, text) => stage.after(time, () => {
    setText(element, text);
    stage.arrive(element, { scale: 1.35 });
  });
  const withhold = (element) => stage.mark(element, "data-untold", "", time);
  setText(sum, "");
  hands.forEach((hand, index) => {
    const row2 = rows[index];
    const figure = row2.lastElementChild;
    let pips = 0;
    setText(figure, "");
    row2.querySelectorAll(".dw-shown").forEach((face, place) => {
      const [high, low] = halvesOf(hand.tiles[place] ?? "");
      pips += high + low;
      stage.mark(face, "data-waiting", "", time);
      stage.after(time, onTick);
      stage.animate(face, [{}, { scale: 1.3 }, {}], TILE_MS, time);
      write(figure, `${pips}`);
      if (!verdict) write(sum, `+${total + pips}`);
      time += tileMs;
    });
    total = hand.total ?? total;
    time += STEP_MS / 2;
  });
  if (verdict) {
    if (total) write(sum, `+${total}`);
    stage.mark(card, "data-undecided", "", time);
    for (const told of [part(":scope > b span"), part(".dw-total .dw-name")]) withhold(told);
    time += STEP_MS;
  }
  steps.slice(hands.length).forEach((step, index) => {
    withhold(rows[hands.length + index]);
    stage.after(time, onTick);
    write(sum, `+${step.total}`);
    time += STEP_MS;
  });
  return time;
}

// src/felt/portraits.ts
var SEAT_COLOURS = ["#ffd45e", "#9fdcff", "#ffb3c7", "#c9f29b"];
var INK = "#20242b";
var HEAD = "M20 9a10.5 10.5 0 0 1 10.5 10.5v3a10.5 10.5 0 0 1-21 0v-3A10.5 10.5 0 0 1 20 9z";
var SHOULDERS = "M6 34.5q14-8 28 0a20 20 0 0 1-28 0z";
var PAWN = "M20 6.5a5 5 0 0 1 3.2 8.8H26v3h-3.2q.4 6 4.2 9.2h2.5V32h-19v-4.5H13q3.8-3.2 4.2-9.2H14v-3h2.8A5 5 0 0 1 20 6.5z";
var FIST = "M3 9a2.2 2.2 0 0 1 4.4 0V7.5a2.2 2.2 0 0 1 4.4 0a2.2 2.2 0 0 1 4.4 0V9a2.2 2.2 0 0 1 4.4 0v5q0 6-6 6H9q-6 0-6-6zM7.4 9v3M11.8 7.5V12M16.2 9v3M3.5 15H11";
var CHARACTERS = [
  { skin: "#e0a878", hair: "#5a3320", style: "M9 20Q7 6 20 6t11 14q-2-4-3-6-9 3-16 0-1 2-3 6z" },
  // A flat cap and a moustache.
  {
    skin: "#c68a5c",
    hair: "#3d4a5c",
    style: "M8 15q0-10 13-10 10 0 11 8 5 1 4 3-14-1-28 0zM14 26q3-4 6-2 3-2 6 2-3 1-6-.5-3 1.5-6 .5z"
  },
  // A bun.
  {
    skin: "#f3cba5",
    hair: "#a8452b",
    style: "M8.5 24Q6 9 16 7.5a4.5 4.5 0 1 1 8 0Q34 9 31.5 24q-1-8-8-11-4 4-12 5z"
  },
  // Curls.
  {
    skin: "#a86f48",
    hair: "#221a18",
    style: "M9 21a4.5 4.5 0 0 1-1-8 5 5 0 0 1 7-6 6 6 0 0 1 10 0 5 5 0 0 1 7 6 4.5 4.5 0 0 1-1 8q-1-7-11-7T9 21z"
  }
];
var MOUTHS = {
  calm: "M17 28q3 2 6 0",
  thinking: "M19 28.5h3",
  knocking: "M16.5 29l7-1",
  won: "M15.5 27q4.5 6 9 0z",
  lost: "M17 29.5q3-2.5 6 0"
};
var Portrait = class {
  element = el("div", { class: "dw-portrait", "aria-hidden": "true" });
  draw({ number, isPerson, isOnTurn, mood }) {
    const expression = mood ?? (isOnTurn ? "thinking" : "calm");
    setAttribute(this.element, "data-mood", expression);
    redraw(this.element, [number, isPerson, expression], () => [
      svg(
        "svg",
        { viewBox: "0 0 40 40" },
        svg("circle", { cx: 20, cy: 20, r: 20, fill: SEAT_COLOURS[number] ?? "" }),
        ...isPerson ? [svg("path", { d: PAWN, fill: INK })] : features(number, expression)
      ),
      expression === "knocking" ? svg("svg", { viewBox: "0 0 24 24", class: "dw-fist" }, svg("path", { d: FIST })) : ""
    ]);
  }
};
function features(number, expression) {
  const { skin = "", hair = "", style = "" } = CHARACTERS[number] ?? {};
  const line = { stroke: INK, "stroke-linecap": "round", "stroke-linejoin": "round" };
  const eyes = expression === "thinking" ? "M17 22v.2M25.5 22v.2" : "M16 20.5v.6M24 20.5v.6";
  return [
    svg("path", { d: SHOULDERS, fill: "#2c4a6b" }),
    svg("path", { d: HEAD, fill: skin }),
    svg("path", { d: style, fill: hair }),
    svg("path", { d: eyes, "stroke-width": 2.6, ...line }),
    svg("path", {
      d: MOUTHS[expression],
      "stroke-width": 1.4,
      fill: expression === "won" ? "#fff" : "none",
      ...line
    })
  ];
}

// src/felt/effects.ts
var SET_SIZE = 28;
var SHUFFLE_MS = 560;
var TRAVEL_MS = 520;
var COUNT_FROM_MS = 1100;
var CALLOUT_MS = 1050;
var READING_MS = 1200;
var CONFETTI = 70;
var MOST_HEARD = 4;
var Effects = class {
  constructor(stage, sounds, parts, onCounted) {
    this.stage = stage;
    this.sounds = sounds;
    this.parts = parts;
    this.onCounted = onCounted;
  }
  stage;
  sounds;
  parts;
  onCounted;
  /** While a round's count runs, nothing else on the table may tell its result. */
  isCounting = false;
  before;
  /**
   * Starts the effects for new scenes, once the last of them is drawn. A review or a replay gets
   * only the moves' sounds.
   */
  follow(scenes, screen, isLive) {
    this.stage.clear();
    this.isCounting = false;
    scenes.forEach((scene, index) => {
      const before = this.before?.screen === screen ? this.before.scene : void 0;
      this.before = { scene, screen };
      const isSameRound = before?.match === scene.match && before.round === scene.round;
      const last = isSameRound && scene.moves > before.moves ? scene.last : null;
      const isDealt = isLive && !isSameRound && isDeal(scene);
      const result = isSameRound && !before.result ? scene.result : null;
      const isSeen = isLive && index === scenes.length - 1 && this.stage.hasTime;
      const turn = index - Math.max(scenes.length - MOST_HEARD, 0);
      if (isDealt) this.sounds.play("shuffle");
      if (isDealt && isSeen && this.stage.hasMotion) this.deal(scene);
      if (isSeen) {
        if (last) this.move(last);
        if (last || result) this.score(scene);
      } else if (turn >= 0) {
        if (last) this.sounds.play(last.action, 0.2 * turn);
        if (last || result) this.hearScore(scene, 0.2 * turn, isLive);
      }
    });
  }
  /** Notes the scene that a table opens on, which gets no effects. */
  begin(scene, screen) {
    this.before = { scene, screen };
  }
  /** Ends every effect at once, and returns whether any was running. */
  skip() {
    const wasMoving = this.isCounting || this.stage.element.hasChildNodes();
    this.stage.clear();
    if (this.isCounting) this.endCount();
    return wasMoving;
  }
  /** Sounds a move's points, or the match's end, where there is no time to show them. */
  hearScore({ result, sides }, delay, isLive) {
    if (result?.match && isLive)
      this.sounds.play(result.isWon === false ? "loss" : "win", delay + 0.2);
    else if (sides.some(({ gain }) => gain)) this.sounds.play("score", delay + 0.1);
  }
  deal({ seats: players }) {
    const { stage } = this;
    const { board, hand, seats } = this.parts;
    const held = players.map(
      (_, seat) => seat ? seats.tilesOf(seat) : [...hand.element.children]
    );
    const dealt = (held[0] ?? []).flatMap((_, turn) => held.flatMap((tiles3) => tiles3[turn] ?? []));
    const leaves = (index) => SHUFFLE_MS + (DEAL_MS - SHUFFLE_MS - 2 * ARRIVAL_MS) * index / SET_SIZE;
    dealt.forEach((tile, index) => {
      stage.arrive(tile, { opacity: 0, scale: 0.8 }, leaves(index) + 0.8 * ARRIVAL_MS);
    });
    stage.after(0, () => {
      const paths = Array.from({ length: SET_SIZE }, (_, index) => {
        const [radius, angle] = [1.15 * Math.sqrt(index), 2.4 * index];
        const swirl = [0, 0.35, 0.7, 1].map((part) => {
          const turned = angle + (index % 2 ? 2.2 : -2.2) * part;
          const from = [
            radius * Math.cos(turned),
            0.6 * radius * Math.sin(turned)
          ];
          const offset = part * SHUFFLE_MS / (leaves(index) + ARRIVAL_MS);
          return { translate: stage.at(board.element, from), rotate: `${turned}rad`, offset };
        });
        const waits = { ...swirl[3], offset: leaves(index) / (leaves(index) + ARRIVAL_MS) };
        const to = stage.at(dealt[index] ?? seats.boneyard);
        return [
          ...swirl,
          waits,
          { translate: to, rotate: `${Math.PI * Math.round(angle / Math.PI)}rad`, scale: 0.7 }
        ];
      });
      paths.forEach((path, index) => {
        stage.fly(el("span", { class: "dw-loose" }), path, leaves(index) + ARRIVAL_MS, "linear");
      });
    });
  }
  move(last) {
    const { stage, sounds } = this;
    const { seats, hand } = this.parts;
    if (last.action === "play") stage.after(0.7 * ARRIVAL_MS, () => sounds.play("play"));
    else sounds.play(last.action);
    if (last.action === "pass") this.knock(last.seat);
    if (last.action === "draw")
      stage.after(0, () => {
        const to = last.seat ? seats.tilesOf(last.seat).at(-1) : hand.newest;
        const path = [seats.boneyard, to ?? hand.element].map((each) => ({
          translate: stage.at(each)
        }));
        stage.fly(el("span", { class: "dw-loose" }), path, ARRIVAL_MS);
      });
  }
  /** Shows what the last move scored, and the count if it ended the round. */
  score(scene) {
    const { stage } = this;
    const { board } = this.parts;
    const { callout, scoringEnds = [] } = scene.last ?? {};
    for (const marker of board.markersOf(scoringEnds))
      stage.animate(marker, [{}, { boxShadow: "0 0 1em 1.2em #ffd45e" }, {}], 600, ARRIVAL_MS);
    const count = scene.result?.count;
    if (callout) this.callOut(callout, ARRIVAL_MS);
    scene.sides.forEach((side, index) => {
      if (side.name !== count?.side)
        this.sendPoints(side, index, board.element, ARRIVAL_MS + SCORE_MS / 2);
    });
    if (count) this.count(scene, count, COUNT_FROM_MS + (callout ? SCORE_MS : 0));
  }
  callOut(words, start) {
    const { stage } = this;
    stage.after(start, () => {
      const at = { translate: stage.at(this.parts.board.element, [0, -2.6]) };
      const shown = [0.2, 0.85].map((offset) => ({ ...at, scale: 1, opacity: 1, offset }));
      const frames = [{ ...at, scale: 0.5 }, ...shown, { ...at, opacity: 0 }];
      stage.fly(el("div", { class: "dw-callout" }, words), frames, CALLOUT_MS, "linear");
    });
  }
  knock(seat) {
    const { stage } = this;
    const portrait = this.parts.seats.portraitOf(seat);
    const [raised, down] = [
      { translate: "0 -70%", rotate: "-25deg" },
      { translate: "0 15%", rotate: "10deg" }
    ];
    const shaken = { translate: "0 3px" };
    stage.animate(portrait.parentElement, [{}, shaken, {}, shaken, {}], 560);
    stage.after(0, () => {
      const fist = portrait.querySelector(".dw-fist");
      if (fist) stage.animate(fist, [raised, down, raised, down, {}], 560);
      const at = { translate: stage.at(portrait.parentElement) };
      const frames = [
        { ...at, scale: 0.6 },
        { ...at, scale: 1, opacity: 1, offset: 0.7 },
        { ...at, opacity: 0 }
      ];
      stage.fly(el("div", { class: "dw-callout dw-knock" }, "Knock!"), frames, 720);
    });
  }
  count(scene, count, start) {
    const { stage } = this;
    const { countBox, seats } = this.parts;
    this.isCounting = true;
    for (let seat = 1; seat < scene.seats.length; seat++)
      seats.tilesOf(seat).forEach((tile, index) => {
        stage.arrive(tile, { scale: "0 1" }, ARRIVAL_MS + 40 * index);
      });
    const card = stage.add(countCard(count), countBox);
    card.setAttribute("aria-hidden", "true");
    stage.arrive(card, { opacity: 0, scale: 0.9 }, ARRIVAL_MS / 2);
    const tick = () => this.sounds.play("tick");
    const end = countAloud(stage, card, count, start, tick) + READING_MS;
    scene.sides.forEach((side, index) => {
      const score2 = seats.scoreOf(index);
      if (score2 && !side.gain) stage.mark(score2, "data-was", `${side.score}`, end + TRAVEL_MS);
      if (side.name === count.side)
        this.sendPoints(side, index, card.querySelector(".dw-total b"), end);
    });
    stage.after(end + TRAVEL_MS + ARRIVAL_MS, () => this.skip());
  }
  /** Flies a side's points to its score, which shows as it was until they have come. */
  sendPoints({ score: score2, gain }, side, from, start) {
    const { stage } = this;
    const { seats } = this.parts;
    const [shown, peg] = [seats.scoreOf(side), seats.pegs.pegOf(side)];
    if (!gain || !shown) return;
    stage.mark(shown, "data-was", `${score2 - gain}`, start + TRAVEL_MS);
    if (peg) stage.arrive(peg, { left: seats.pegs.placeOf(score2 - gain) }, start + TRAVEL_MS);
    stage.after(start, () => {
      const path = [
        { translate: stage.at(from), scale: 1.3 },
        { translate: stage.at(shown), scale: 0.7 }
      ];
      stage.fly(el("div", { class: "dw-callout" }, `+${gain}`), path, TRAVEL_MS, "ease-in-out");
    });
    stage.after(start + TRAVEL_MS, () => {
      stage.arrive(shown, { scale: 1.4 });
      this.sounds.play("score");
    });
  }
  endCount() {
    this.isCounting = false;
    const scene = this.before?.scene;
    this.onCounted();
    if (!scene?.result?.match) return;
    const isWon = scene.result.isWon !== false;
    this.sounds.play(isWon ? "win" : "loss");
    if (isWon && this.stage.hasMotion) this.celebrate(scene);
  }
  celebrate({ seats: players }) {
    const { stage } = this;
    const { board, seats } = this.parts;
    const hop = { translate: "0 -35%" };
    players.forEach(({ mood }, seat) => {
      if (mood === "won")
        stage.animate(seats.portraitOf(seat), [{}, hop, {}, hop, {}, hop, {}], 1500);
    });
    board.laid.forEach((tile, index) => {
      stage.animate(
        tile,
        [{}, { scale: 1.25, boxShadow: "0 0 30px 10px #ffd45e" }, {}],
        600,
        50 * index
      );
    });
    for (let index = 0; index < CONFETTI; index++) {
      const style = `left:${100 * Math.random()}%;background:${SEAT_COLOURS[index % 4]}`;
      const landed = {
        translate: `${8 * Math.random() - 4}em var(--dw-height)`,
        rotate: `${index * 23}deg`
      };
      const piece = el("span", { class: "dw-confetti", style });
      stage.after(
        20 * index,
        () => stage.fly(piece, [landed], 1500 + 900 * Math.random(), "ease-in")
      );
    }
  }
};

// src/felt/hand.ts
var GAP_PX = 4;
var SMALLEST_PX2 = 24;
var Hand = class {
  constructor(onTap, pace, signal) {
    this.onTap = onTap;
    this.pace = pace;
    const onSize = (width) => {
      this.size = [width, Number.parseFloat(getComputedStyle(this.element).minHeight)];
      this.fit();
    };
    watchSize(this.element, onSize, signal);
    this.element.addEventListener("focusin", () => this.setTabStop());
  }
  onTap;
  pace;
  element = el("div", { "data-hand": "", role: "group" });
  /** The tile that was added to the hand last. */
  newest;
  buttons = /* @__PURE__ */ new Map();
  backs = [];
  size = [560, 76];
  /** The tile that the keys go to first: the hinted one, or else one that can be played. */
  get first() {
    const { inOrder } = this;
    return inOrder.find((each) => each.matches(".dw-hinted")) ?? inOrder.find(isEnabled);
  }
  buttonOf(tile) {
    return this.buttons.get(tile);
  }
  draw(hand, marks) {
    const wasDrawn = this.buttons.size > 0;
    setAttribute(this.element, "aria-label", marks.whose ?? "Your hand");
    setAttribute(this.element, "data-whose", marks.whose ?? "");
    while (this.backs.length > marks.covered) this.backs.pop()?.remove();
    while (this.backs.length < marks.covered)
      this.backs.push(this.element.appendChild(el("span", { class: "dw-covered" })));
    for (const [tile, button2] of this.buttons) {
      if (hand.some((held) => held.tile === tile)) continue;
      button2.remove();
      this.buttons.delete(tile);
    }
    hand.forEach(({ tile, ends }, index) => {
      let button2 = this.buttons.get(tile);
      if (!button2) {
        button2 = this.newest = this.create(tile);
        if (wasDrawn) arrive(button2, { opacity: 0 }, this.pace());
      }
      const there = this.element.children[index];
      if (there !== button2) this.element.insertBefore(button2, there ?? null);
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
    focus(index < 0 ? this.first ?? buttons[0] : buttons.at((index + by) % buttons.length));
  }
  /** Returns the hand's order with the focused tile one place along. */
  shifted(by) {
    const button2 = focusedIn(this.element);
    const index = button2 ? Math.max(this.inOrder.indexOf(button2) + by, 0) : 0;
    return button2?.dataset.tile ? this.orderWith(button2.dataset.tile, index) : void 0;
  }
  /** Returns the hand's order if a tile were dropped at a point, unless that is outside it. */
  orderAt(tile, [x, y]) {
    const { left, top, right, bottom, height } = this.element.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom + height / 2) return void 0;
    const scale = scaleOf(this.element);
    const slots = this.inOrder.map(
      (each) => [each.offsetLeft + each.offsetWidth / 2, each.offsetTop + each.offsetHeight / 2]
    ).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    const apart2 = slots.map(([u, v]) => Math.hypot((x - left) / scale - u, (y - top) / scale - v));
    return this.orderWith(tile, apart2.indexOf(Math.min(...apart2)));
  }
  /** Shows an order without moving any button in the page, which would end a drag. */
  preview(order = []) {
    const slots = [...this.buttons].map(([tile, button2]) => ({
      tile,
      button: button2,
      was: slotOf(button2)
    }));
    for (const { tile, button: button2 } of slots)
      button2.style.order = order.length ? `${order.indexOf(tile)}` : "";
    for (const { button: button2, was } of order.length ? slots : []) {
      const [x, y] = slotOf(button2);
      if ((x !== was[0] || y !== was[1]) && !button2.matches(".dw-dragged"))
        arrive(
          button2,
          { transform: `translate(${was[0] - x}px, ${was[1] - y}px)` },
          this.pace() / 2
        );
    }
  }
  orderWith(tile, index) {
    const others = this.inOrder.flatMap(
      ({ dataset }) => dataset.tile === tile ? [] : dataset.tile ?? []
    );
    return [...others.slice(0, index), tile, ...others.slice(index)];
  }
  get inOrder() {
    return [...this.element.querySelectorAll("button")];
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
    const stop = focusedIn(this.element) ?? this.first ?? this.inOrder[0];
    for (const button2 of this.inOrder)
      setAttribute(button2, "tabindex", button2 === stop ? "0" : "-1");
  }
  /** Makes the tiles as large as will fit, in up to three rows. */
  fit() {
    const [width, height] = this.size;
    const widths = [1, 2, 3].map(
      (rows) => Math.min(
        (width + GAP_PX) / Math.ceil(this.element.children.length / rows) - GAP_PX,
        ((height + GAP_PX) / rows - GAP_PX) / 2
      )
    );
    const best = Math.floor(Math.max(SMALLEST_PX2, ...widths));
    setAttribute(this.element, "style", `--dw-held:${best}px;gap:${GAP_PX}px`);
  }
};

// src/felt/room.ts
var NARROW_BELOW_PX = 520;
var TOOLS_FROM_PX = 700;
var WIDE_FROM_PX = 800;
var SHORT_BELOW_PX = 470;
var NARROW_SHORT_BELOW_PX = 580;
var LEAST_PX = 300;
var MOST_PX = 720;
var MOST_ABOVE_PX = 140;
var GUESSED_ROOM_PX = 560;
var MARGIN_PX2 = 8;
function sizeOf(across, height, scale) {
  const usual = across / scale;
  const width = usual < NARROW_BELOW_PX ? "narrow" : usual < WIDE_FROM_PX ? "medium" : "wide";
  const hasRoomForTools = usual >= TOOLS_FROM_PX;
  return {
    width,
    hasRoomForTools,
    isShort: height / scale < (width === "narrow" ? NARROW_SHORT_BELOW_PX : SHORT_BELOW_PX),
    height: Math.floor(height),
    scale
  };
}
function sizeOnScreen(across, down) {
  const [usualAcross, usualDown] = across > down ? [860, 540] : [320, 600];
  return sizeOf(across, down, Math.max(1, Math.min(across / usualAcross, down / usualDown)));
}
function sizeInPage(across, room, above) {
  const comfortable = Math.min(across < NARROW_BELOW_PX ? 612 : 380, room - MARGIN_PX2);
  const left = room - MARGIN_PX2 - Math.min(above, MOST_ABOVE_PX);
  return sizeOf(across, Math.min(Math.max(left, comfortable, LEAST_PX), MOST_PX), 1);
}
function watchRoom(root, ruler, onSize, signal) {
  let isInPage = false;
  const measure = () => {
    const across = ruler.offsetWidth;
    if (!across) return;
    if (root.matches(":fullscreen")) {
      isInPage = false;
      onSize(sizeOnScreen(root.offsetWidth, root.offsetHeight));
      return;
    }
    const frame = frameOf(root, ruler);
    if (frame) observer.observe(frame);
    const isKnown = frame !== void 0 || window === window.top;
    const room = isKnown ? frame?.clientHeight ?? innerHeight : GUESSED_ROOM_PX;
    const edge = frame?.getBoundingClientRect().top ?? 0;
    const top = (root.getBoundingClientRect().top - edge) / scaleOf(root);
    const size = sizeInPage(across, room, top + (frame?.scrollTop ?? scrollY));
    onSize(size);
    const isPartlyInSight = isKnown && top > -size.height && top < 0.75 * room;
    if (!isInPage && isPartlyInSight) root.scrollIntoView({ block: "nearest" });
    isInPage = true;
  };
  const observer = new ResizeObserver(measure);
  observer.observe(ruler);
  signal.addEventListener("abort", () => observer.disconnect());
  window.addEventListener("resize", measure, { signal });
  root.addEventListener("fullscreenchange", measure);
}
function frameOf(root, ruler) {
  ruler.style.height = `${2 * innerHeight}px`;
  let frame;
  for (let box = parentOf(root); box && box !== document.body; box = parentOf(box)) {
    const limits = box === root.parentElement || getComputedStyle(box).overflowY !== "visible";
    const height = limits ? box.clientHeight : 0;
    if (height && height < (frame?.clientHeight ?? innerHeight + 1)) frame = box;
  }
  ruler.style.height = "";
  return frame;
}
function parentOf(element) {
  return element.parentElement ?? element.getRootNode().host;
}

// src/felt/pegs.ts
var GAP = 0.7;
var PegBoard = class {
  element = el("div", { class: "dw-pegs", role: "img" });
  target = 1;
  draw({ hasPegs, sides, seats, target }) {
    show(this.element, hasPegs);
    if (!hasPegs) return;
    this.target = target;
    const colours = sides.map((_, side) => SEAT_COLOURS[(seats[side]?.number ?? 0) % sides.length]);
    redraw(this.element, [target, colours], () => [
      ...colours.map((colour) => el("div", { style: `color:${colour}` }, this.holes(), el("span"))),
      el("div", { class: "dw-tens" }, ...this.tens())
    ]);
    const scores2 = sides.map(({ name: name2, score: score2 }) => `${name2} ${score2}`).join(", ");
    setAttribute(this.element, "aria-label", `Peg board, to ${target}: ${scores2}`);
    sides.forEach(({ score: score2 }, side) => {
      const peg = this.pegOf(side);
      if (peg) setAttribute(peg, "style", `left:${this.placeOf(score2)}`);
    });
  }
  pegOf(side) {
    return !this.element.hidden && this.element.children[side]?.lastElementChild || void 0;
  }
  placeOf(score2) {
    const along = (hole) => hole + GAP * Math.ceil(hole / 5);
    return `${(100 * along(Math.min(score2, this.target)) / along(this.target)).toFixed(2)}%`;
  }
  holes() {
    const hole = (_, score2) => svg("circle", { cx: this.placeOf(score2), cy: "50%", r: 1.5 });
    return svg("svg", {}, ...Array.from({ length: this.target + 1 }, hole));
  }
  tens() {
    const every = this.target > 70 ? 20 : 10;
    return Array.from({ length: Math.floor(this.target / every) }, (_, index) => {
      const score2 = every * (index + 1);
      return el("i", { style: `left:${this.placeOf(score2)}` }, `${score2}`);
    });
  }
};

// src/felt/seats.ts
var LONG_SUM = "4 + 4 + 2 = 10".length;
var PLACES = ["left", "across", "right"];
var SEATINGS = [["across"], ["left", "right"], ["left", "across", "right"]];
var Card = class {
  portrait = new Portrait();
  facts = el("div", { class: "dw-facts" });
  element;
  constructor(classes) {
    this.element = el("div", { class: classes }, this.portrait.element, this.facts);
  }
  draw(seat, data, facts) {
    this.element.classList.toggle("dw-on-turn", seat.isOnTurn);
    redraw(this.facts, data, facts);
  }
};
var Seats = class {
  ownCard = new Card("dw-own");
  places = new Map(
    PLACES.map((place) => [place, new Card(`dw-seat dw-${place}`)])
  );
  cards = [this.ownCard];
  own = this.ownCard.element;
  others = el(
    "div",
    { class: "dw-others" },
    ...[...this.places.values()].map(({ element }) => element)
  );
  pile = el("div", { class: "dw-pile", "aria-hidden": "true" });
  pileSize = el("span");
  /** A tap on it draws. Keys and screen readers have the Draw button. */
  boneyard = el("div", { class: "dw-boneyard" }, this.pile, this.pileSize);
  sum = el("div", { class: "dw-sum" });
  pegs = new PegBoard();
  portraitOf(seat) {
    return (this.cards[seat] ?? this.ownCard).portrait.element;
  }
  tilesOf(seat) {
    return [...this.cards[seat]?.facts.querySelectorAll(".dw-back, .dw-shown") ?? []];
  }
  scoreOf(side) {
    return this.cards.flatMap(({ facts }) => [...facts.querySelectorAll(".dw-score")])[side];
  }
  /** Draws the portraits. While the count runs, none shows who has won. */
  drawPortraits({ seats }, isCounting) {
    seats.forEach((seat, index) => {
      this.cards[index]?.portrait.draw(isCounting ? { ...seat, mood: null } : seat);
    });
  }
  draw(scene) {
    const { seats, sides, target, boneyard, draws, sum } = scene;
    const hasPartners = sides.length < seats.length;
    const seating = SEATINGS[seats.length - 2] ?? [];
    this.cards = [this.ownCard, ...seating.flatMap((place) => this.places.get(place) ?? [])];
    for (const card of this.places.values()) {
      const seat = seats[this.cards.indexOf(card)];
      show(card.element, seat);
      if (!seat) {
        redraw(card.facts, null, () => []);
        continue;
      }
      const side = hasPartners ? void 0 : sides[seat.side];
      card.draw(seat, [seat, side, target], () => [
        name(seat.name),
        el("span", { class: "dw-level", title: seat.level }, seat.level),
        side ? score(side, target) : "",
        tiles(seat),
        el("div", { class: "dw-did" }, seat.lastTurn)
      ]);
    }
    const own = seats[0];
    const shown = hasPartners ? sides : sides.slice(0, 1);
    this.own.classList.toggle("dw-sides", hasPartners);
    this.ownCard.draw(own, [shown, own.name, own.holding, target], () => [
      ...shown.map((side) => el("div", {}, name(side.name), score(side, target))),
      el(
        "div",
        { class: "dw-size" },
        hasPartners ? el("span", { class: "dw-name" }, `${own.name}:`) : "",
        own.holding
      )
    ]);
    redraw(
      this.pile,
      draws && boneyard,
      () => Array.from({ length: draws ? boneyard : 0 }, () => el("span"))
    );
    this.boneyard.classList.toggle("dw-drawable", scene.canDraw);
    redraw(
      this.pileSize,
      [boneyard, draws],
      () => draws || boneyard ? [el("span", {}, draws ? "Boneyard " : "Not in play "), el("b", {}, `${boneyard}`)] : []
    );
    redraw(this.sum, sum, () => sum ? [el("span", {}, "Ends "), el("b", {}, sum)] : []);
    this.sum.classList.toggle("dw-long", (sum?.length ?? 0) > LONG_SUM);
    this.sum.classList.toggle("dw-scoring", Boolean(scene.last?.scoringEnds.length));
    this.pegs.draw(scene);
  }
};
function name(text) {
  return el("b", { class: "dw-name", title: text }, text);
}
function score({ score: score2, gain }, target) {
  return el(
    "div",
    { class: "dw-score" },
    el("b", {}, `${score2}`),
    gain ? el("span", { class: "dw-gain" }, `+${gain}`) : el("span", { class: "dw-target" }, `/ ${target}`)
  );
}
function tiles({ faceUp, size, holding }) {
  const faces = faceUp?.map(shownTile);
  const backs = Array.from({ length: size }, () => el("span", { class: "dw-back" }));
  const [amount = "", unit] = holding.split(" ");
  return el(
    "div",
    { class: faces ? "dw-tiles dw-turned-up" : "dw-tiles" },
    el("div", {}, ...faces ?? backs),
    el(
      "span",
      { class: "dw-size" },
      amount,
      unit ? el("span", { class: "dw-unit" }, ` ${unit}`) : ""
    )
  );
}

// src/felt/audio.ts
var IDLE_MS = 2e3;
var LATEST_MS = 250;
var SHARED = /* @__PURE__ */ Symbol.for("dominoes-widget audio 1");
var SharedAudio = class _SharedAudio {
  constructor(context) {
    this.context = context;
    context.addEventListener("statechange", () => context.state === "running" || this.silence());
  }
  context;
  /** Whether the context runs and has not been asked to stop. */
  isAwake = false;
  output;
  quietAt = 0;
  timer;
  static get instance() {
    const page = globalThis;
    page[SHARED] ??= new _SharedAudio(new AudioContext());
    return page[SHARED];
  }
  /** Makes the context run for a while. The first call must come from a press. */
  async wake() {
    this.stayAwake(0);
    if (this.isAwake) return;
    await this.context.resume().catch(() => {
    });
    this.isAwake = this.context.state === "running";
    this.stayAwake(0);
  }
  async play(synthesize) {
    const dueAt = Date.now();
    if (!this.isAwake) await this.wake();
    if (!this.isAwake || Date.now() - dueAt > LATEST_MS) return;
    if (!this.output) {
      this.output = this.context.createGain();
      this.output.connect(this.context.destination);
    }
    this.stayAwake(1e3 * synthesize(this.context, this.output));
  }
  stayAwake(soundMs) {
    this.quietAt = Math.max(this.quietAt, Date.now() + soundMs);
    clearTimeout(this.timer);
    const sleep = () => {
      this.silence();
      this.context.suspend().catch(() => {
      });
    };
    this.timer = setTimeout(sleep, this.quietAt - Date.now() + IDLE_MS);
  }
  /** A stopped context's clock stands still, so what it had scheduled would sound on resuming. */
  silence() {
    this.isAwake = false;
    this.output?.disconnect();
    this.output = void 0;
  }
};

// src/felt/sounds.ts
var SILENT = 1e-4;
var NOISE_SECONDS = 0.5;
function clack(level, delay = 0) {
  const pitch = 0.9 + 0.2 * Math.random();
  return [
    { wave: "noise", hertz: 2800 * pitch, level: 0.7 * level, length: 0.05, delay },
    { wave: "sine", hertz: 1350 * pitch, level: 0.2 * level, length: 0.045, delay },
    { wave: "sine", hertz: 240, level: 0.25 * level, length: 0.09, delay }
  ];
}
function rap(delay) {
  return [
    { wave: "noise", hertz: 520, level: 0.7, length: 0.07, delay },
    { wave: "triangle", hertz: 165, level: 0.45, length: 0.14, delay }
  ];
}
function tune(notes, gap, ring) {
  return notes.map((note, index) => ({
    wave: "triangle",
    hertz: 523.25 * 2 ** (note / 12),
    level: 0.22,
    length: index === notes.length - 1 ? ring : 3 * gap,
    delay: index * gap
  }));
}
var SOUNDS = {
  play: () => clack(0.75),
  draw: () => [
    { wave: "noise", hertz: 1300, level: 0.3, length: 0.22, attack: 0.07 },
    ...clack(0.3, 0.13)
  ],
  pass: () => [...rap(0), ...rap(0.17)],
  shuffle: () => Array.from({ length: 16 }, (_, i) => clack(0.35, 0.04 * (i + Math.random()))).flat(),
  tick: () => clack(0.35),
  score: () => tune([7, 12], 0.09, 0.5),
  win: () => tune([0, 4, 7, 12, 7, 12, 16], 0.12, 1.1),
  loss: () => tune([-1, -3, -5], 0.2, 0.8)
};
var Sounds = class {
  /** `isHeard` says whether sound is on and this table is the one in use. */
  constructor(isHeard) {
    this.isHeard = isHeard;
  }
  isHeard;
  noise;
  /** Wakes the audio. Call it from a press, since a browser starts audio only then. */
  prepare() {
    if (this.isHeard()) void SharedAudio.instance.wake();
  }
  play(sound, delaySeconds = 0) {
    if (!this.isHeard()) return;
    void SharedAudio.instance.play((context, output) => {
      const ends = SOUNDS[sound]().map(
        (strike) => this.strike(context, output, { ...strike, delay: delaySeconds + (strike.delay ?? 0) })
      );
      return Math.max(...ends);
    });
  }
  /** Schedules one strike, and returns the seconds until it has died away. */
  strike(context, output, strike) {
    const { wave, hertz, level, length, delay = 0, attack = 2e-3 } = strike;
    const start = context.currentTime + delay;
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + attack);
    volume.gain.exponentialRampToValueAtTime(SILENT, start + length);
    this.noise ??= whiteNoise(context);
    const source = wave === "noise" ? new AudioBufferSourceNode(context, { buffer: this.noise }) : new OscillatorNode(context, { type: wave, frequency: hertz });
    const band = new BiquadFilterNode(context, { type: "bandpass", frequency: hertz });
    source.connect(band).connect(volume).connect(output);
    source.start(start);
    source.stop(start + length);
    return delay + length;
  }
};
function whiteNoise(context) {
  const noise = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
  const samples = noise.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  return noise;
}

// src/felt/status.ts
var MAX_ANNOUNCED = 30;
var PRAISE = "\u2713 Good choice";
var LONG_TEXT = 100;
var WAITS = "Take it back, or keep it?";
var Status = class {
  message = el("div", { class: "dw-message" });
  announcer = el("div", { class: "dw-unseen", role: "log", "aria-live": "polite" });
  announced = {};
  occasion = "";
  moves = 0;
  /** A result that is not announced until its count has ended. */
  untold;
  /** Whether a hint, a comment, the coach or an exercise has more to say than usual. */
  isLong = false;
  /** Writes the message. A hint or a refusal takes the place of a prompt, but never of a result. */
  draw(client, isCounting, hasEnding) {
    const { scene, snapshot, remark, objection, judgedTile } = client;
    const advice = client.advice();
    const { result, last, prompt } = scene;
    const { study } = snapshot;
    this.announceOnce("summary", study?.summary.join(" "));
    this.announceOnce("news", remark ?? (study ? `${study.headline} ${study.comment}` : void 0));
    this.announceOnce("advice", advice?.words);
    if (this.untold && !isCounting) {
      if (result) this.announce(this.untold);
      this.untold = void 0;
    }
    let lines;
    const banner = hasEnding ? null : result?.match;
    if (study) lines = { lead: study.headline, rest: study.comment, remark };
    else if (isCounting) lines = { rest: last?.words };
    else if (result) lines = { banner, lead: result.headline, rest: result.detail, remark };
    else if (objection) lines = { lead: WAITS, rest: last?.words };
    else if (scene.isCovered) lines = { banner: prompt, rest: remark ? null : last?.words, remark };
    else lines = remark ? { remark } : { lead: prompt, rest: last?.words };
    const verdicts = snapshot.live?.question ? snapshot.notices.map(({ text }) => text) : [];
    this.isLong = !!objection || [...Object.values(lines), ...verdicts].join("").length > LONG_TEXT;
    this.message.classList.toggle("dw-long-comment", (study?.comment.length ?? 0) > LONG_TEXT);
    const praise = advice?.isGood && !remark ? advice.words : void 0;
    redraw(this.message, [lines, praise, judgedTile], () => {
      const parts = Object.entries(lines).flatMap(
        ([kind, text]) => text ? [el("div", { class: `dw-${kind}` }, text)] : []
      );
      if (praise)
        parts.at(-1)?.append(
          " ",
          el(
            "span",
            { class: "dw-good", title: praise },
            judgedTile ? `${PRAISE}: ${judgedTile}` : PRAISE
          )
        );
      return study ? [scroller("Comment", ...parts)] : parts;
    });
  }
  /** Empties the screen reader's log when a hand is covered, since it may name that hand's tiles. */
  followCover({ uncoveredTurn, scene, snapshot }) {
    const occasion = `${uncoveredTurn} ${snapshot.screen} ${scene.round}`;
    const isNew = occasion !== this.occasion;
    if (scene.isCovered && (isNew || scene.moves < this.moves)) this.announcer.replaceChildren();
    if (uncoveredTurn && isNew) this.announce(scene.prompt ?? "");
    [this.occasion, this.moves] = [occasion, scene.moves];
  }
  announceScene({ last, result, prompt, seats, sides, isCovered }) {
    const scores2 = `Scores: ${sides.map(({ name: name2, score: score2 }) => `${name2} ${score2}`).join(", ")}.`;
    const parts = [
      last?.words,
      !result && sides.some(({ gain }) => gain) && scores2,
      (isCovered || seats[0]?.isOnTurn) && prompt
    ];
    this.announce(parts.filter(Boolean).join(" "));
    this.untold = result ? [result.headline, scores2, result.match].filter(Boolean).join(" ") : void 0;
  }
  announceOnce(kind, text) {
    if (text && text !== this.announced[kind]) this.announce(text);
    this.announced[kind] = text;
  }
  announce(text) {
    this.announcer.append(el("div", {}, spoken(text)));
    if (this.announcer.children.length > MAX_ANNOUNCED) this.announcer.firstChild?.remove();
  }
};
var Footer = class {
  saved = el("span", { class: "dw-saved" });
  keys = el("span", { class: "dw-keys" });
  // Keys reach the table only while it has the focus, so the style sheet shows one or the other.
  noKeys = el("span", { class: "dw-no-keys" }, "Click the table to use keys");
  element = el("div", { class: "dw-footer" }, this.saved, this.keys, this.noKeys);
  draw({ snapshot, scene, copy }) {
    const { live, study } = snapshot;
    const playing = `\u2190 \u2192 Enter \xB7${scene.draws ? " D draw \xB7" : ""} P pass \xB7 U undo`;
    const studying = study?.kind === "Review" ? "\u2190 \u2192 step \xB7 M mistake" : "\u2190 \u2192 step";
    setText(this.keys, live?.question?.asksForChance ? "Enter answers" : live ? playing : studying);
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
var Coach = class {
  constructor(client) {
    this.client = client;
    const takeBack = button("Take it back", () => client.takeBack());
    const keep = button("Keep it", () => client.keepMove());
    this.element.append(this.words, el("div", { class: "dw-choices" }, takeBack, keep));
  }
  client;
  element = el("div", { class: "dw-notice dw-coach" });
  words = el("div");
  draw() {
    const { objection } = this.client;
    show(this.element, objection);
    setText(this.words, objection?.words ?? "");
  }
};

// src/dialogs/progress.ts
function openProgress(dialog, client) {
  askWho(dialog, client, "Progress", async (person) => {
    const body = scroller("Progress", "Waiting for Python.");
    const practice = practiceButton("Practice", dialog, client, null);
    dialog.open("Progress", body, [dialog.closer("Close"), practice], body);
    const report = await reviewed(client, person, body);
    if (report) body.replaceChildren(...drawReport(report, dialog, client));
  });
}
function openPractice(dialog, client) {
  askWho(dialog, client, "Practice", async (person) => {
    const body = scroller("Practice", "Waiting for Python.");
    const start = practiceButton("Start now", dialog, client, null);
    dialog.open("Practice", body, [dialog.closer("Cancel"), start], start);
    if (await reviewed(client, person, body)) start.click();
  });
}
function askWho(dialog, client, name2, go) {
  const seats = client.scene.seats.filter(({ isPerson }) => isPerson);
  const people = seats.sort((one, other) => one.number - other.number);
  const choices = people.map((seat, person) => button(seat.name, () => go(person)));
  if (people.length < 2) go(0);
  else
    dialog.open(name2, el("p", {}, "For whom?"), [dialog.closer("Cancel"), ...choices], choices[0]);
}
async function reviewed(client, person, body) {
  body.classList.add("dw-progress");
  for (let isFirst = true; ; isFirst = false) {
    const request = { action: "progress", person, isFirst };
    const { progress, error = "" } = await client.query(request, body);
    if (!body.isConnected) return null;
    if (!progress) {
      body.replaceChildren(error);
      return null;
    }
    const { reviewed: reviewed2, matches, report } = progress;
    if (report) return report;
    body.replaceChildren(
      el("p", {}, `Reviewing your matches: ${reviewed2} of ${matches}.`),
      el("progress", { value: reviewed2, max: matches, "aria-label": "Matches reviewed" })
    );
  }
}
function practiceButton(label, dialog, client, kind) {
  const element = button(label, () => {
    dialog.close(true);
    client.askAtOnce({ action: "practice", kind });
  });
  element.classList.toggle("dw-primary", kind === null);
  return element;
}
function drawReport(report, dialog, client) {
  const { heading, sentences, chart, chartLabel, kinds, caveats } = report;
  const items = kinds.map(
    (words, kind) => el("li", {}, el("div", {}, words), practiceButton("Try one", dialog, client, kind))
  );
  const src = `data:image/svg+xml,${encodeURIComponent(chart ?? "")}`;
  return [
    el("b", {}, heading),
    ...sentences.map((sentence) => el("p", {}, sentence)),
    chart ? el("img", { src, alt: chartLabel }) : "",
    items.length ? el("div", { class: "dw-subheading" }, "The mistakes that cost most") : "",
    items.length ? el("ul", {}, ...items) : "",
    ...caveats.map((caveat) => el("p", { class: "dw-soft" }, caveat))
  ];
}

// src/dialogs/matches.ts
var PAGE_ROWS = 50;
var WHEN = new Intl.DateTimeFormat(void 0, { dateStyle: "medium", timeStyle: "short" });
async function openMatches(dialog, game, request = { action: "matches" }, showsAll = false) {
  const body = scroller("Saved matches", "Waiting for Python.");
  body.classList.add("dw-matches");
  const progress = button("Progress", () => openProgress(dialog, game));
  dialog.open("Matches", body, [progress, dialog.closer("Close")], body);
  const reply = await game.query(request, body);
  const { matches } = reply.matches ? reply : await game.query({ action: "matches" });
  const { rows: all = [], tally = [] } = matches ?? {};
  const rows = all.filter((row2) => showsAll || !row2.isElsewhere);
  const elsewhere = all.filter((row2) => !rows.includes(row2));
  const reopen = (next) => openMatches(dialog, game, next, showsAll);
  const list = el("ul");
  const more = button("Show more", () => focus(addPage()?.querySelector("button")));
  const rest = button(`Show all in this folder (${elsewhere.length} more)`, () => {
    showsAll = true;
    rows.push(...elsewhere);
    rest.replaceWith(more);
    more.click();
  });
  const addPage = () => {
    const page = rows.slice(list.children.length, list.children.length + PAGE_ROWS);
    const items = page.map((row2) => item(row2, dialog, game, reopen));
    list.append(...items);
    if (list.children.length === rows.length) more.remove();
    return items[0];
  };
  const unsaved = game.snapshot.live?.whyUnsaved;
  const notes = [reply.error, unsaved, ...tally].filter((note) => note);
  body.replaceChildren(...notes.map((note) => el("p", {}, note ?? "")), list, more);
  if (elsewhere.length) body.append(rest);
  addPage();
}
function item(row2, dialog, game, reopen) {
  const { match, notebook, tableIn, settings, players, score: score2, result } = row2;
  const act = (action) => () => {
    dialog.close(true);
    game.askAtOnce({ action, match });
  };
  const inPlay = tableIn && `It is in play at a table in ${tableIn}, which will get a new deal. `;
  const remove = () => dialog.confirm(
    "Delete this match?",
    `${settings}, at ${score2}. ${inPlay}It cannot be brought back.`,
    "Delete it",
    () => reopen({ action: "delete", match }),
    () => reopen()
  );
  const when = WHEN.format(Math.min(1e3 * row2.savedAt, 8e15));
  const place = tableIn && !row2.isOver ? `in play in ${tableIn}` : notebook && `from ${notebook}`;
  const facts = [when, players, place];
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
      row2.isCurrent ? "" : button("Delete", remove)
    )
  );
}

// src/kernel/storage.ts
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
function moveCopy({ old, new: key, match }) {
  const text = stored(old);
  if (!text?.includes(match)) return;
  localStorage.removeItem(old);
  if (stored(key) === null) store(key, text);
}
var BrowserCopy = class {
  constructor(ask, onAnswer) {
    this.ask = ask;
    this.onAnswer = onAnswer;
  }
  ask;
  onAnswer;
  /** False until Python has seen what this browser held when the table appeared. */
  isReady = false;
  /** Whether the store held the latest save when it was last looked at. */
  isCurrent = false;
  latest;
  /** The stored text that Python has seen. No other is ever overwritten. */
  seen = null;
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
    if (there !== null && there !== text && there !== this.seen) {
      this.isCurrent = false;
      void this.asking(() => this.reconcile(there));
      return;
    }
    if (there === null) this.refusal = null;
    if (!this.refusal) {
      this.failure = there === text ? null : store(key, text);
      if (!this.failure) this.seen = text;
    }
    this.isCurrent = !this.trouble;
  }
  patch(copy) {
    const [old, { base, parts }] = [this.latest, copy];
    this.isOutOfStep = base !== null && base !== old?.version;
    if (this.isOutOfStep) return;
    const patched = parts.map(({ kept, added }, i) => (old?.parts[i] ?? "").slice(0, kept) + added);
    this.latest = { ...copy, parts: patched };
    for (const move of copy.moves.slice(old?.moves.length ?? 0)) moveCopy(move);
  }
  async fetch() {
    const { copy } = await this.ask({ action: "copy" });
    this.isOutOfStep = false;
    if (!copy) return;
    this.patch(copy);
    if (this.isReady) return;
    const own = stored(copy.key);
    const { isCopyTaken } = await this.reconcile(own, copy.formerKey && stored(copy.formerKey));
    if (own === null && isCopyTaken && copy.formerKey) localStorage.removeItem(copy.formerKey);
  }
  async reconcile(text, former = null) {
    const reply = await this.ask({ action: "reconcile", copy: text, former });
    this.seen = text;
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

// src/dialogs/rule-options.ts
var RuleOptions = class {
  summary = el("summary");
  element = el("details", { class: "dw-options" }, this.summary);
  fields;
  own = {};
  /** The options that are not the game's own. */
  changes = {};
  constructor(options) {
    this.fields = options.map((option) => {
      const field = option.choices.length ? select(option.choices, "") : el("input", { type: "number", required: "" });
      field.setAttribute("aria-label", option.title);
      field.addEventListener("input", () => {
        this.changes[option.key] = option.choices.length ? field.value : Number(field.value);
        this.count();
      });
      field.addEventListener("invalid", () => this.element.open = true);
      this.element.append(el("label", {}, option.title, field));
      return { option, field };
    });
  }
  draw(game, players, changes = this.changes) {
    this.own = game.usual[players]?.options ?? {};
    this.changes = {};
    for (const { option, field } of this.fields) {
      const [own, limits] = [this.own[option.key], option.limits[players]];
      this.changes[option.key] = changes[option.key] ?? own ?? "";
      field.value = `${this.changes[option.key]}`;
      if (limits) Object.assign(field, { min: limits[0], max: limits[1] });
    }
    this.count();
  }
  count() {
    const changed = Object.entries(this.changes).filter(([key, value]) => value !== this.own[key]);
    this.changes = Object.fromEntries(changed);
    setText(
      this.summary,
      `Your table's rules${changed.length ? ` (${changed.length} changed)` : ""}`
    );
  }
};

// src/dialogs/seating.ts
var PERSON = "person";
var CUSTOM = "bot:";
var MIXED = "";
var ORDINALS = ["1st", "2nd", "3rd", "4th"];
var Seating = class {
  level;
  element = el("details", { class: "dw-seating" }, el("summary", {}, "People and names"));
  partners = el("p", { class: "dw-soft" }, "The 1st and 3rd seats are partners.");
  rows;
  count;
  constructor(seats, { levels, maxName }) {
    const others = seats.map(({ player }) => player).filter((player) => player !== PERSON);
    const computers = [.../* @__PURE__ */ new Set([...levels, ...others])].map(
      (player) => [player, player.replace(CUSTOM, "")]
    );
    const usual = others.at(-1) ?? levels[1] ?? MIXED;
    this.count = seats.length;
    this.level = select([[MIXED, "by seat"], ...computers], usual);
    this.rows = ORDINALS.map((ordinal, index) => {
      const seat = seats[index] ?? { name: "", player: usual };
      const name2 = el("input", { type: "text", maxlength: maxName, placeholder: "Name" });
      const player = select([[PERSON, PERSON], ...index ? computers : []], seat.player);
      name2.value = seat.name;
      name2.setAttribute("aria-label", `${ordinal} seat's name`);
      player.setAttribute("aria-label", `${ordinal} seat is played by`);
      player.addEventListener("change", () => this.showLevel());
      return { name: name2, player, element: el("div", {}, ordinal, name2, player) };
    });
    this.level.addEventListener("change", () => {
      const areAllPeople = this.seats.every(({ player }) => player === PERSON);
      for (const { player } of this.rows.slice(1))
        if (areAllPeople || player.value !== PERSON) player.value = this.level.value;
      this.showLevel();
    });
    this.element.append(...this.rows.map(({ element }) => element), this.partners);
    this.element.open = others.length < seats.length - 1 || seats.some(({ name: name2 }) => name2);
  }
  get seats() {
    const rows = this.rows.slice(0, this.count);
    return rows.map(({ name: name2, player }) => ({ name: name2.value, player: player.value }));
  }
  draw(count, hasPartners) {
    this.count = count;
    for (const [index, { element }] of this.rows.entries()) show(element, index < count);
    show(this.partners, hasPartners);
    this.showLevel();
  }
  showLevel() {
    const levels = new Set(this.seats.map(({ player }) => player));
    levels.delete(PERSON);
    this.level.value = levels.size === 1 ? [...levels].join() : MIXED;
    const mixed = this.level.options[0];
    mixed.disabled = true;
    mixed.hidden = this.level.value !== MIXED;
  }
};

// src/dialogs/new-match.ts
var CAPTIONS = { Partners: "two against two", Spinner: "four open ends" };
var LAST_KEY = "dominoes-widget-rules-of-";
var REMARK_MS = 500;
function remembered(game) {
  try {
    return JSON.parse(stored(LAST_KEY + game.name) ?? "").options ?? {};
  } catch {
    return {};
  }
}
function openNewMatch(dialog, client) {
  const { choices, snapshot } = client;
  if (!snapshot.live?.settings) return;
  const { settings, isInProgress, file } = snapshot.live;
  const variants = choices.variants.map(({ name: name2, title }) => [name2, title]);
  const seating = new Seating(settings.seats, choices);
  const options = new RuleOptions(choices.options);
  const summary = el("p", { class: "dw-soft dw-game", id: `dw-game-${Math.random()}` });
  const fields = {
    Game: select(variants, settings.variant),
    Players: select(
      Object.keys(choices.variants[0]?.usual ?? {}).map((n) => [n, n]),
      `${settings.players}`
    ),
    Target: el("input", { type: "number", min: 1, max: choices.maxTarget, required: "" }),
    Level: seating.level,
    Partners: el("input", { type: "checkbox" }),
    Spinner: el("input", { type: "checkbox" })
  };
  const { Game: variant, Players: players, Target: target, Partners: teams } = fields;
  target.value = `${settings.target}`;
  teams.checked = settings.teams;
  fields.Spinner.checked = settings.spinner;
  variant.setAttribute("aria-describedby", summary.id);
  const chosenGame = () => choices.variants[variant.selectedIndex];
  let game = chosenGame();
  const show2 = (changes) => {
    setText(summary, game.summary);
    options.draw(game, players.value, changes);
    seating.draw(Number(players.value), teams.checked);
  };
  const usualTarget = () => game.otherTargets.find(([key, value]) => options.changes[key] === value)?.[2] ?? game.target;
  const seat = (count) => {
    players.value = `${count}`;
    teams.checked = game.usual[count]?.teams === true;
  };
  show2(settings.options);
  let lastUsualTarget = usualTarget();
  variant.addEventListener("change", () => {
    game = chosenGame();
    seat(game.players);
    fields.Spinner.checked = game.spinner;
    show2(game.name === settings.variant ? settings.options : remembered(game));
    lastUsualTarget = usualTarget();
    target.value = `${lastUsualTarget}`;
  });
  options.element.addEventListener("input", () => {
    if (lastUsualTarget === usualTarget()) return;
    lastUsualTarget = usualTarget();
    target.value = `${lastUsualTarget}`;
  });
  teams.addEventListener("change", () => {
    if (teams.checked) players.value = `${choices.playersForPartners}`;
    show2();
  });
  players.addEventListener("change", () => {
    seat(Number(players.value));
    show2();
  });
  const warning = file ? "The match in progress goes to Matches, where you can resume it." : "The match in progress is not in a file, so it will be lost.";
  const refusal = el("p", { class: "dw-remark", role: "alert" });
  const form = el(
    "form",
    { class: "dw-scroller", id: `dw-form-${Math.random()}`, autocomplete: "off" },
    ...Object.entries(fields).flatMap(([name2, field]) => {
      field.setAttribute("aria-label", name2);
      const label = el("label", {}, name2, el("span", {}, field, CAPTIONS[name2] ?? ""));
      return field === variant ? [label, summary] : label;
    }),
    options.element,
    seating.element,
    isInProgress ? el("p", {}, warning) : "",
    refusal
  );
  for (const { element } of [options, seating])
    element.firstChild?.addEventListener(
      "click",
      () => requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }))
    );
  const deal = el(
    "button",
    { type: "submit", form: form.id, class: "dw-button dw-primary" },
    isInProgress && !file ? "Drop it and deal" : "Deal"
  );
  const say = (words) => {
    if (words === refusal.textContent) return;
    setText(refusal, words);
    refusal.scrollIntoView({ block: "nearest" });
  };
  form.addEventListener("input", () => setText(refusal, ""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const timer = setInterval(() => {
      if (form.isConnected) say(client.remark ?? "");
      else clearInterval(timer);
    }, REMARK_MS);
    const [{ name: name2 }, { changes }] = [game, options];
    const error = await client.deal({
      variant: name2,
      target: target.valueAsNumber,
      options: changes,
      players: Number(players.value),
      teams: teams.checked,
      spinner: fields.Spinner.checked,
      seats: seating.seats
    });
    clearInterval(timer);
    if (error === void 0 && snapshot.isSaved)
      store(LAST_KEY + name2, JSON.stringify({ options: changes }));
    if (!form.isConnected || error === null) return;
    if (error) say(error);
    else dialog.close(true);
  });
  dialog.open("New match", form, [dialog.closer("Cancel"), deal], variant);
}

// src/frame/header.ts
var SUGGESTION_MS = 8e3;
var OUTWARDS = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
var INWARDS = "M4 9h5V4M15 4v5h5M20 15h-5v5M9 20v-5H4";
var SPEAKER = "M3 9v6h4l5 4V5L7 9z";
var [WAVES, CROSS] = ["M16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12", "M16 9.5l5 5M21 9.5l-5 5"];
var Header = class {
  constructor(client, dialog, menu, root, onSound) {
    this.client = client;
    this.dialog = dialog;
    this.menu = menu;
    this.root = root;
    const unlessGrading = (open) => () => client.awaitsCoach || open();
    this.buttons = {
      review: button(
        "Review",
        unlessGrading(() => client.askAtOnce({ action: "review" }))
      ),
      practice: button(
        "Practice",
        unlessGrading(() => openPractice(dialog, client))
      ),
      matches: button(
        "Matches",
        unlessGrading(() => openMatches(dialog, client))
      ),
      fresh: button("New match", () => openNewMatch(dialog, client)),
      back: button("Back", () => this.goBack()),
      sound: button("", onSound)
    };
    const { review, practice, matches, fresh, back, sound } = this.buttons;
    sound.classList.add("dw-icon-button");
    sound.setAttribute("aria-label", "Sound");
    sound.title = "Sound";
    const help = button("Help", () => openHelp(dialog, client));
    back.classList.add("dw-back-button");
    back.append(this.destination);
    this.tools.append(review, practice, matches, fresh, help, sound);
    const title = el("div", { class: "dw-title" }, this.name, this.round, this.suggestion);
    root.addEventListener("fullscreenchange", () => setText(this.suggestion, ""));
    const fullScreen = document.fullscreenEnabled ? fullScreenButton(root) : "";
    this.element.append(title, back, this.tools, menu.opener, menu.element, fullScreen);
  }
  client;
  dialog;
  menu;
  root;
  element = el("div", { class: "dw-header" });
  name = el("b");
  round = el("span");
  destination = el("span", { class: "dw-destination" });
  tools = el("div", { class: "dw-tools" });
  suggestion = el("span", { class: "dw-suggestion", role: "status" });
  buttons;
  /** Moves the buttons into the menu if the header has no room for them, and back if it has. */
  arrange(hasRoom) {
    if (this.menu.element.contains(this.tools) !== hasRoom) return;
    if (!hasRoom) this.menu.element.prepend(this.tools);
    else this.menu.opener.before(this.tools);
  }
  /** Points to Full screen for a few seconds, in place of the title, if it has never done so. */
  suggestFullScreen() {
    if (!document.fullscreenEnabled || this.root.matches(":fullscreen")) return;
    if (!this.client.preferences.isFirstTime("full-screen-hint")) return;
    setText(this.suggestion, "Tiles too small? Try Full screen");
    setTimeout(() => setText(this.suggestion, ""), SUGGESTION_MS);
  }
  /** Updates the header. No button waits for the computer's moves, so that it stays still. */
  draw() {
    const { scene, snapshot, objection, preferences } = this.client;
    const { review, practice, matches, fresh, back, sound } = this.buttons;
    const { live, study } = snapshot;
    const isHome = live && !live.isWhatIf;
    setText(
      this.name,
      study?.kind ?? live?.question?.title ?? (live?.isWhatIf ? "What if" : scene.title)
    );
    const occasion = live?.question ? scene.title : `Round ${scene.round}`;
    setText(this.round, `${occasion} \xB7 to\xA0${scene.target}`);
    show(review, isHome && !scene.result);
    for (const each of [practice, matches, fresh]) show(each, isHome);
    const { hasSound } = preferences;
    setAttribute(sound, "aria-pressed", `${hasSound}`);
    redraw(sound, hasSound, () => [
      el("span", {}, "Sound"),
      icon(SPEAKER + (hasSound ? WAVES : CROSS))
    ]);
    show(back, snapshot.back);
    setAttribute(back, "aria-label", `Back to ${snapshot.back}`);
    setText(this.destination, ` to ${snapshot.back}`);
    enable(review, !objection && live?.canReview === true && snapshot.earlierGains.length > 0);
    for (const waits of [practice, matches]) enable(waits, !objection);
  }
  goBack() {
    const { client, dialog } = this;
    const leave = () => client.askAtOnce({ action: "back" });
    if (client.snapshot.live?.isInProgress)
      dialog.confirm("Leave this what-if?", "Its moves are not kept.", "Leave it", leave);
    else leave();
  }
};
function fullScreenButton(root) {
  const isOn = () => root.matches(":fullscreen");
  const { keyboard } = navigator;
  const enter = async () => {
    await root.requestFullscreen({ keyboardLock: "browser" });
    await keyboard?.lock(["Escape"]).catch(() => {
    });
  };
  const element = button("", () => isOn() ? document.exitFullscreen() : enter());
  root.addEventListener("fullscreenchange", () => isOn() || keyboard?.unlock());
  element.classList.add("dw-icon-button");
  element.setAttribute("aria-label", "Full screen");
  element.title = "Full screen";
  const draw = () => {
    element.setAttribute("aria-pressed", `${isOn()}`);
    element.replaceChildren(icon(isOn() ? INWARDS : OUTWARDS));
  };
  root.addEventListener("fullscreenchange", draw);
  draw();
  return element;
}
async function openHelp(dialog, client) {
  const text = scroller("Rules", "Waiting for Python.");
  dialog.open("Help", text, [dialog.closer("Close")], text);
  const { help = [] } = await client.query({ action: "help" }, text);
  text.replaceChildren(
    ...help.flatMap(({ heading, lines }) => [
      el("div", { class: "dw-subheading" }, heading),
      el("ul", {}, ...lines.map((line) => el("li", {}, line)))
    ])
  );
}

// src/kernel/preferences.ts
var SORTS = ["number", "weight"];
var PREFIX = "dominoes-widget-";
var ORDERS_KEY = `${PREFIX}hands`;
var MOST_ORDERS = 12;
var reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
var Preferences = class {
  /** `mayStore` is false at a table that was told to store nothing. */
  constructor(mayStore) {
    this.mayStore = mayStore;
  }
  mayStore;
  /** What was chosen here and could not be stored. */
  unstored = /* @__PURE__ */ new Map();
  get pace() {
    const chosen = this.get("pace");
    return Object.keys(PACES).find((name2) => name2 === chosen) ?? "normal";
  }
  /** What the pace multiplies a pause by. */
  get slowness() {
    return PACES[this.pace] ?? 1;
  }
  /** What the time of a motion is multiplied by: 0 if nothing is to move. */
  get motion() {
    return reducedMotion.matches ? 0 : this.slowness;
  }
  get isQuick() {
    return this.get("quick-play") === "true";
  }
  get hasSound() {
    return this.get("sound") === "true";
  }
  /** Returns true the first time that it is asked in this browser, or tab if nothing is stored. */
  isFirstTime(name2) {
    try {
      const isFirst = this.storage.getItem(PREFIX + name2) === null;
      this.storage.setItem(PREFIX + name2, "shown");
      return isFirst;
    } catch {
      return false;
    }
  }
  set(name2, value) {
    this.unstored.set(name2, `${value}`);
    if (this.mayStore() && !store(PREFIX + name2, `${value}`)) this.unstored.delete(name2);
  }
  /** Returns the hand sorted, or as it was arranged, with later tiles in the order drawn. */
  handOf(scene) {
    const line = this.orders.find((each) => each.startsWith(nameOf(scene))) ?? "";
    const order = line.split(" ");
    const isArranged = Boolean(order[1]);
    const place = ({ tile, drawn }) => order.includes(tile) ? order.indexOf(tile) : order.length + (isArranged ? drawn : 0);
    const isByWeight = this.get("sort") === "weight";
    const weight = ({ tile }) => isByWeight ? halvesOf(tile).reduce((a, b) => a + b) : 0;
    return [...scene.hand].sort((a, b) => place(a) - place(b) || weight(b) - weight(a));
  }
  /** Remembers an order for this hand. With no `tiles`, the hand is sorted again. */
  arrange(scene, tiles3) {
    const others = this.orders.filter((each) => !each.startsWith(nameOf(scene)));
    const text = [nameOf(scene) + tiles3.join(" "), ...others].slice(0, MOST_ORDERS).join("\n");
    try {
      this.storage.setItem(ORDERS_KEY, text);
      this.unstored.delete(ORDERS_KEY);
    } catch {
      this.unstored.set(ORDERS_KEY, text);
    }
  }
  get(name2) {
    return this.unstored.get(name2) ?? stored(PREFIX + name2);
  }
  /** The browser's store, or the tab's if this table was told to store nothing. */
  get storage() {
    return this.mayStore() ? localStorage : sessionStorage;
  }
  /** A line for each of the latest hands that were arranged: its name, and its tiles. */
  get orders() {
    try {
      return (this.unstored.get(ORDERS_KEY) ?? this.storage.getItem(ORDERS_KEY))?.split("\n") ?? [];
    } catch {
      return [];
    }
  }
};
function nameOf({ match, round, seats }) {
  return `${match}/${round}/${seats[0]?.number} `;
}

// src/frame/menu.ts
var Menu = class {
  constructor(client, pages, signal) {
    this.client = client;
    const { element, opener, coach } = this;
    opener.classList.add("dw-opener");
    opener.setAttribute("aria-label", "Menu");
    opener.append(el("span", {}, "Menu"), icon("M3 6h18M3 12h18M3 18h18"));
    coach.addEventListener("change", async () => {
      this.isCoachAsked = true;
      await client.query({ action: "coach", isOn: coach.checked });
      this.isCoachAsked = false;
      this.draw();
    });
    const sorts = SORTS.map(
      (sort) => button(`Sort by ${sort}`, () => client.sort(sort), sort.charAt(0).toUpperCase())
    );
    this.coachRow.title = "Grades each choice as you make it";
    element.append(...pages, ...sorts, this.coachRow, this.quickSwitch(), this.paceChooser());
    this.toggle(false);
    const onChoice = ({ target }) => target.matches("button") && this.close();
    element.addEventListener("click", onChoice, { capture: true });
    const onElsewhere = (event) => {
      const path = event.composedPath();
      if (!path.includes(element) && !path.includes(opener)) this.toggle(false);
    };
    for (const type of ["pointerdown", "focusin"])
      window.addEventListener(type, onElsewhere, { capture: true, signal });
    element.tabIndex = -1;
  }
  client;
  element = el("div", { class: "dw-menu", hidden: "" });
  opener = button("", () => this.toggle(this.element.hidden === true));
  coach = el("input", { type: "checkbox" });
  coachRow = el("label", {}, "Coach", this.coach);
  quick = el("input", { type: "checkbox" });
  paces = select(
    Object.keys(PACES).map((name2) => [name2, name2]),
    ""
  );
  isCoachAsked = false;
  draw() {
    const { snapshot, preferences, isOverdue } = this.client;
    const { live } = snapshot;
    show(this.coachRow, live && !live.isWhatIf);
    if (!this.isCoachAsked || isOverdue) this.coach.checked = live?.isCoached === true;
    this.quick.checked = preferences.isQuick;
    if (this.paces.value !== preferences.pace) this.paces.value = preferences.pace;
  }
  /** Closes the menu, and returns whether it was open. */
  close() {
    if (this.element.hidden) return false;
    if (focusedIn(this.element)) focus(this.opener);
    this.toggle(false);
    return true;
  }
  toggle(isOpen) {
    if (isOpen) this.draw();
    show(this.element, isOpen);
    setAttribute(this.opener, "aria-expanded", `${isOpen}`);
  }
  quickSwitch() {
    const { client, quick } = this;
    quick.addEventListener("change", () => {
      client.preferences.set("quick-play", quick.checked);
      client.cancel();
    });
    return el("label", { title: "Draws and passes make themselves" }, "Quick play", quick);
  }
  paceChooser() {
    const { client, paces } = this;
    paces.setAttribute("aria-label", "Pace");
    let usesArrows = false;
    paces.addEventListener("keyup", () => usesArrows = true);
    paces.addEventListener("pointerdown", () => usesArrows = false);
    paces.addEventListener("change", () => {
      client.preferences.set("pace", paces.value);
      client.cancel();
      if (!usesArrows) this.close();
    });
    return el("label", {}, "Pace", paces);
  }
};

// src/frame/notices.ts
var Notices = class {
  constructor(client) {
    this.client = client;
  }
  client;
  element = el("div", { class: "dw-notices", role: "alert" });
  draw() {
    const { snapshot, copy } = this.client;
    const notices = [...snapshot.notices];
    if (copy.trouble) {
      const text = `The browser's copy is not being kept. ${copy.trouble}`;
      notices.push({ key: "browser", text, detail: "", offer: null, action: null });
    }
    redraw(this.element, notices, () => notices.map((notice) => this.notice(notice)));
  }
  notice({ key, text, detail, offer, action }) {
    const { client } = this;
    const buttons = [];
    if (offer) buttons.push(button("Resume", () => client.ask({ action: "resume", match: offer })));
    if (action === "retry") buttons.push(button("Try again", () => client.ask({ action })));
    if (action === "dismiss") buttons.push(button("Dismiss", () => client.ask({ action, key })));
    return el(
      "div",
      { class: "dw-notice", "data-key": key },
      el("div", {}, text, detail && el("div", { class: "dw-detail" }, detail)),
      buttons.length ? el("div", { class: "dw-choices" }, ...buttons) : ""
    );
  }
};

// src/input/actions.ts
var Actions = class {
  constructor(client, board) {
    this.client = client;
    this.board = board;
    this.endButtons = new Map(ENDS.map((end) => [end, this.endButton(end)]));
    const needed = {
      uncover: button("Show my tiles", () => client.uncover()),
      draw: button("Draw", () => client.move("draw"), "D"),
      pass: button("Pass", () => client.move("pass"), "P"),
      next: button("Next round", () => client.askOfScene("next")),
      again: button("Play again", () => client.playAgain()),
      retry: button("Try again", () => client.undo(), "U"),
      onward: button("Next position", () => client.ask({ action: "nextPosition" }))
    };
    const aids = {
      undo: button("Undo", () => client.undo(), "U"),
      hint: button("Hint", () => client.askOfScene("hint"), "H"),
      giveUp: button("Show the answer", () => client.ask({ action: "giveUp" })),
      cover: button("Cover", () => client.cover(), "C"),
      review: button("Review", () => client.ask({ action: "review" }))
    };
    aids.cover.setAttribute("aria-label", "Cover my tiles");
    for (const each of Object.values(needed)) each.classList.add("dw-primary");
    this.element.append(this.ends, ...Object.values(needed));
    this.aids.append(...Object.values(aids));
    this.buttons = { ...needed, ...aids };
  }
  client;
  board;
  element = el("div", { class: "dw-actions" });
  aids = el("div", { class: "dw-aids" });
  ends = el("div", { class: "dw-ends" });
  endButtons;
  buttons;
  /** The button for the next thing to do, if there is one. */
  get first() {
    const { usable } = this;
    const hinted = this.client.hintedEnd && this.endButtons.get(this.client.hintedEnd);
    return usable.find((each) => each === hinted) ?? usable[0];
  }
  step(by) {
    const buttons = this.usable;
    const index = buttons.indexOf(focusedIn(this.element));
    focus(buttons[Math.min(Math.max(index + by, 0), buttons.length - 1)]);
  }
  draw() {
    const { scene, snapshot, selected, isBusy, uncoveredTurn, mayUndo } = this.client;
    const { uncover, cover, draw, pass, next, again, hint, undo, review } = this.buttons;
    const { live } = snapshot;
    const { result, isCovered } = scene;
    const { retry, onward, giveUp } = this.buttons;
    const question = live?.question;
    const isPlaying = !result && !isCovered && !question?.isTried && !question?.asksForChance;
    show(this.element, live);
    show(this.aids, live);
    this.aids.classList.toggle("dw-choosing", selected !== void 0);
    this.drawEnds(selected?.ends ?? []);
    show(uncover, isCovered);
    show(cover, uncoveredTurn);
    show(pass, isPlaying && scene.canPass);
    show(draw, isPlaying && scene.canDraw);
    show(next, result && !result.match);
    show(again, result?.match && !live?.isWhatIf);
    show(retry, question && live?.canUndo);
    show(onward, question?.isTried && question.title === "Practice");
    show(giveUp, question?.canGiveUp);
    show(undo, !question);
    show(hint, isPlaying && !question);
    show(review, result && live?.canReview);
    enable(uncover, !isBusy && snapshot.uncovered !== null);
    enable(hint, !isBusy && scene.seats[0]?.isOnTurn === true);
    enable(undo, mayUndo);
    for (const waits of [next, again, review, retry, onward, giveUp]) enable(waits, !isBusy);
  }
  get usable() {
    const all = [...this.element.querySelectorAll("button")];
    return this.element.hidden ? [] : all.filter((each) => !each.hidden && isEnabled(each));
  }
  /** Shows a button for each of these ends, in their order on the felt and in their colours. */
  drawEnds(open) {
    const ends = open.length ? this.board.endsInOrder.filter((end) => open.includes(end)) : [];
    const buttons = ends.map((end) => this.endButtons.get(end));
    for (const { name: name2, number } of this.client.scene.ends)
      setAttribute(this.endButtons.get(name2), "data-number", `${number}`);
    const { children } = this.ends;
    if (buttons.length !== children.length || buttons.some((each, i) => each !== children[i]))
      this.ends.replaceChildren(...buttons);
  }
  endButton(end) {
    const label = end.charAt(0).toUpperCase() + end.slice(1);
    const element = button(label, () => this.client.choose(end), label.charAt(0));
    element.classList.add("dw-primary", `dw-for-${end}`);
    element.setAttribute("aria-label", label);
    const { client, board } = this;
    const aim = (aimed) => () => board.light(client.selected?.ends ?? [], aimed ?? client.hintedEnd);
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, aim(end));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, aim());
    return element;
  }
};

// src/input/chance-box.ts
var ChanceBox = class {
  constructor(client) {
    this.client = client;
    this.check.classList.add("dw-primary");
  }
  client;
  element = el("div", { class: "dw-chance-box" });
  input = el("input", {
    type: "text",
    "aria-label": "Chance",
    placeholder: "0.25, 25% or 1/4",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 40
  });
  check = button("Check", () => this.answer());
  get isTyping() {
    return focusedIn(this.element) === this.input;
  }
  /** Enter answers, and every other key is left to the box. Returns whether the key was used. */
  press(key, event) {
    if (key === "enter" && !event.repeat) this.answer();
    return key === "enter";
  }
  draw() {
    const asksForChance = this.client.snapshot.live?.question?.asksForChance;
    show(this.element, asksForChance);
    if (!asksForChance) return;
    if (!this.input.parentNode) this.element.append(this.input, this.check);
    this.input.readOnly = !this.isOpen;
    enable(this.check, this.isOpen && !this.client.isBusy);
  }
  get isOpen() {
    return this.client.snapshot.live?.question?.canGiveUp === true;
  }
  answer() {
    if (this.isOpen) void this.client.ask({ action: "answerChance", typed: this.input.value });
  }
};

// src/input/drag.ts
var SLOP_PX = 6;
var TAP_PX = 22;
var Drag = class {
  constructor(hand, listener) {
    this.hand = hand;
    this.listener = listener;
    hand.addEventListener("pointerdown", (event) => this.press(event));
    hand.addEventListener("pointermove", (event) => this.move(event));
    hand.addEventListener("pointerup", (event) => {
      if (event.pointerId === this.pressed?.pointer) this.end([event.clientX, event.clientY]);
    });
    hand.addEventListener("pointercancel", () => this.end());
    const swallow = (event) => this.hasMoved && event.detail && event.stopPropagation();
    hand.addEventListener("click", swallow, { capture: true });
  }
  hand;
  listener;
  pressed;
  farthest = 0;
  get isActive() {
    return this.pressed !== void 0 && this.hasMoved;
  }
  get hasMoved() {
    return this.farthest > SLOP_PX;
  }
  end(point) {
    const pressed = this.pressed;
    this.pressed = void 0;
    if (!pressed || !this.hasMoved) return;
    pressed.button.classList.remove("dw-dragged");
    if (point && this.farthest < TAP_PX) {
      pressed.button.style.transform = "";
      pressed.button.click();
    } else {
      this.listener.drop(pressed.tile, point);
    }
  }
  press(event) {
    if (!event.isPrimary || event.button) return;
    this.end();
    this.farthest = 0;
    const button2 = event.target.closest("[data-tile]");
    const tile = button2?.dataset.tile;
    if (!button2 || !tile) return;
    const from = [event.clientX, event.clientY];
    this.pressed = { button: button2, tile, pointer: event.pointerId, from, slot: slotOf(button2) };
    button2.setPointerCapture(event.pointerId);
    event.preventDefault();
  }
  move(event) {
    if (event.pointerId !== this.pressed?.pointer) return;
    const { button: button2, tile, from, slot } = this.pressed;
    const [dx, dy] = [event.clientX - from[0], event.clientY - from[1]];
    this.farthest = Math.max(this.farthest, Math.hypot(dx, dy));
    if (!this.hasMoved) return;
    button2.classList.add("dw-dragged");
    this.listener.over(tile, [event.clientX, event.clientY]);
    const [scale, [x, y]] = [scaleOf(this.hand), slotOf(button2)];
    button2.style.transform = `translate(${dx / scale + slot[0] - x}px, ${dy / scale + slot[1] - y}px)`;
  }
};

// src/input/focus.ts
var UNUSABLE = '[hidden], .dw-actions [aria-disabled="true"], .dw-choosing *';
var FocusKeeper = class {
  constructor(root, client, parts) {
    this.root = root;
    this.client = client;
    this.parts = parts;
    root.addEventListener("pointerdown", () => this.setPointing(true));
    root.addEventListener("keyup", () => this.setPointing(false));
    root.addEventListener("focusout", (event) => {
      const left = event.target;
      if (!event.relatedTarget)
        queueMicrotask(() => left.getClientRects().length || this.recover(left));
    });
  }
  root;
  client;
  parts;
  /** Whether the focus is to move on, once the table is no longer busy. */
  isOwed = false;
  hint;
  /** Notes whether a mouse or a finger is in use, for which the focus has no ring. */
  setPointing(isPointing) {
    this.root.classList.toggle("dw-pointing", isPointing);
  }
  /** Takes the focus back if a change to the page has lost it. `focused` had it before. */
  recover(focused) {
    if (focusedIn(this.root)) return;
    focus(focused);
    if (!focusedIn(this.root)) focus(this.root);
  }
  /** Moves the focus on to the next thing to do. Call it after drawing all of a scene. */
  keep(focused, isNewScene) {
    const { root, client } = this;
    const { hand, actions, study } = this.parts;
    const isGone = !focused.isConnected || focused.closest(UNUSABLE) !== null;
    if (isGone) focus(root);
    const isNewHint = client.hint !== void 0 && client.hint !== this.hint;
    this.hint = client.hint;
    this.isOwed ||= isNewScene || isGone || isNewHint || focused.matches(".dw-selected");
    if (!this.isOwed || client.isBusy) return;
    this.isOwed = false;
    const isInPlay = isGone || focused === root || focused.matches(".dw-held, .dw-actions *");
    const { result, isCovered } = client.scene;
    const isPointing = root.matches(".dw-pointing") && !(result && client.snapshot.live);
    if (!isNewHint && (!isInPlay || isPointing)) return;
    if (client.snapshot.study) focus(study.slider);
    else if (isCovered) focus(root);
    else focus(actions.first ?? hand.first);
  }
};

// src/input/keys.ts
var TEXT_FIELD = 'input:is([type="text"], [type="number"])';
function keyName({ key, code }) {
  const isOtherScript = new RegExp("^(\\P{ASCII}+|Dead|Process|Unidentified)$", "u").test(key);
  return (isOtherScript && /^Key[A-Z]$/.test(code) ? code.slice(3) : key).toLowerCase();
}
function captureKeys(root, onKey, signal) {
  const isModal = () => root.matches(":fullscreen") || root.querySelector("dialog[open]") !== null;
  const first = { capture: true, signal };
  const onKeyDown = (event) => {
    const path = event.composedPath();
    if (!path.includes(root) && !isModal()) return;
    const key = keyName(event);
    const isCommand = event.ctrlKey || event.metaKey;
    const savesNotebook = isCommand && key === "s" && !event.shiftKey && !event.altKey;
    if (savesNotebook && !isModal()) return;
    event.stopImmediatePropagation();
    const isTyping = path[0].matches(TEXT_FIELD);
    const selection = getSelection();
    if (!isTyping && !root.contains(selection?.anchorNode ?? root)) selection?.removeAllRanges();
    const isUndo = isCommand && key === "z" && !event.shiftKey && !isTyping;
    const isPlain = !isCommand && !event.altKey && !event.isComposing;
    if (isUndo) onKey("undo", event);
    if (isUndo || savesNotebook || isPlain && onKey(key, event)) event.preventDefault();
  };
  window.addEventListener("keydown", onKeyDown, first);
  const onEdit = (event) => {
    if (!focusedIn(root) && !isModal()) return;
    event.stopImmediatePropagation();
    if (!event.composedPath().includes(root)) event.preventDefault();
  };
  for (const type of ["beforeinput", "cut", "paste"]) window.addEventListener(type, onEdit, first);
  root.addEventListener("pointerdown", (event) => {
    const stop = event.target.closest(
      "button, input, select, [tabindex]"
    );
    stop?.focus({ preventScroll: true, focusVisible: false });
  });
}

// src/input/quick-play.ts
var LEAST_PAUSE_MS = 500;
var QuickPlay = class {
  constructor(client, signal) {
    this.client = client;
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }
  client;
  due;
  /** The scene at which the move is left to the person. */
  spared;
  before;
  timer;
  /** Starts or stops the timer, after any change. A move refused or taken back is not made again. */
  follow() {
    const { scene, snapshot, preferences, isBusy } = this.client;
    const { serial, canDraw, canPass } = scene;
    if (this.before && isEarlier(scene, this.before)) this.spared = serial;
    else if (serial !== this.spared) this.spared = void 0;
    this.before = scene;
    const isOn = (canDraw || canPass) && !isBusy && !snapshot.isAsleep && serial !== this.spared;
    const due = isOn && preferences.isQuick && !snapshot.live?.question ? serial : void 0;
    if (due === this.due) return;
    this.due = due;
    clearTimeout(this.timer);
    if (due === void 0) return;
    const press = () => {
      this.spared = serial;
      this.client.moveUnasked(canDraw ? "draw" : "pass");
    };
    this.timer = setTimeout(press, Math.max(TURN_MS * preferences.slowness, LEAST_PAUSE_MS));
  }
};
function isEarlier(scene, other) {
  return scene.match === other.match && (scene.round - other.round || scene.moves - other.moves) < 0;
}

// src/input/shortcuts.ts
var SCROLLING_KEYS = [" ", "arrowup", "arrowdown", "pageup", "pagedown", "home", "end"];
var Shortcuts = class {
  constructor(client, hand, actions, study) {
    this.client = client;
    this.study = study;
    const step = (by) => (client.selected ? actions : hand).step(by);
    const focusNext = () => client.skip() || focus(actions.first ?? hand.first);
    const shift = (by) => () => {
      const order = hand.shifted(by);
      if (order) client.arrange(order);
    };
    this.shifted = { arrowleft: shift(-1), arrowright: shift(1) };
    this.playing = {
      arrowleft: () => step(-1),
      arrowright: () => step(1),
      enter: focusNext,
      " ": focusNext,
      d: () => client.drawByKey(),
      p: () => client.move("pass"),
      h: () => client.askOfScene("hint"),
      n: () => client.sort("number"),
      w: () => client.sort("weight"),
      c: () => client.cover(),
      u: () => client.undo(),
      undo: () => client.undo()
    };
    for (const end of ENDS)
      this.playing[end.charAt(0)] = () => {
        const tile = client.selected?.tile ?? focusedIn(hand.element)?.getAttribute("data-tile");
        if (tile) client.lay(tile, end);
      };
  }
  client;
  study;
  playing;
  shifted;
  /** Does what a key stands for, and returns whether it was used. */
  press(key, event) {
    const target = event.composedPath()[0];
    const isPress = key === "enter" || key === " ";
    if (isPress && target.matches('button, [type="checkbox"]')) return event.repeat;
    const { study } = this.client.snapshot;
    const isComment = study && target.matches(".dw-message *, .dw-summary");
    const hasOwnKeys = isComment ? target.scrollHeight > target.clientHeight && ["arrowup", "arrowdown", " "].includes(key) : target.matches("select, .dw-scroller") && (isPress || SCROLLING_KEYS.includes(key));
    if (hasOwnKeys) return false;
    const playing = event.shiftKey && this.shifted[key] || this.playing[key];
    const act = study ? this.study.keys[key] : playing;
    if (!event.repeat || study || key.startsWith("arrow")) act?.();
    const isLetter = key.length === 1 && target.matches("select");
    return act !== void 0 || isLetter || SCROLLING_KEYS.includes(key);
  }
};

// src/input/taps.ts
var DOUBLE_TAP_MS = 500;
var FINGER_PX = 32;
var Taps = class {
  press;
  last;
  constructor(root) {
    root.addEventListener("pointerdown", (event) => this.press = event, { capture: true });
    root.addEventListener("click", (event) => this.click(event), { capture: true });
  }
  /** Restarts the double tap's time when Python answers, since the controls change only then. */
  answered() {
    if (this.last && !this.last.isAnswered)
      this.last = { ...this.last, time: performance.now(), isAnswered: true };
  }
  click(event) {
    const { press, last } = this;
    this.press = void 0;
    const isByKey = event.isTrusted && !event.detail;
    if (!press || isByKey) return;
    const control = event.target.closest(
      "button, label, summary, [data-end], .dw-boneyard"
    );
    const label = control?.getAttribute("aria-label");
    const isOther = last?.control && (last.control !== control || last.label !== label);
    if (isOther && isSecond(event, press, last)) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      this.last = { control, label, press, time: performance.now(), isAnswered: false };
    }
  }
};
function isSecond(click, press, first) {
  if (press.pointerType === "mouse") return click.detail > 1;
  const apart2 = Math.hypot(press.x - first.press.x, press.y - first.press.y);
  return apart2 < FINGER_PX && press.timeStamp - first.time < DOUBLE_TAP_MS;
}

// src/kernel/background.ts
var BackgroundRequests = class {
  constructor(connection, onAnswer) {
    this.connection = connection;
    this.onAnswer = onAnswer;
  }
  connection;
  onAnswer;
  answers = /* @__PURE__ */ new Map();
  open = /* @__PURE__ */ new Set();
  /** Returns Python's reply about `subject` if it has come, and otherwise asks for it. */
  replyAbout(action, subject) {
    const { screen, isAsleep } = this.connection.snapshot;
    const about = `${screen} ${subject}`;
    const known = this.answers.get(action);
    if (known?.about === about) return known.reply;
    if (!isAsleep) this.ask(action, (reply) => this.answers.set(action, { about, reply }));
    return void 0;
  }
  /** Sends a request, unless one with the same action has yet to be answered. */
  ask(action, onReply) {
    if (this.open.has(action)) return;
    this.open.add(action);
    void this.connection.ask({ action }).then((reply) => {
      this.open.delete(action);
      onReply?.(reply);
      this.onAnswer();
    });
  }
  forget(action) {
    this.answers.delete(action);
  }
};

// src/kernel/client.ts
var STORAGE_CHECK_MS = 1e3;
var ASLEEP = "This table is resting, since newer ones show the same game. Click it to play here.";
var Client = class {
  /** `onChange` gets the scenes that have come on since it was last called. */
  constructor(link, onChange, signal) {
    this.onChange = onChange;
    const listener = {
      snapshot: () => this.receive(),
      copy: (copy) => this.copy.receive(copy),
      overdue: () => onChange()
    };
    this.choices = link.choices;
    this.connection = new Connection(link, listener, signal);
    this.background = new BackgroundRequests(this.connection, () => {
      this.goOn();
      onChange();
      this.catchUp();
    });
    this.screen = this.snapshot.screen;
    this.isCoached = this.snapshot.live?.isCoached === true;
    this.playback = new Playback(
      this.opening,
      () => this.preferences.slowness,
      (due) => this.show(due),
      signal,
      () => this.awaitsCoach
    );
    this.copy = new BrowserCopy(
      (request) => this.connection.ask(request),
      () => onChange()
    );
    this.copy.sync();
    this.playback.play(this.snapshot.scenes);
    this.isResultOwed = this.hidesResult;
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
  /** With several people, the turn for which Show my tiles was pressed in this view. */
  uncoveredTurn;
  preferences = new Preferences(() => this.snapshot.isSaved);
  copy;
  choices;
  /** What the person has pressed, and Python has yet to answer. */
  asking = /* @__PURE__ */ new Set();
  /** What to tell the person in place of the prompt, such as why a move was refused. */
  said;
  screen;
  /** Presses of D that came while a draw was on its way. */
  drawsOwed = 0;
  /** The last tile laid in this view, and the scene that it leads to. */
  laid;
  /** The decision that does not wait for the coach: it was good, kept, or made with no coach. */
  kept;
  isCoached;
  /** Whether the scene was last drawn without its result, because the coach was waited for. */
  isResultOwed;
  /** The step of a review or replay that is on its way. */
  wanted;
  background;
  connection;
  playback;
  get snapshot() {
    return this.connection.snapshot;
  }
  get scene() {
    return this.seen(this.playback.shown);
  }
  get isBusy() {
    const { isSettled, isBehind } = this.snapshot;
    const isWaiting = this.asking.size > 0 || this.wanted !== void 0 || !this.copy.isReady;
    return isWaiting || this.playback.isPlaying || this.awaitsCoach || !isSettled || isBehind;
  }
  get isOverdue() {
    return this.connection.isOverdue;
  }
  /**
   * Whether the scene on show is a decision that the coach has yet to grade, or has objected to.
   * Nothing that follows the move is shown meanwhile, since it may still be taken back.
   */
  get awaitsCoach() {
    const { serial } = this.playback.shown;
    if (serial !== this.snapshot.live?.decision || serial === this.kept) return false;
    return !this.background.replyAbout("grade", serial) || this.advice()?.isGood === false;
  }
  /** The coach's words on a mistake, until the move is kept or taken back. */
  get objection() {
    return this.awaitsCoach ? this.advice() : void 0;
  }
  /** Whether the table is waiting for the person to keep a mistake or take it back. */
  get isPaused() {
    return this.objection !== void 0 && !this.asking.size;
  }
  /** The tile of the move that the coach speaks of, if it was laid in this view. */
  get judgedTile() {
    return this.laid?.serial === this.snapshot.live?.decision ? this.laid?.tile : void 0;
  }
  /** Whether Undo can be pressed. It does not wait for the computer's moves to be shown. */
  get mayUndo() {
    const { live, isSettled, isBehind } = this.snapshot;
    return !!live?.canUndo && isSettled && !isBehind && !this.asking.size && this.copy.isReady;
  }
  get remark() {
    if (this.isOverdue && this.isBusy) return this.connection.whyWaiting;
    return this.snapshot.isAsleep ? ASLEEP : this.said ?? this.hint?.words;
  }
  /** The end that the hint names, unless another tile than its own is picked up. */
  get hintedEnd() {
    const mark = this.hint?.mark ?? this.snapshot.study?.suggestion;
    return this.selected && this.selected.tile !== mark?.tile ? void 0 : mark?.end;
  }
  /** The step of a review or replay that is on show, or on its way. */
  get step() {
    return this.wanted?.step ?? this.snapshot.study?.step ?? 0;
  }
  held(tile) {
    return this.scene.hand.find((held) => held.tile === tile);
  }
  /** Goes back to the deal, if the match is new, so that it and the opening are seen. */
  showDeal() {
    const { scenes, live } = this.snapshot;
    const first = scenes[0];
    if (!live || live.canUndo || !isDeal(first) || !this.preferences.slowness) return false;
    this.playback.jumpTo(first);
    this.playback.play(scenes);
    return true;
  }
  /** Shows at once the moves that are waiting. Returns whether there were any. */
  skip() {
    if (!this.playback.isPlaying || this.awaitsCoach) return false;
    this.playback.skip();
    return true;
  }
  arrange(tiles3) {
    this.preferences.arrange(this.scene, tiles3);
    this.onChange();
  }
  sort(by) {
    this.preferences.set("sort", by);
    this.arrange([]);
  }
  tap(tile) {
    if (this.isPaused) {
      this.keepMove();
      return;
    }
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
    if (this.isBusy || !this.mayAct) return;
    this.sent = tile;
    this.laid = { serial: this.scene.serial + 1, tile };
    this.move(end ? `${tile}@${end}` : tile);
  }
  move(move) {
    if (this.mayAct) void this.ask({ action: "move", move, serial: this.scene.serial });
  }
  askOfScene(action) {
    if (this.mayAct) void this.ask({ action, serial: this.scene.serial });
  }
  takeBack() {
    this.askAtOnce({ action: "takeBack", serial: this.latest.serial });
  }
  keepMove() {
    this.kept = this.snapshot.live?.decision;
    this.goOn();
    this.cancel();
  }
  /** Makes Quick play's move. If another view has made it first, that is no error to show. */
  moveUnasked(move) {
    void this.send({ action: "move", move, serial: this.scene.serial }, { isQuiet: true });
  }
  undo() {
    const { serial } = this.latest;
    if (this.awaitsCoach) this.takeBack();
    else if (this.mayUndo || this.snapshot.live && !this.isBusy)
      void this.send({ action: "undo", serial, skipsForced: this.preferences.isQuick });
  }
  uncover() {
    this.uncoveredTurn = this.snapshot.uncovered?.turn;
    this.cancel();
  }
  cover() {
    if (!this.uncoveredTurn) return;
    this.uncoveredTurn = void 0;
    this.cancel();
  }
  playAgain() {
    const settings = this.snapshot.live?.settings;
    if (settings) void this.ask({ action: "new", serial: this.scene.serial, settings });
  }
  /** Deals a new match. Returns Python's refusal, if any, or null for a second press. */
  async deal(settings) {
    if (this.asking.has("new")) return null;
    if (this.asking.size || !this.snapshot.isSettled) {
      this.asking.add("new");
      await this.connection.ask({ action: "refresh" });
    }
    return this.send({ action: "new", serial: this.latest.serial, settings }, { isQuiet: true });
  }
  /** Sends a request even while moves are being shown, unless the same one is on its way. */
  askAtOnce(request) {
    if (this.asking.has(request.action)) return;
    this.wanted = void 0;
    void this.send(request);
  }
  /** Draws a tile. A press before the last one's answer still counts, if no tile fits by then. */
  drawByKey() {
    if (this.isBusy && this.scene.canDraw) this.drawsOwed += 1;
    else this.move("draw");
  }
  /** Puts back a tile that was picked up, and says `why` if that was not what the person meant. */
  cancel(why) {
    this.selected = this.hint = void 0;
    this.said = why;
    this.onChange();
  }
  wake() {
    if (this.snapshot.isAsleep) this.askAtOnce({ action: "wake" });
  }
  /** Sends a request unless the table is busy, so that ten quick clicks make one move. */
  async ask(request) {
    if (!this.isBusy) await this.send(request);
  }
  /** For a dialog, which shows the reply itself. While that is overdue, `body` says why. */
  query(request, body) {
    const timer = setInterval(() => {
      if (!body?.isConnected) clearInterval(timer);
      else if (this.isOverdue) body.textContent = this.connection.whyWaiting;
    }, PATIENCE_MS);
    return this.connection.ask(request).finally(() => clearInterval(timer));
  }
  /** Goes to a step of a review or replay. Of quick changes, the last is the one that counts. */
  async seek(step, reveal = this.wanted?.reveal ?? this.snapshot.study?.reveal) {
    const { study } = this.snapshot;
    if (!study || this.asking.size) return;
    const isOnItsWay = this.wanted !== void 0;
    const within = Math.min(Math.max(step, 0), study.lastStep);
    this.wanted = { action: "seek", step: within, reveal: reveal ?? false };
    this.onChange();
    if (isOnItsWay) return;
    for (let asked; this.wanted && asked !== this.wanted; ) {
      asked = this.wanted;
      await this.connection.ask(asked);
    }
    this.wanted = void 0;
    this.onChange();
  }
  /** Returns the odds for the scene on show. Python works them out only when this asks. */
  odds() {
    if (this.awaitsCoach) return [];
    const odds2 = this.background.replyAbout("odds", this.latest.serial)?.odds;
    return odds2?.find(({ serial }) => serial === this.scene.serial)?.rows ?? [];
  }
  /** Returns the coach's grade of the last decision, once it has come. */
  advice() {
    const decision = this.snapshot.live?.decision ?? null;
    if (decision === null) this.background.forget("grade");
    const advice = decision === null ? void 0 : this.background.replyAbout("grade", decision)?.advice;
    return advice?.decision === decision ? advice : void 0;
  }
  /** Returns the wins and losses against this level, once the finished match is saved. */
  record() {
    return this.snapshot.isSettled && this.background.replyAbout("record", this.latest.serial)?.said || "";
  }
  /** Returns the count of each round before the one on show, once Python has sent them. */
  counts() {
    const { match, round } = this.scene;
    const counts = this.background.replyAbout("counts", [
      match,
      this.snapshot.earlierGains
    ])?.counts;
    return counts?.filter((count) => count.round < round) ?? [];
  }
  get hidesResult() {
    return this.snapshot.beforeResult !== null && this.awaitsCoach;
  }
  /** The scene to begin at: the latest, unless a decision may have to wait for the coach. */
  get opening() {
    const { scenes, live } = this.snapshot;
    const isOpen = live?.decision !== this.kept;
    return scenes.find(({ serial }) => isOpen && serial === live?.decision) ?? this.latest;
  }
  get mayAct() {
    return this.snapshot.live !== null && !this.scene.isCovered;
  }
  get latest() {
    return this.snapshot.scenes.at(-1);
  }
  /** Returns the scene without a result that must wait, or with its hand if that is uncovered. */
  seen(scene) {
    const { uncovered, beforeResult } = this.snapshot;
    if (beforeResult?.serial === scene.serial && this.awaitsCoach) return beforeResult;
    const isShown = uncovered && uncovered.turn === this.uncoveredTurn;
    return isShown && uncovered.scene.serial === scene.serial ? uncovered.scene : scene;
  }
  /** Sends a request and returns its error, if any, which the table shows unless `isQuiet`. */
  async send(request, { isQuiet = false } = {}) {
    this.asking.add(request.action);
    const reply = this.connection.ask(request);
    this.cancel();
    const { error, said, hint } = await reply;
    this.asking.delete(request.action);
    this.sent = void 0;
    this.said = isQuiet ? void 0 : error ?? said;
    this.hint = this.scene.isCovered ? void 0 : hint;
    this.drawsOwed = this.scene.canDraw && !error ? this.drawsOwed : 0;
    if (this.drawsOwed && !this.isBusy) {
      this.drawsOwed -= 1;
      this.drawByKey();
    }
    this.onChange();
    return error;
  }
  receive() {
    const { screen, scenes, isBehind, live } = this.snapshot;
    if (live && !live.isWhatIf) {
      if (live.isCoached && !this.isCoached) this.kept = live.decision;
      this.isCoached = live.isCoached;
    }
    const [serial, isNewScreen] = [this.scene.serial, screen !== this.screen];
    this.screen = screen;
    if (this.snapshot.uncovered?.turn !== this.uncoveredTurn) {
      if (this.uncoveredTurn) this.selected = this.said = this.hint = void 0;
      this.uncoveredTurn = void 0;
    }
    if (isNewScreen || isBehind) this.playback.jumpTo(this.opening);
    this.playback.play(scenes);
    this.goOn();
    if (!isNewScreen && this.scene.serial === serial) this.onChange();
    this.catchUp();
  }
  /** Shows what was waiting for the coach, if it need wait no longer. */
  goOn() {
    const decision = this.snapshot.live?.decision ?? Infinity;
    if (this.playback.shown.serial >= decision && !this.awaitsCoach) this.kept = decision;
    if (this.isResultOwed && !this.hidesResult) this.show([this.playback.shown]);
    this.playback.advance();
  }
  /** Asks Python for what it does only on request: a snapshot left out, or more of a review. */
  catchUp() {
    const { isBehind, study } = this.snapshot;
    if (isBehind) this.background.ask("refresh");
    if (study && study.progress < 1 && !this.said)
      this.background.ask("assess", ({ error }) => {
        if (this.snapshot.study) this.said = error;
      });
  }
  checkStorage() {
    if (this.snapshot.isAsleep || this.snapshot.isBehind) return;
    const { isCurrent, trouble } = this.copy;
    this.copy.sync();
    if (isCurrent !== this.copy.isCurrent || trouble !== this.copy.trouble) this.onChange();
  }
  show(scenes) {
    this.selected = this.said = this.hint = void 0;
    this.isResultOwed = this.hidesResult;
    this.onChange(scenes.map((scene) => this.seen(scene)));
  }
};

// src/panels/odds.ts
var ARROWS = { left: "\u2190", across: "\u2191", right: "\u2192" };
function arrowTo(index, others) {
  return ARROWS[SEATINGS[others - 1]?.[index] ?? "across"];
}
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance < 1 && chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
}
function oddsByNumber(names, rows) {
  const head = NUMBERS.map((number) => el("th", { scope: "col" }, `${number}`));
  const body = names.map((name2, index) => {
    const row2 = rows[index];
    const cells = NUMBERS.map((number) => {
      const text = row2 ? percent(row2.chances[number] ?? 0) : "";
      return el("td", {}, row2?.missed.includes(number) ? `\u2717 ${text}` : text);
    });
    const arrow = names.length > 1 ? `${arrowTo(index, names.length)} ` : "";
    const heading = el("th", { scope: "row" }, el("span", { "aria-hidden": "true" }, arrow), name2);
    return el("tr", {}, heading, ...cells);
  });
  return el(
    "table",
    { class: "dw-odds" },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        el("th", { scope: "col" }, "Chance of holding a tile with this number"),
        ...head
      )
    ),
    el("tbody", {}, ...body)
  );
}
var STATES = { laid: "laid", mine: "mine", open: "face up", unseen: "unseen" };
function seenIn({ laid, hand, seats }) {
  return Object.fromEntries([
    ...seats.flatMap(({ faceUp }) => faceUp?.map((tile) => [tile, "open"]) ?? []),
    ...laid.map(({ tile }) => [tile, "laid"]),
    ...hand.map(({ tile }) => [tile, "mine"])
  ]);
}
function tileGrid(seen, odds2) {
  const tiles3 = NUMBERS.flatMap(
    (high) => NUMBERS.slice(0, high + 1).map((low) => `${high}-${low}`)
  );
  const states = tiles3.map((tile) => seen[tile] ?? "unseen");
  const key = Object.entries(STATES).map(([state, name2]) => {
    const count = states.filter((each) => each === state).length;
    return count ? el("div", { "data-state": state }, tileFace([0, 0], false), `${count} ${name2}`) : "";
  });
  return el(
    "div",
    { class: odds2 ? "dw-grid" : "dw-grid dw-by-suit", role: "group", "aria-label": "All 28 tiles" },
    el("div", { class: "dw-key" }, el("span", {}, "Of the 28 tiles:"), ...key),
    odds2 ? el("div", { class: "dw-key dw-soft" }, under(odds2)) : "",
    ...tiles3.map((tile) => cell(tile, seen[tile] ?? "unseen", odds2))
  );
}
function under([first, second]) {
  if (second) return "Under a tile: an arrow to each seat that may hold it";
  return first ? `Under a tile: the chance that ${first.name} holds it` : "";
}
function cell(tile, state, odds2) {
  const [high, low] = halvesOf(tile);
  const rows = state === "unseen" ? odds2 ?? [] : [];
  const holders = rows.map(({ name: name2, tiles: tiles3 }, index) => ({ name: name2, chance: tiles3[tile] ?? 0, index })).filter(({ chance }) => chance > 0);
  const said = [STATES[state], ...holders.map(({ name: name2, chance }) => `${name2} ${percent(chance)}`)];
  const marks = holders.map(
    ({ chance, index }) => rows.length > 1 ? arrowTo(index, rows.length) : percent(chance)
  );
  return el(
    "div",
    {
      role: "img",
      "aria-label": `${spoken(tile)}: ${said.join(", ")}`,
      title: `${tile}: ${said.join(", ")}`,
      "data-state": state,
      class: low ? "" : "dw-row-start"
    },
    tileFace([high, low], false),
    odds2 ? el("span", {}, marks.join("") || (rows.length ? "\u2013" : "")) : ""
  );
}

// src/panels/panel.ts
var ROUNDS_IN_ENDING = 4;
var CUP = "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3c0 4 2 5 4 5M17 5h4c0 4-2 5-4 5M12 14v6M7 21h10";
var FLAG = "M6 22V3h13l-3 5 3 5H6";
var PAGES = { Log: log, Scores: scores, Tiles: tiles2, Odds: odds, Ending: ending };
var IN_THE_MENU = ["Log", "Scores", "Tiles", "Odds"];
var COVERED = { data: null, parts: () => ["This is covered while the hand is."] };
var Panel = class {
  constructor(root, onToggle) {
    this.onToggle = onToggle;
    const close = button("Hide", () => {
      focus(root);
      this.open(void 0);
    });
    this.panel.append(el("div", { class: "dw-panel-top" }, this.heading, close), this.body);
  }
  onToggle;
  panel = el("div", { class: "dw-panel" });
  /** The panel's slot, which keeps its room even when the panel lies over the felt. */
  element = el("div", { class: "dw-panel-box" }, this.panel);
  buttons = IN_THE_MENU.map(
    (page) => button(page, () => this.open(page === this.shown ? void 0 : page))
  );
  shown;
  heading = el("b");
  body = scroller("");
  chosen;
  /** Whether the ending is on show. It takes the chosen page's place until it is put away. */
  isEnding = false;
  isOver = false;
  draw(client, isCounting) {
    const { live } = client.snapshot;
    const isOver = Boolean(live && client.scene.result?.match) && !isCounting;
    if (isOver !== this.isOver) this.isEnding = this.isOver = isOver;
    const hasOdds = live && !(live.question?.asksForChance && live.question.canGiveUp);
    const isOffered = !isCounting && (live || this.chosen !== "Odds");
    const page = this.isEnding ? "Ending" : isOffered ? this.chosen : void 0;
    const isNewPage = page !== this.shown;
    this.shown = page;
    show(this.element, page);
    IN_THE_MENU.forEach((name2, index) => {
      const tab = this.buttons[index];
      setAttribute(tab, "aria-pressed", `${name2 === page}`);
      show(tab, hasOdds || name2 !== "Odds");
    });
    const content = page && PAGES[page](client);
    setAttribute(this.panel, "data-page", page ?? "");
    setAttribute(this.body, "aria-label", page ?? "");
    setText(this.heading, content?.heading ?? "");
    redraw(this.body, [page, content?.data], () => content?.parts() ?? []);
    if (isNewPage) requestAnimationFrame(() => this.scrollToStart());
  }
  /** Scrolls to a page's top, unless that would hide a score sheet's latest round. */
  scrollToStart() {
    const sheet2 = this.body.querySelector(".dw-sheet");
    this.body.scrollTop = sheet2 ? sheet2.offsetTop + sheet2.offsetHeight - this.body.clientHeight : 0;
  }
  open(page) {
    this.chosen = page;
    this.isEnding = false;
    this.onToggle();
  }
};
function log({ snapshot, scene }) {
  const moves = snapshot.log.slice(0, scene.moves).reverse();
  const headline = scene.result?.headline ?? "";
  return {
    heading: `Round ${scene.round}, latest first`,
    data: [moves, headline],
    parts: () => [headline, el("ol", { reversed: "" }, ...moves.map((each) => el("li", {}, each)))]
  };
}
function sheet({ snapshot, scene }, mostRounds = Infinity) {
  const rounds = [...snapshot.earlierGains, scene.roundGains];
  return { data: [rounds, scene.sides], parts: () => [scoreSheet(rounds, scene, mostRounds)] };
}
function scores(client) {
  const { result, terms } = client.scene;
  const { data, parts } = sheet(client);
  const counts = [...client.counts(), ...result ? [result.count] : []].reverse();
  const cards = () => counts.map((count) => countCard(count, `Round ${count.round}. `));
  return {
    heading: "Scores",
    data: [data, counts, terms],
    parts: () => [...parts(), ...cards(), el("p", { class: "dw-soft" }, terms)]
  };
}
function tiles2({ scene }) {
  if (scene.isCovered) return { heading: "Tiles", ...COVERED };
  const seen = seenIn(scene);
  return { heading: "Tiles", data: seen, parts: () => [tileGrid(seen)] };
}
function odds(client) {
  const { scene } = client;
  const heading = "Who may hold what";
  if (scene.isCovered) return { heading, ...COVERED };
  const [seen, rows] = [seenIn(scene), client.odds()];
  const names = scene.seats.slice(1).map(({ name: name2 }) => name2);
  const legend = el("div", { class: "dw-soft" }, "\u2717 drew or passed on this number");
  return {
    heading,
    data: [seen, names, rows],
    parts: () => [oddsByNumber(names, rows), tileGrid(seen, rows), legend]
  };
}
function ending(client) {
  const { result } = client.scene;
  const [{ data, parts }, record] = [sheet(client, ROUNDS_IN_ENDING), client.record()];
  const emblem = result?.isWon === false ? FLAG : CUP;
  const verdict = () => el("div", { class: "dw-verdict" }, icon(emblem), result?.match ?? "");
  return {
    heading: "Match over",
    data: [result, record, data],
    parts: () => [verdict(), el("p", {}, record), ...parts()]
  };
}
function scoreSheet(rounds, { sides, round }, mostRounds) {
  const sum = (some) => sides.map((_, side) => some.reduce((points, gains) => points + (gains[side] ?? 0), 0));
  const first = round - rounds.length + 1;
  const folded = rounds.length > mostRounds ? rounds.length - mostRounds + 1 : 0;
  const rows = rounds.map((gains, index) => row(`${first + index}`, gains)).slice(folded);
  if (folded) rows.unshift(row(`${first}\u2013${first + folded - 1}`, sum(rounds.slice(0, folded))));
  const atStart = sum(rounds).map((points, side) => (sides[side]?.score ?? 0) - points);
  if (atStart.some(Boolean)) rows.unshift(row("Before", atStart));
  const names = ["Round", ...sides.map(({ name: name2 }) => name2)];
  const head = names.map((name2) => el("th", { scope: "col", title: name2 }, el("div", {}, name2)));
  const totals = sides.map(({ score: score2 }) => score2);
  return el(
    "table",
    { class: "dw-sheet" },
    el("thead", {}, el("tr", {}, ...head)),
    el("tbody", {}, ...rows),
    el("tfoot", {}, row("Total", totals))
  );
}
function row(heading, points) {
  const most = Math.max(...points, 1);
  const cells = points.map(
    (each) => el("td", {}, each === most ? el("b", {}, `${each}`) : `${each}`)
  );
  return el("tr", {}, el("th", { scope: "row" }, heading), ...cells);
}

// src/panels/study.ts
var Study = class {
  constructor(client, signal) {
    this.client = client;
    this.buttons = {
      back: button("\u2039", () => this.go(client.step - 1)),
      forward: button("\u203A", () => this.go(client.step + 1)),
      play: button("Play", () => this.setPlaying(!this.player)),
      mistake: button("Next mistake", () => this.toMistake(), "M"),
      reveal: button("Hands open", () => client.seek(client.step, !client.snapshot.study?.reveal)),
      playOn: button("Try again", () => {
        const step = this.player ? client.snapshot.study?.step ?? 0 : client.step;
        this.setPlaying(false);
        client.askAtOnce({ action: "playOn", step });
      })
    };
    this.buttons.back.setAttribute("aria-label", "Back");
    this.buttons.forward.setAttribute("aria-label", "Forward");
    this.buttons.playOn.classList.add("dw-primary");
    const { reveal, ...steps } = this.buttons;
    this.steps.append(...Object.values(steps));
    this.summary.classList.add("dw-summary");
    this.seat.addEventListener(
      "change",
      () => client.query({ action: "reviewSeat", seat: this.seat.selectedIndex })
    );
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    const track = el("div", { class: "dw-track" }, this.chart, this.cursor, this.slider);
    const top = el("div", { class: "dw-caption" }, this.caption, this.seat, reveal);
    this.element.append(el("div", { class: "dw-timeline" }, top, track), this.summary);
    const by = (steps2) => () => this.go(client.step + steps2);
    const starts = () => client.snapshot.study?.roundStarts ?? [];
    this.keys = {
      arrowleft: by(-1),
      arrowdown: by(-1),
      arrowright: by(1),
      arrowup: by(1),
      pageup: () => this.go(
        starts().filter((start) => start < client.step).at(-1) ?? 0
      ),
      pagedown: () => this.go(starts().find((start) => start > client.step) ?? Infinity),
      home: by(-Infinity),
      end: by(Infinity),
      m: () => this.toMistake()
    };
    signal.addEventListener("abort", () => clearInterval(this.player));
  }
  client;
  element = el("div", { class: "dw-study" });
  steps = el("div", { class: "dw-steps" });
  slider = el("input", { type: "range", min: 0, "aria-label": "Step of the match" });
  summary = scroller("Summary");
  seat = el("select", { "aria-label": "Whose play" });
  caption = el("div", { class: "dw-soft" });
  chart = el("div", { class: "dw-chart", "aria-hidden": "true" });
  cursor = el("div", { class: "dw-cursor" });
  keys;
  buttons;
  player;
  draw() {
    const { snapshot, step } = this.client;
    const { study } = snapshot;
    show(this.element, study);
    show(this.steps, study);
    if (!study) {
      for (const part of [this.summary, this.chart]) redraw(part, null, () => []);
      setAttribute(this.slider, "aria-valuetext", "");
      return;
    }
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
    show(this.summary, isReview);
    show(this.seat, study.seats.length);
    redraw(
      this.seat,
      [study.seats, study.seat],
      () => study.seats.map((name2, index) => new Option(name2, `${index}`, false, index === study.seat))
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
    show(reveal, study.reveal !== null);
    setAttribute(reveal, "aria-pressed", `${study.reveal}`);
    enable(back, step > 0);
    enable(forward, step < lastStep);
    enable(mistake, mistakes.length > 0);
    enable(playOn, study.canPlayOn);
  }
  go(step) {
    this.setPlaying(false);
    void this.client.seek(step);
  }
  toMistake() {
    const { mistakes = [] } = this.client.snapshot.study ?? {};
    const next = mistakes.find(({ step }) => step > this.client.step) ?? mistakes[0];
    if (next) this.go(next.step);
  }
  setPlaying(isPlaying) {
    const { client } = this;
    const isAtEnd = () => client.step >= (client.snapshot.study?.lastStep ?? 0);
    clearInterval(this.player);
    this.player = void 0;
    if (isPlaying) {
      const advance = () => isAtEnd() ? this.setPlaying(false) : client.seek(client.step + 1);
      this.player = setInterval(advance, TURN_MS * Math.max(client.preferences.slowness, 0.2));
      void client.seek(isAtEnd() ? 0 : client.step + 1);
    }
    this.draw();
  }
};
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

// src/table.ts
var DOUBLE_PRESS_MS = 500;
var SETTLED_MS = 100;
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
  taps = new Taps(this.root);
  panel = new Panel(this.root, () => {
    if (this.effects.isCounting) this.effects.skip();
    else this.draw();
  });
  bottom = el("div", { class: "dw-bottom" });
  countBox = el("div", { class: "dw-count-box" });
  buttons = el("div", { class: "dw-buttons" });
  client;
  dialog;
  board;
  hand;
  menu;
  header;
  notices;
  chanceBox;
  coach;
  actions;
  study;
  quickPlay;
  shortcuts;
  focus;
  drag;
  /** Where the tile that was sent lay in the hand, for it to fly from. */
  sentFrom;
  sounds;
  effects;
  /** Scenes that have been shown, and whose effects have not begun. */
  newScenes = [];
  isInPage = false;
  lastKey = { key: "", time: 0 };
  constructor(link, signal) {
    const client = new Client(link, (scenes) => this.draw(scenes), signal);
    const { root, seats, status, panel } = this;
    this.client = client;
    this.dialog = new Dialog(root, signal);
    const { preferences } = client;
    const pace = () => preferences.motion;
    const isInUse = () => focusedIn(root) !== null && document.hasFocus();
    this.sounds = new Sounds(() => isInUse() && preferences.hasSound);
    this.board = new Board(
      (end) => client.choose(end),
      pace,
      () => this.checkTileSize(),
      signal
    );
    this.hand = new Hand((tile) => client.tap(tile), pace, signal);
    this.menu = new Menu(client, panel.buttons, signal);
    this.header = new Header(client, this.dialog, this.menu, root, () => this.toggleSound());
    this.notices = new Notices(client);
    this.chanceBox = new ChanceBox(client);
    this.coach = new Coach(client);
    this.actions = new Actions(client, this.board);
    this.study = new Study(client, signal);
    this.quickPlay = new QuickPlay(client, signal);
    const { board, hand, actions, study } = this;
    this.shortcuts = new Shortcuts(client, hand, actions, study);
    this.focus = new FocusKeeper(root, client, { hand, actions, study });
    this.drag = new Drag(hand.element, {
      over: (tile, point) => this.dragOver(tile, point),
      drop: (tile, point) => this.drop(tile, point)
    });
    const felt = el("div", { class: "dw-felt" }, seats.others, seats.boneyard, seats.sum);
    felt.append(board.element, seats.pegs.element);
    const stage = new Stage(preferences);
    const { countBox } = this;
    this.effects = new Effects(
      stage,
      this.sounds,
      { board, hand, seats, countBox },
      () => this.draw()
    );
    signal.addEventListener("abort", () => stage.clear());
    this.buttons.append(actions.element, study.steps);
    this.bottom.append(hand.element);
    const layout = el(
      "div",
      { class: "dw-table" },
      this.header.element,
      this.notices.element,
      this.chanceBox.element,
      study.element,
      el("div", { class: "dw-middle" }, el("div", { class: "dw-felt-box" }, felt), panel.element),
      this.coach.element,
      el("div", { class: "dw-status" }, status.message, this.buttons),
      this.bottom,
      this.footer.element
    );
    const ruler = el("div");
    root.append(layout, ruler, stage.element, this.dialog.element, status.announcer);
    seats.boneyard.addEventListener("click", () => client.scene.canDraw && client.move("draw"));
    let wasCounting = false;
    root.addEventListener("pointerdown", () => {
      client.wake();
      wasCounting = this.effects.isCounting;
      if (!wasCounting) this.effects.skip();
    });
    root.addEventListener("click", ({ target, detail }) => {
      const isControl = target.closest(".dw-button, .dw-menu, .dw-panel, dialog");
      if (detail !== 1 || isControl) return;
      if (wasCounting) this.effects.skip();
      else client.skip();
    });
    root.addEventListener("pointerup", () => this.sounds.prepare());
    captureKeys(root, (key, event) => this.press(key, event), signal);
    watchRoom(root, ruler, (size) => this.enter(size), signal);
    this.resize(sizeInPage(innerWidth, innerHeight, innerHeight));
    board.draw(client.scene);
    this.draw();
  }
  /** Takes the size that the page allows. The first time, it also starts the deal. */
  enter(size) {
    const { client, effects, isInPage } = this;
    this.resize(size);
    this.isInPage = true;
    if (!isInPage && !client.showDeal()) effects.begin(client.scene, client.snapshot.screen);
  }
  resize({ width, hasRoomForTools, isShort, height, scale }) {
    const { root, seats, actions } = this;
    const focused = focusedIn(root);
    root.style.setProperty("--dw-height", `${height}px`);
    root.style.setProperty("--dw-scale", `${scale}`);
    root.toggleAttribute("data-short", isShort);
    this.header.arrange(hasRoomForTools);
    const isSame = root.dataset.size === width;
    root.dataset.size = width;
    if (!isSame && width === "narrow") {
      this.study.element.after(seats.own);
      this.buttons.prepend(actions.aids);
      this.panel.element.after(this.countBox);
    } else if (!isSame) {
      this.bottom.prepend(seats.own);
      this.bottom.append(this.countBox, actions.aids);
    }
    if (focused) this.focus.recover(focused);
  }
  /** Suggests Full screen for tiny tiles, unless a panel or long words have shrunk them. */
  checkTileSize() {
    const isCrowded = this.panel.shown || this.status.isLong || this.client.scene.result;
    if (this.board.isTiny && !isCrowded) this.header.suggestFullScreen();
  }
  toggleSound() {
    const { preferences } = this.client;
    preferences.set("sound", !preferences.hasSound);
    this.sounds.play("play");
    this.draw();
  }
  dragOver(tile, point) {
    const { board, hand, client } = this;
    const ends = client.held(tile)?.ends ?? [];
    hand.preview(hand.orderAt(tile, point));
    board.light(ends, board.endAt(point, ends));
  }
  /** Ends a drag. A drop on an end that does not fit goes to Python too, which says why not. */
  drop(tile, point) {
    const { board, hand, client } = this;
    const held = client.held(tile);
    const order = point && hand.orderAt(tile, point);
    const end = point && board.endAt(point, held?.ends ?? []);
    const advice = `To play ${tile}, drop it on an end that glows, or tap it.`;
    hand.preview();
    if (order) client.arrange(order);
    else if (!point || client.isBusy || !client.snapshot.live) client.cancel();
    else if (end === void 0) client.cancel(held?.why ?? advice);
    else client.lay(tile, end);
  }
  /** Handles a key, and returns whether it was used. */
  press(key, event) {
    this.focus.setPointing(false);
    if (this.dialog.isOpen) return this.dialog.press(key, event);
    if (this.chanceBox.isTyping && key !== "escape") return this.chanceBox.press(key, event);
    this.client.wake();
    const isSecond2 = key === this.lastKey.key && event.timeStamp - this.lastKey.time < DOUBLE_PRESS_MS;
    this.lastKey = { key, time: event.timeStamp };
    if (this.effects.isCounting && (isSecond2 || event.repeat) && key !== "tab") return true;
    const wasMoving = this.effects.skip();
    this.sounds.prepare();
    if (key !== "escape") return this.shortcuts.press(key, event);
    if (!event.repeat) this.escape(wasMoving);
    return true;
  }
  /** Leaves the innermost thing that is open, and no more. */
  escape(wasMoving) {
    const { client } = this;
    if (this.drag.isActive) this.drag.end();
    else if (this.menu.close() || client.skip() || wasMoving) return;
    else if (client.isPaused) client.keepMove();
    else if (client.selected || client.hint) {
      if (client.selected) focus(this.hand.buttonOf(client.selected.tile));
      client.cancel();
    } else if (this.root.matches(":fullscreen")) void document.exitFullscreen();
    else if (client.snapshot.back) this.header.goBack();
    else client.cancel();
  }
  /** Redraws the table, and keeps the focus on it. `fresh` are the scenes that have come due. */
  draw(fresh = []) {
    const focused = focusedIn(this.root);
    this.newScenes.push(...fresh);
    this.drawParts(fresh, focused);
    if (focused) this.focus.recover(focused);
  }
  drawParts(fresh, focused) {
    const { client, effects } = this;
    const { scene, snapshot, selected, sent, preferences } = client;
    if (sent && client.held(sent) && !fresh.length && !client.remark) {
      this.drawSent(sent);
      return;
    }
    if (fresh.length) {
      this.board.draw(scene, snapshot.live ? this.sourceOfTile(scene) : void 0);
      this.taps.answered();
    }
    this.sentFrom = void 0;
    setAttribute(this.root, "aria-busy", `${client.isBusy && !client.isPaused}`);
    if (sent && !client.held(sent) && fresh.length && !snapshot.isSettled && !scene.isCovered) {
      requestAnimationFrame(() => this.draw());
      return;
    }
    this.status.followCover(client);
    if (snapshot.live) for (const each of this.newScenes) this.status.announceScene(each);
    this.root.classList.toggle("dw-asleep", snapshot.isAsleep);
    this.root.classList.toggle("dw-studying", snapshot.study !== null);
    this.root.classList.toggle("dw-over", Boolean(snapshot.live && scene.result?.match));
    this.root.classList.toggle("dw-ended", Boolean(snapshot.live && scene.result));
    this.root.classList.toggle("dw-not-playing", !snapshot.live || scene.result !== null);
    this.root.style.setProperty("--dw-pace", `${preferences.motion}`);
    this.header.draw();
    this.menu.draw();
    this.notices.draw();
    this.chanceBox.draw();
    this.study.draw();
    this.seats.draw(scene);
    if (!this.drag.isActive) this.board.light(selected?.ends ?? [], client.hintedEnd);
    this.hand.draw(preferences.handOf(scene), {
      selected: selected?.tile,
      hinted: (client.hint?.mark ?? snapshot.study?.suggestion)?.tile,
      sent,
      covered: scene.isCovered ? scene.seats[0]?.size ?? 0 : 0,
      whose: scene.whoseHand
    });
    if (focused) this.focus.recover(focused);
    const hasNewScenes = this.newScenes.length > 0;
    if (hasNewScenes)
      effects.follow(this.newScenes.splice(0), snapshot.screen, snapshot.live !== null);
    const { isCounting } = effects;
    this.root.classList.toggle("dw-counting", isCounting);
    this.seats.drawPortraits(scene, isCounting);
    this.panel.draw(client, isCounting);
    this.coach.draw();
    this.status.draw(client, isCounting, this.panel.shown === "Ending");
    this.root.classList.toggle("dw-explaining", this.status.isLong);
    this.actions.draw();
    this.footer.draw(client);
    this.quickPlay.follow();
    if (this.board.isTiny) setTimeout(() => this.checkTileSize(), SETTLED_MS);
    if (focused && !this.dialog.isOpen) this.focus.keep(focused, hasNewScenes);
  }
  /** Lifts the tile and does no more, since styling or painting would hold up Python's answer. */
  drawSent(sent) {
    const button2 = this.hand.buttonOf(sent);
    if (button2) {
      this.sentFrom ??= offsetIn(this.board.element, button2);
      button2.classList.add("dw-sent");
    }
    setAttribute(this.root, "aria-busy", "true");
  }
  /** Returns where the last tile flies from: its place in the hand, or its player's portrait. */
  sourceOfTile({ last }) {
    if (!last?.tile || !this.client.preferences.motion) return void 0;
    if (this.sentFrom && !last.seat) return this.sentFrom;
    const source = last.seat ? this.seats.portraitOf(last.seat) : this.hand.buttonOf(last.tile);
    return source && offsetIn(this.board.element, source);
  }
};

// src/index.ts
function linkTo(model, signal) {
  return {
    choices: model.get("_choices"),
    snapshot: () => JSON.parse(model.get("_snapshot")),
    requestId: () => model.get("_request")?.id,
    kernelState: () => kernelState(model),
    setRequest(envelope) {
      model.set("_request", envelope);
      model.save_changes();
    },
    sendMessage: (envelope) => model.send(envelope),
    listen(onSnapshot, onMessage) {
      model.on("change:_snapshot", onSnapshot);
      model.on("msg:custom", onMessage);
      signal.addEventListener("abort", () => {
        model.off("change:_snapshot", onSnapshot);
        model.off("msg:custom", onMessage);
      });
    }
  };
}
function kernelState(model) {
  const kernel = model.widget_manager?.kernel;
  if (kernel === null) return "gone";
  return kernel && kernel.connectionStatus !== "connected" ? "dropped" : "unknown";
}
function recoverFromSlowLoad(model) {
  const check = (inner) => {
    model.off("change:_request", check);
    inner?._handle_comm_msg?.({ content: { data: {} } }).catch(() => {
      const base = Object.getPrototypeOf(Object.getPrototypeOf(inner));
      inner.comm?.on_msg((message) => base._handle_comm_msg.call(inner, message));
      model.send(envelopeOf({ action: "refresh" }));
    });
  };
  model.on("change:_request", check);
}
var src_default = {
  render({ model, el: el2 }) {
    recoverFromSlowLoad(model);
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
  src_default as default
};
