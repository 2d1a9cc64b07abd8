import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Answer, Link } from "./link";
import type { FullView } from "./view";
import type { Questions, View } from "./wire";

/** A lesson provides its own link and view, so that the real sheet and boards play on its table. */
export const LinkContext = createContext(null as unknown as Link);
export const ViewContext = createContext(null as unknown as View);

export const useLink = () => useContext(LinkContext);
export const useView = () => useContext(ViewContext) as FullView;
export const useIsNarrator = () => useView().seat.role === "narrator";
export const useFeatures = () => useView().rules.features;
export const useSheet = (key: number | undefined) => useView().sheets.find((sheet) => sheet.key === key);

const ROUGH_ANSWERS = 6; // the first few may be too rough to show, and so are not waited on
const REDRAW_MS = 150; // figures that change any faster cannot be read

/**
 * Asks, and asks again whenever the arguments or `moment` change. The last answer stays meanwhile.
 *
 * Python does long work a moment at a time, so that taps get in between. This goes on asking while the
 * answer says that there is `more` to do, unless it is `stopped`.
 */
export function useAnswer<Name extends keyof Questions>(
  name: Name,
  args: Questions[Name]["args"] | null,
  moment: unknown = null,
  delay = 0,
  stopped = false,
) {
  const link = useLink();
  const question = JSON.stringify([args, moment, useView()?.rules?.registered]);
  const [answer, setAnswer] = useState<{ question: string; value?: Answer<Name> }>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(
      async () => {
        for (let more = !stopped, drawn = 0, count = 0; more && wanted; ) {
          const value = args ? await link.ask(name, args) : undefined;
          more = Boolean((value as { more?: boolean } | undefined)?.more);
          if (!wanted || (more && performance.now() < drawn + REDRAW_MS)) continue;
          setAnswer({ question, value });
          drawn = ++count < ROUGH_ANSWERS ? 0 : performance.now();
        }
      },
      answer ? delay : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, name, link, stopped]);
  return { value: answer?.value, fresh: answer?.question === question };
}

/** The hidden characters. A lone widget asks for them, since its view is saved with the notebook. */
export function useOpposition() {
  const { opposition, cast_revision } = useView().narrator ?? {};
  const asked = useAnswer("opposition", opposition ? null : {}, opposition ? null : cast_revision);
  return opposition ?? asked.value ?? [];
}

const opened = new WeakMap<Link, { keys: number[]; isDue?: boolean }>();

/** The Narrator's view holds the sheets in the contest. This has one more sent while it is needed. */
export function useOpenSheet(key: number | undefined) {
  const link = useLink();
  useEffect(() => {
    if (!key) return;
    const open = opened.get(link) ?? { keys: [] };
    opened.set(link, open);
    open.keys.push(key);
    // Each asking brings a whole view, so all the sheets that are drawn together are asked for at once.
    if (!open.isDue)
      queueMicrotask(() => {
        open.isDue = false;
        link.ask("open_sheets", { keys: [...new Set(open.keys)] });
      });
    open.isDue = true;
    return () => void open.keys.splice(open.keys.indexOf(key), 1);
  }, [key, link]);
  return useSheet(key);
}

/** A notebook widget's traits, which a page of the table's own does not have. */
export interface Traits {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
}
export const TraitsContext = createContext<Traits | null>(null);

export function useTrait<T>(name: string) {
  const traits = useContext(TraitsContext);
  return [traits?.get(name) as T | undefined, (value: T) => traits?.set(name, value)] as const;
}
