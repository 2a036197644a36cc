// Requests that the table makes by itself, such as for the odds or the coach's grade. No button
// waits for these, so they do not make the table busy.

import type { PlainRequest, Reply } from "../wire";
import type { Connection } from "./connection";

type Action = PlainRequest["action"];

export class BackgroundRequests {
  private readonly answers = new Map<Action, { about: string; reply: Reply }>();
  private readonly open = new Set<Action>();

  constructor(
    private readonly connection: Connection,
    private readonly onAnswer: () => void,
  ) {}

  /** Returns Python's reply about `subject` if it has come, and otherwise asks for it. */
  replyAbout(action: Action, subject: unknown): Reply | undefined {
    const { screen, isAsleep } = this.connection.snapshot;
    const about = `${screen} ${subject}`;
    const known = this.answers.get(action);
    if (known?.about === about) return known.reply;
    if (!isAsleep) this.ask(action, (reply) => this.answers.set(action, { about, reply }));
    return undefined;
  }

  /** Sends a request, unless one with the same action has yet to be answered. */
  ask(action: Action, onReply?: (reply: Reply) => void): void {
    if (this.open.has(action)) return;
    this.open.add(action);
    void this.connection.ask({ action }).then((reply) => {
      this.open.delete(action);
      onReply?.(reply);
      this.onAnswer();
    });
  }

  forget(action: Action): void {
    this.answers.delete(action);
  }
}
