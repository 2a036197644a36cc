// The widget's entry point, and the only file that touches anywidget's model.

import type { AnyModel, RenderProps } from "@anywidget/types";
import { envelopeOf, type KernelState, type Link } from "./kernel/connection";
import { TableView } from "./table";
import type { Choices, Envelope } from "./wire";

type Traits = { _choices: Choices; _snapshot: string; _request: Envelope | null };

function linkTo(model: AnyModel<Traits>, signal: AbortSignal): Link {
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
    },
  };
}

/** JupyterLab's widget manager, which holds the notebook's connection to its kernel. */
interface JupyterManager {
  kernel?: { connectionStatus: string } | null;
}

function kernelState(model: AnyModel<Traits>): KernelState {
  const kernel = (model.widget_manager as JupyterManager | undefined)?.kernel;
  if (kernel === null) return "gone";
  return kernel && kernel.connectionStatus !== "connected" ? "dropped" : "unknown";
}

/** The model of ipywidgets behind anywidget's, which is the first argument of a change. */
interface JupyterModel {
  comm?: { on_msg(handle: (message: unknown) => unknown): void };
  _handle_comm_msg?(message: unknown): Promise<unknown>;
}

/**
 * Makes the model receive messages again after a slow start.
 *
 * If this module took over 2 s to load, anywidget has given up on the model, and its handler
 * rejects every message from Python. The handler that it overrides still works, so that one takes
 * its place, and Python is asked for the snapshot that was missed.
 */
function recoverFromSlowLoad(model: AnyModel<Traits>): void {
  const check = (inner?: JupyterModel) => {
    model.off("change:_request", check);
    inner?._handle_comm_msg?.({ content: { data: {} } }).catch(() => {
      const base = Object.getPrototypeOf(Object.getPrototypeOf(inner));
      inner.comm?.on_msg((message) => base._handle_comm_msg.call(inner, message));
      model.send(envelopeOf({ action: "refresh" }));
    });
  };
  model.on("change:_request", check);
}

export default {
  render({ model, el }: RenderProps<Traits>): () => void {
    recoverFromSlowLoad(model);
    const life = new AbortController();
    const { root } = new TableView(linkTo(model, life.signal), life.signal);
    el.append(root);
    return () => {
      life.abort();
      root.remove();
    };
  },
};
