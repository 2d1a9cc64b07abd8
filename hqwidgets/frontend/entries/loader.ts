/** All that each widget carries. The code and styles are in one more widget, which they share. */
import type { Model } from "../widget";

type Kit = typeof import("./kit");
type Loaded = Promise<{ kit: Kit; styles: string }>;

const page = globalThis as { hqwidgetsKits?: Record<string, Loaded> };

async function load(model: Model) {
  const shared = await model.widget_manager.get_model(model.get("_kit").replace("IPY_MODEL_", ""));
  const url = URL.createObjectURL(new Blob([shared.get("script")], { type: "text/javascript" }));
  return { kit: (await import(url)) as Kit, styles: shared.get("styles") };
}

export default {
  async render({ model, el }: { model: Model; el: HTMLElement }) {
    page.hqwidgetsKits ??= {};
    const [kits, version] = [page.hqwidgetsKits, model.get("_kit_version")];
    kits[version] ??= load(model);
    kits[version].catch(() => delete kits[version]);
    const { kit, styles } = await kits[version];
    // marimo draws each widget in a shadow root, which needs the styles too. Fonts work only from the page.
    const root = el.getRootNode();
    for (const holder of root instanceof ShadowRoot ? [document.head, root] : [document.head]) {
      if (holder.querySelector(`#hq-${version}`)) continue;
      holder.append(
        Object.assign(document.createElement("style"), { id: `hq-${version}`, textContent: styles }),
      );
    }
    return kit.show(model, el);
  },
};
