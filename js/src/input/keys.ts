// Keeps the table's keys from the notebook, where D, D deletes a cell and Ctrl+X cuts its code.

import { focusedIn } from "../dom";

const TEXT_FIELD = 'input:is([type="text"], [type="number"])';

/** What keys do, by their names as `keyName` gives them. */
export type Keymap = Record<string, () => void>;

/** Returns the key's name in lower case. A letter of another script gives the Latin one there. */
export function keyName({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  const isOtherScript = /^(\P{ASCII}+|Dead|Process|Unidentified)$/u.test(key);
  return (isOtherScript && /^Key[A-Z]$/.test(code) ? code.slice(3) : key).toLowerCase();
}

/**
 * Sends every key pressed on the table to `onKey` alone, which returns whether it used the key.
 * Ctrl+Z and Cmd+Z reach it as "undo".
 */
export function captureKeys(
  root: HTMLElement,
  onKey: (key: string, event: KeyboardEvent) => boolean,
  signal: AbortSignal,
): void {
  // Under a dialog or a full screen, the rest of the page has no use for a key.
  const isModal = () => root.matches(":fullscreen") || root.querySelector("dialog[open]") !== null;
  // Notebook 7 listens while an event is still on its way down, so only `window` comes first.
  const first = { capture: true, signal };

  const onKeyDown = (event: KeyboardEvent) => {
    const path = event.composedPath();
    if (!path.includes(root) && !isModal()) return;
    const key = keyName(event);
    const isCommand = event.ctrlKey || event.metaKey;
    const savesNotebook = isCommand && key === "s" && !event.shiftKey && !event.altKey;
    if (savesNotebook && !isModal()) return;
    event.stopImmediatePropagation();
    const isTyping = (path[0] as Element).matches(TEXT_FIELD);
    // The browser's editing keys act on the page's selection, wherever the focus is.
    const selection = getSelection();
    if (!isTyping && !root.contains(selection?.anchorNode ?? root)) selection?.removeAllRanges();
    const isUndo = isCommand && key === "z" && !event.shiftKey && !isTyping;
    const isPlain = !isCommand && !event.altKey && !event.isComposing;
    if (isUndo) onKey("undo", event);
    if (isUndo || savesNotebook || (isPlain && onKey(key, event))) event.preventDefault();
  };
  window.addEventListener("keydown", onKeyDown, first);

  // A page has one history of edits, so the browser's undo and redo can reach a cell's editor too.
  const onEdit = (event: Event) => {
    if (!focusedIn(root) && !isModal()) return;
    event.stopImmediatePropagation();
    if (!event.composedPath().includes(root)) event.preventDefault();
  };
  for (const type of ["beforeinput", "cut", "paste"]) window.addEventListener(type, onEdit, first);

  // A touch would leave the focus on the cell.
  root.addEventListener("pointerdown", (event) => {
    const stop = (event.target as Element).closest<HTMLElement>(
      "button, input, select, [tabindex]",
    );
    stop?.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  });
}
