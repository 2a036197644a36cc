import type { RenderProps } from "@anywidget/types";
import type { Traits } from "./connection";
import { View } from "./view";

export default {
  render({ model, el }: RenderProps<Traits>): () => void {
    const life = new AbortController();
    const { root } = new View(model, life.signal);
    el.append(root);
    return () => {
      life.abort();
      root.remove();
    };
  },
};
