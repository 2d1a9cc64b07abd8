import { useEffect, useState } from "preact/hooks";
import { useLink } from "../context";
import type { Answer } from "../link";
import type { OddsView, Questions } from "../wire";
import { percent } from "./words";

const REDRAW_MS = 150; // figures that change any faster cannot be read

/**
 * As `useAnswer`, for long work. Python does a moment's worth for each question, so that taps get in between,
 * and this asks again while there is `more` to do and it is not `stopped`.
 */
export function useEstimate<Name extends keyof Questions>(
  name: Name,
  args: Questions[Name]["args"] | null,
  moment: unknown = null,
  delay = 0,
  stopped = false,
) {
  const link = useLink();
  const question = JSON.stringify([args, moment]);
  const [answer, setAnswer] = useState<{ question: string; value?: Answer<Name> }>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      for (let more = !stopped, drawn = 0; more && wanted; ) {
        const value = args ? await link.ask(name, args) : undefined;
        more = Boolean((value as { more?: boolean } | undefined)?.more);
        if (!wanted || (more && performance.now() < drawn + REDRAW_MS)) continue;
        setAnswer({ question, value });
        drawn = performance.now();
      }
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, name, link, stopped]);
  return { value: answer?.value, fresh: answer?.question === question };
}

/** The chance of victory, with its margin if it is an estimate. */
export const chanceOf = ({ victory, margin }: OddsView) =>
  margin ? `${percent(victory)} ± ${Math.round(margin * 100)}` : percent(victory);

export function Stalemates({ odds }: { odds: OddsView }) {
  return odds.stalemate ? <>{percent(odds.stalemate)} meet a stalemate on the way.</> : null;
}
