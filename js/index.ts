// The only file that touches anywidget's model.

import type { AnyModel, RenderProps } from "@anywidget/types";
import type { Link } from "./connection";
import { TableView } from "./table";
import type { Envelope, Menu } from "./wire";

type Traits = { _menu: Menu; _table: string; _request: Envelope | null };

function linkTo(model: AnyModel<Traits>, signal: AbortSignal): Link {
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
    },
  };
}

export default {
  render({ model, el }: RenderProps<Traits>): () => void {
    const life = new AbortController();
    const { root } = new TableView(linkTo(model, life.signal), life.signal);
    el.append(root);
    return () => {
      life.abort();
      root.remove();
    };
  },
};
