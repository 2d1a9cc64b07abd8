import { useEffect } from "preact/hooks";
import { useAnswer } from "../context";
import { Button } from "../parts/controls";
import { useRemembered } from "../parts/memory";
import type { LessonListing } from "../wire";
import { Page } from "./page";
import { LessonScreen } from "./screen";

interface Props {
  lesson: LessonListing;
  /** What the last screen's button says. */
  onward: string;
  onFinish(): void;
  onLeave?(): void;
}

const START = { screen: 0, made: [] as string[] };

export function Lesson({ lesson, onward, onFinish, onLeave }: Props) {
  const { name, title, screens } = lesson;
  const [kept, setPlace] = useRemembered(`lesson ${name}`, START);
  const place = kept.screen < screens ? kept : START;
  const { value: screen, fresh } = useAnswer("learn.lesson", { name, ...place });
  const turnTo = (number: number) => setPlace({ screen: number, made: [] });
  // A move that Python refuses outright must not be remembered, or the screen would never open again.
  useEffect(() => {
    if (fresh && !screen && place.made.length) turnTo(place.screen);
  });
  const last = screen?.number === screens - 1;
  const finish = () => {
    setPlace(START);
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
          <Button class="primary big" shortcut="n" onTap={last ? finish : () => turnTo(screen.number + 1)}>
            {last ? onward : "Next"}
          </Button>
        </LessonScreen>
      )}
    </Page>
  );
}
