import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../context";
import { Button } from "../parts/controls";
import { useRemembered } from "../parts/memory";
import { isServed } from "../served";
import type { LearnArgs, LessonListing, ScreenView } from "../wire";
import { Page } from "./page";
import { LessonScreen } from "./screen";

interface Props {
  lesson: LessonListing;
  /** What the last screen's button says. */
  onward: string;
  onReport(progress: LearnArgs): Promise<unknown>;
  /** Who is learning, since each has their own place on a shared device. */
  learner: string;
  onFinish(): void;
  onLeave?(): void;
}

const at = (screen: number) => ({ screen, made: [] as string[] });

export function Lesson({ lesson, learner, onward, onReport, onFinish, onLeave }: Props) {
  const { name, title, screens, edition, reached } = lesson;
  const [kept, setPlace] = useRemembered<ReturnType<typeof at> | null>(
    `lesson ${name}${edition} ${learner}`,
    null,
  );
  const [opening] = useState(() =>
    at(history.state?.open === name ? (history.state.screen ?? reached) : reached),
  );
  const place = kept && kept.screen < screens ? kept : opening;
  const { value: screen, fresh } = useAnswer("learn.lesson", { name, ...place });
  const turnTo = (number: number) => setPlace(at(number));
  const tapped = useRef(false);
  const make = (made: string[]) => {
    tapped.current = true;
    setPlace({ ...place, made });
  };
  useEffect(() => {
    if (!isServed() || !onLeave) return;
    const [now, here] = [history.state, { open: name, screen: place.screen }];
    if (now?.open === name && now.screen === undefined) history.replaceState(here, "");
    else if (now?.open !== name || now.screen !== here.screen) history.pushState(here, "");
    const stop = new AbortController();
    addEventListener("popstate", ({ state }) => state?.open === name && turnTo(state.screen ?? 0), stop);
    return () => stop.abort();
  }, [place.screen]);
  useEffect(() => {
    if (!fresh || !screen) return;
    const { number, question, done, reply, ask, task } = screen;
    const isAsked = Boolean(ask || task);
    if (!(done || reply) || (isAsked && !tapped.current)) return; // what a reload brings back is no answer
    const answer: [number, boolean] | null = isAsked ? [question, done] : null;
    onReport({ lesson: name, screen: number, answer, last: done && number === screens - 1 }).then(
      (reply) => (reply as { result?: boolean } | undefined)?.result === false && turnTo(0),
    );
  }, [screen]);
  // A move that Python refuses outright must not be remembered, or the screen would never open again.
  useEffect(() => {
    if (fresh && !screen && place.made.length) turnTo(place.screen);
  });
  const last = screen?.number === screens - 1;
  const goOn = ({ number }: ScreenView) => {
    if (!last) return turnTo(number + 1);
    setPlace(null);
    onFinish();
  };
  const status = (
    <>
      <span class="progress-dots" role="img" aria-label={`Screen ${place.screen + 1} of ${screens}`}>
        {Array.from({ length: screens }, (_, index) => (
          <i key={index} class={index <= place.screen ? "on" : ""} />
        ))}
      </span>
      <Button
        class="quiet"
        label="Previous screen"
        disabled={!place.screen}
        onTap={() => turnTo(place.screen - 1)}
      >
        Back
      </Button>
    </>
  );
  return (
    <Page title={title} turn={screen?.number} onLeave={onLeave} status={status}>
      {screen && (
        <LessonScreen
          key={screen.number}
          screen={screen}
          name={name}
          tried={fresh ? place.made.at(-1) : undefined}
          onMake={(made) => fresh && make(made)}
        >
          <Button class="primary big" shortcut="n" onTap={() => goOn(screen)}>
            {last ? onward : "Next"}
          </Button>
        </LessonScreen>
      )}
    </Page>
  );
}
