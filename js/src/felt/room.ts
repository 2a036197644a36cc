// The room that the page gives the table, and the size that the table takes in it.

import { scaleOf } from "../dom";

const NARROW_BELOW_PX = 520;
/** The header needs this much for its buttons. */
const TOOLS_FROM_PX = 700;
const WIDE_FROM_PX = 800;
const SHORT_BELOW_PX = 470;
/** A narrow table stacks its parts, so it runs short of height sooner. */
const NARROW_SHORT_BELOW_PX = 580;
const LEAST_PX = 300;
const MOST_PX = 720;
/** Room for the cell's code, so that it and the whole table are in sight together. */
const MOST_ABOVE_PX = 140;
const GUESSED_ROOM_PX = 560;
const MARGIN_PX = 8;

export type Width = "narrow" | "medium" | "wide";

/** The size of the table. `scale` is how much larger than usual everything is drawn. */
export interface Size {
  width: Width;
  hasRoomForTools: boolean;
  isShort: boolean;
  height: number;
  scale: number;
}

function sizeOf(across: number, height: number, scale: number): Size {
  const usual = across / scale;
  const width = usual < NARROW_BELOW_PX ? "narrow" : usual < WIDE_FROM_PX ? "medium" : "wide";
  const hasRoomForTools = usual >= TOOLS_FROM_PX;
  return {
    width,
    hasRoomForTools,
    isShort: height / scale < (width === "narrow" ? NARROW_SHORT_BELOW_PX : SHORT_BELOW_PX),
    height: Math.floor(height),
    scale,
  };
}

/** Returns the size in full screen: a laptop's table, or a phone's, enlarged to fill it. */
export function sizeOnScreen(across: number, down: number): Size {
  const [usualAcross, usualDown] = across > down ? [860, 540] : [320, 600];
  return sizeOf(across, down, Math.max(1, Math.min(across / usualAcross, down / usualDown)));
}

/**
 * Returns the size in a notebook. `room` is the height of the box that scrolls the table, and
 * `above` that of what comes before the table in it.
 */
export function sizeInPage(across: number, room: number, above: number): Size {
  const comfortable = Math.min(across < NARROW_BELOW_PX ? 612 : 380, room - MARGIN_PX);
  const left = room - MARGIN_PX - Math.min(above, MOST_ABOVE_PX);
  return sizeOf(across, Math.min(Math.max(left, comfortable, LEAST_PX), MOST_PX), 1);
}

/** Calls `onSize` whenever the room changes. `ruler` is an empty element as wide as `root`. */
export function watchRoom(
  root: HTMLElement,
  ruler: HTMLElement,
  onSize: (size: Size) => void,
  signal: AbortSignal,
): void {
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
    // An iframe with nothing that scrolls takes its height from the table, so it is no guide.
    const isKnown = frame !== undefined || window === window.top;
    const room = isKnown ? (frame?.clientHeight ?? innerHeight) : GUESSED_ROOM_PX;
    const edge = frame?.getBoundingClientRect().top ?? 0;
    const top = (root.getBoundingClientRect().top - edge) / scaleOf(root);
    const size = sizeInPage(across, room, top + (frame?.scrollTop ?? scrollY));
    onSize(size);
    // A table that appears partly in sight comes wholly into sight.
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

/** Finds the box that limits the table's height, by making the table very tall for an instant. */
function frameOf(root: HTMLElement, ruler: HTMLElement): Element | undefined {
  ruler.style.height = `${2 * innerHeight}px`;
  let frame: Element | undefined;
  for (let box = parentOf(root); box && box !== document.body; box = parentOf(box)) {
    const limits = box === root.parentElement || getComputedStyle(box).overflowY !== "visible";
    const height = limits ? box.clientHeight : 0;
    if (height && height < (frame?.clientHeight ?? innerHeight + 1)) frame = box;
  }
  ruler.style.height = "";
  return frame;
}

function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
}
