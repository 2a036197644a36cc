// Keeping the table's keys from the notebook, where D, D deletes the cell.

import { focus } from "./dom";

/** `onKey` gets the key in lower case, and returns whether it used it. */
export function captureKeys(
  root: HTMLElement,
  onKey: (key: string, event: KeyboardEvent) => boolean,
  signal: AbortSignal,
): void {
  const listener = (event: KeyboardEvent) => {
    const path = event.composedPath();
    const runsCell = event.shiftKey && event.key === "Enter";
    if (!path.includes(root) || event.ctrlKey || event.metaKey || event.altKey || runsCell) return;
    event.stopPropagation();
    const isTyping = (path[0] as Element).matches("input, select") && event.key !== "Escape";
    if (!isTyping && onKey(event.key.toLowerCase(), event)) event.preventDefault();
  };
  // Notebook 7 listens while the event is still on its way down, so only `window` comes first.
  window.addEventListener("keydown", listener, { capture: true, signal });

  // A touch would leave the focus on the cell.
  root.addEventListener("pointerdown", (event) => {
    focus((event.target as Element).closest<HTMLElement>("button, input, select, [tabindex]"));
  });
}
