// Requests to Python, and its answers.

import type { Choices, Copy, Envelope, Message, Reply, Request, Snapshot } from "../wire";

export type KernelState = "dropped" | "gone" | "unknown";

/** The widget's model, as far as the table needs it. */
export interface Link {
  choices: Choices;
  snapshot(): Snapshot;
  /** The id in the request trait, which another view of the widget may have written. */
  requestId(): string | undefined;
  /** What the host says of its connection to the kernel. Most hosts say nothing. */
  kernelState(): KernelState;
  setRequest(envelope: Envelope): void;
  sendMessage(envelope: Envelope): void;
  listen(onSnapshot: () => void, onMessage: (message: Message) => void): void;
}

interface Listener {
  snapshot(): void;
  copy(copy: Copy): void;
  overdue(): void;
}

export const PATIENCE_MS = 1000;
const LONGEST_WAIT_MS = 4000;

const IF_GONE = "If the kernel has stopped or restarted, run this cell again.";
const CELL_RUNNING = `Waiting for Python. If a cell is running, let it finish. ${IF_GONE}`;
const THINKING =
  "Waiting for Python: the computer is still thinking. To stop it, choose Interrupt in the " +
  `Kernel menu. ${IF_GONE}`;
const DROPPED =
  "Waiting for Python: the connection to Jupyter has dropped. Play goes on when it is back. " +
  "If Jupyter has been closed, start it and run this cell again.";
const GONE = `This table has lost its kernel. ${IF_GONE}`;

/**
 * Quick changes to a trait merge, so one request is in flight at a time and the rest queue.
 *
 * If the socket drops while a trait is on its way, ipywidgets sends no more changes of that model.
 * So an overdue request is repeated as a message, and so are all later ones. Python carries out
 * each id once.
 */
export class Connection {
  /** Python has not answered for a while: its kernel is busy or gone. */
  isOverdue = false;
  snapshot: Snapshot;
  private readonly queue: { envelope: Envelope; resolve: (reply: Reply) => void }[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private mayBeStuck = false;

  constructor(
    private readonly link: Link,
    private readonly on: Listener,
    signal: AbortSignal,
  ) {
    this.snapshot = link.snapshot();
    link.listen(
      () => {
        this.snapshot = link.snapshot();
        on.snapshot();
      },
      (message) => this.receive(message),
    );
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** What to tell the person while Python is overdue. */
  get whyWaiting(): string {
    const state = this.link.kernelState();
    if (state !== "unknown") return state === "dropped" ? DROPPED : GONE;
    return this.snapshot.isSettled ? CELL_RUNNING : THINKING;
  }

  ask(request: Request): Promise<Reply> {
    return new Promise((resolve) => {
      this.queue.push({ envelope: envelopeOf(request), resolve });
      if (this.queue.length === 1) this.sendFirst();
    });
  }

  private sendFirst(): void {
    clearTimeout(this.timer);
    const envelope = this.queue[0]?.envelope;
    if (!envelope) return;
    this.repeatAfter(PATIENCE_MS, envelope);
    attempt(() => this.link.setRequest(envelope));
    if (this.mayBeStuck) attempt(() => this.link.sendMessage(envelope));
  }

  private repeatAfter(wait: number, envelope: Envelope): void {
    this.timer = setTimeout(() => {
      this.isOverdue = this.mayBeStuck = true;
      this.repeatAfter(Math.min(2 * wait, LONGEST_WAIT_MS), envelope);
      attempt(() => this.link.sendMessage(envelope));
      this.on.overdue();
    }, wait);
  }

  private receive(message: Message): void {
    const first = this.queue[0];
    if (message.kind === "copy") {
      this.on.copy(message.copy);
    } else if (first && message.id === first.envelope.id) {
      this.queue.shift();
      this.isOverdue = false;
      first.resolve(message.reply);
      this.sendFirst();
    } else if (first && this.link.requestId() !== first.envelope.id) {
      this.sendFirst(); // another view of this widget wrote over it
    }
  }
}

export function envelopeOf(request: Request): Envelope {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("x"), request };
}

/** With no kernel, sending throws. The timer tells the player. */
function attempt(send: () => void): void {
  try {
    send();
  } catch {}
}
