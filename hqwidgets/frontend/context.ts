import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Args, Link } from "./link";
import type { View } from "./view";

/** A lesson provides its own link and view, so that the real sheet and boards play on its scratch table. */
export const LinkContext = createContext(null as unknown as Link);
export const ViewContext = createContext(null as unknown as View);

export const useLink = () => useContext(LinkContext);
export const useView = () => useContext(ViewContext);
export const useIsNarrator = () => useView().seat.role === "narrator";
export const useSheet = (name: string | null) => useView().sheets.find((sheet) => sheet.name === name);

/** Asks, and asks again whenever the arguments or `moment` change. The last answer stays meanwhile. */
export function useAnswer<T>(name: string, args: Args | null, moment: unknown = null, delay = 0) {
  const link = useLink();
  const question = JSON.stringify([args, moment]);
  const [answer, setAnswer] = useState<{ question: string; value?: T }>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const value = args ? await link.ask<T>(name, args) : undefined;
      if (wanted) setAnswer({ question, value });
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, name, link]);
  return { value: answer?.value, fresh: answer?.question === question };
}

const opened = new WeakMap<Link, string[]>();

/** The Narrator's view holds the sheets in the contest. This has one more sent while it is needed. */
export function useOpenSheet(name: string | null) {
  const link = useLink();
  useEffect(() => {
    if (!name) return;
    const names = opened.get(link) ?? [];
    opened.set(link, names);
    names.push(name);
    link.ask("open_sheets", { names: [...new Set(names)] });
    return () => void names.splice(names.indexOf(name), 1);
  }, [name, link]);
  return useSheet(name);
}
