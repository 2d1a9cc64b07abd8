import { useEffect, useState } from "preact/hooks";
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
  onReport(progress: LearnArgs): void;
  onFinish(): void;
  onLeave?(): void;
}

const at = (screen: number) => ({ screen, made: [] as string[] });

export function Lesson({ lesson, onward, onReport, onFinish, onLeave }: Props) {
  const { name, title, screens, edition, reached } = lesson;
  const [kept, setPlace] = useRemembered<ReturnType<typeof at> | null>(`lesson ${name}${edition}`, null);
  const [opening] = useState(() =>
    at(history.state?.open === name ? (history.state.screen ?? reached) : reached),
  );
  const place = kept && kept.screen < screens ? kept : opening;
  const { value: screen, fresh } = useAnswer("learn.lesson", { name, ...place });
  const turnTo = (number: number) => setPlace(at(number));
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
    const { number, done, reply, ask, task } = screen;
    const right = ask || task ? done : null;
    if (done || reply)
      onReport({ lesson: name, screen: number, right, last: done && number === screens - 1 });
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
          onMake={(made) => fresh && setPlace({ ...place, made })}
        >
          <Button class="primary big" shortcut="n" onTap={() => goOn(screen)}>
            {last ? onward : "Next"}
          </Button>
        </LessonScreen>
      )}
    </Page>
  );
}
