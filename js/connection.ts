// The only file that touches anywidget's model.

import type { AnyModel } from "@anywidget/types";
import type { Menu, Reply, Table, Wish } from "./protocol";

type Request = Wish & { id: string; revision: number };

export type Traits = {
  _menu: Menu;
  /** A `Table` as JSON. */
  _table: string;
  _request: Request | null;
  _replies: Record<string, Reply>;
};

const PATIENCE_MS = 1000;

/** Quick changes to a trait merge, so one request is in flight at a time and the rest queue. */
export class Connection {
  /** Python has not answered for a while: its kernel is busy or gone. */
  isOverdue = false;
  table: Table;
  private readonly queue: { request: Request; resolve: (reply: Reply) => void }[] = [];
  private timer = 0;

  constructor(
    private readonly model: AnyModel<Traits>,
    private readonly on: { table: () => void; overdue: () => void },
    signal: AbortSignal,
  ) {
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

  get menu(): Menu {
    return this.model.get("_menu");
  }

  /** `revision` is the scene that the wish answers. Python refuses a move for an older one. */
  ask(wish: Wish, revision: number): Promise<Reply> {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("x");
    return new Promise((resolve) => {
      this.queue.push({ request: { ...wish, id, revision }, resolve });
      if (this.queue.length === 1) this.send();
    });
  }

  private send(): void {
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
      // With no kernel this throws. The timer tells the player.
    }
  }

  private takeReply(): void {
    const first = this.queue[0];
    if (!first) return;
    const reply = this.model.get("_replies")[first.request.id];
    if (reply) {
      this.queue.shift();
      this.isOverdue = false;
      first.resolve(reply);
      this.send();
    } else if (this.model.get("_request")?.id !== first.request.id) {
      this.send(); // another view of this widget wrote over it; Python ignores a repeat
    }
  }
}
