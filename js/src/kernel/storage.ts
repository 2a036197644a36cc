// The browser's copy of the match. It is never parsed here: Python reconciles it with the file.

import type { Copy, KeyMove, Reply, Request } from "../wire";

/** Returns the text under a key, or null if there is none or storage is forbidden. */
export function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Stores a text, and returns why that failed, if it did. */
export function store(key: string, text: string): string | null {
  try {
    localStorage.setItem(key, text);
    return null;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `Its storage is ${isFull ? "full" : "forbidden"}.`;
  }
}

/** Takes a copy to its renamed notebook's key. A copy that is there already is left for Python. */
function moveCopy({ old, new: key, match }: KeyMove): void {
  const text = stored(old);
  if (!text?.includes(match)) return;
  localStorage.removeItem(old);
  if (stored(key) === null) store(key, text);
}

export class BrowserCopy {
  /** False until Python has seen what this browser held when the table appeared. */
  isReady = false;
  /** Whether the store held the latest save when it was last looked at. */
  isCurrent = false;
  private latest?: Omit<Copy, "parts"> & { parts: string[] };
  /** The stored text that Python has seen. No other is ever overwritten. */
  private seen: string | null = null;
  private isAsking = false;
  private isOutOfStep = true;
  private refusal: string | null = null;
  private failure: string | null = null;

  constructor(
    private readonly ask: (request: Request) => Promise<Reply>,
    private readonly onAnswer: () => void,
  ) {}

  /** Why this copy is not being kept, if it is not. */
  get trouble(): string | null {
    return this.refusal ?? this.failure;
  }

  receive(copy: Copy): void {
    this.patch(copy);
    this.sync();
  }

  /** Call whenever the stored text may have changed. */
  sync(): void {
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

  private patch(copy: Copy): void {
    const [old, { base, parts }] = [this.latest, copy];
    this.isOutOfStep = base !== null && base !== old?.version;
    if (this.isOutOfStep) return;
    const patched = parts.map(({ kept, added }, i) => (old?.parts[i] ?? "").slice(0, kept) + added);
    this.latest = { ...copy, parts: patched };
    for (const move of copy.moves.slice(old?.moves.length ?? 0)) moveCopy(move);
  }

  private async fetch(): Promise<void> {
    const { copy } = await this.ask({ action: "copy" });
    this.isOutOfStep = false;
    if (!copy) return;
    this.patch(copy);
    if (this.isReady) return;
    const own = stored(copy.key);
    const { isCopyTaken } = await this.reconcile(own, copy.formerKey && stored(copy.formerKey));
    // Another table, or on a hub another account, would take it for its own.
    if (own === null && isCopyTaken && copy.formerKey) localStorage.removeItem(copy.formerKey);
  }

  private async reconcile(text: string | null, former: string | null = null): Promise<Reply> {
    const reply = await this.ask({ action: "reconcile", copy: text, former });
    this.seen = text;
    this.refusal = reply.error ?? null;
    return reply;
  }

  private async asking(work: () => Promise<unknown>): Promise<void> {
    this.isAsking = true;
    await work();
    this.isAsking = false;
    this.isReady = true;
    this.sync();
    this.onAnswer();
  }
}
