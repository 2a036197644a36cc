// Keeping the table's keys from the notebook, where D, D deletes a cell and Ctrl+Z edits it.

/** The key's name in lower case. A letter of another script stands for the Latin one on its key. */
export function keyName({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  const isOtherScript = /^(\P{ASCII}+|Dead|Process|Unidentified)$/u.test(key);
  return (isOtherScript && /^Key[A-Z]$/.test(code) ? code.slice(3) : key).toLowerCase();
}

/** `onKey` returns whether it used the key. Ctrl+Z and Cmd+Z reach it as "undo". */
export function captureKeys(
  root: HTMLElement,
  onKey: (key: string, event: KeyboardEvent) => boolean,
  signal: AbortSignal,
): void {
  const listener = (event: KeyboardEvent) => {
    // While a dialog is open, the rest of the page is inert and has no use for a key.
    if (!event.composedPath().includes(root) && !root.querySelector("dialog[open]")) return;
    const key = keyName(event);
    const isCommand = event.ctrlKey || event.metaKey;
    const savesNotebook = isCommand && key === "s" && !event.shiftKey && !event.altKey;
    const runsCell = event.shiftKey && key === "enter" && !isCommand && !event.altKey;
    if (savesNotebook || runsCell) return;
    // The browser's own shortcuts still work, but its undo and redo would reach the cell's editor.
    event.stopImmediatePropagation();
    if (isCommand && (key === "z" || key === "y")) {
      event.preventDefault();
      if (key === "z" && !event.shiftKey) onKey("undo", event);
    } else if (!isCommand && !event.altKey && onKey(key, event)) {
      event.preventDefault();
    }
  };
  // Notebook 7 listens while the event is still on its way down, so only `window` comes first.
  window.addEventListener("keydown", listener, { capture: true, signal });
  for (const type of ["cut", "paste"]) root.addEventListener(type, (e) => e.stopPropagation());

  // A touch would leave the focus on the cell.
  root.addEventListener("pointerdown", (event) => {
    const stop = (event.target as Element).closest<HTMLElement>(
      "button, input, select, [tabindex]",
    );
    stop?.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  });
}
