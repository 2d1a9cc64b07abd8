import { useAnswer } from "../context";
import { Button } from "../parts/controls";
import { useRemembered } from "../parts/memory";
import type { CourseView } from "../wire";
import { Page } from "./page";
import { LessonScreen } from "./screen";

const MISSES_KEPT = 100;

export function Quiz({ course, learner, onLeave }: { course: CourseView; learner: string; onLeave(): void }) {
  const blank = { seed: course.seed, number: 0, missed: [] as number[], made: [] as string[] };
  const [{ right, slipped, ...place }, setPlace] = useRemembered(`quiz ${learner}`, {
    ...blank,
    right: 0,
    slipped: false,
  });
  const { value: screen, fresh } = useAnswer("learn.quiz", place);
  const answer = (made: string[]) =>
    fresh && setPlace({ ...place, right, made, slipped: slipped || Boolean(screen?.reply) });
  const next = () =>
    fresh &&
    setPlace({
      seed: place.seed,
      number: place.number + 1,
      missed: slipped ? [...place.missed, place.number].slice(-MISSES_KEPT) : place.missed,
      made: [],
      right: right + Number(!slipped),
      slipped: false,
    });
  const tally = place.number > 0 && (
    <span class="muted small">
      {right} of {place.number} at first try
    </span>
  );
  return (
    <Page
      title={screen?.again ? "Quiz · one you missed" : "Quiz"}
      turn={screen?.number}
      onLeave={onLeave}
      status={tally}
    >
      {screen && (
        <LessonScreen
          key={screen.number}
          screen={screen}
          tried={fresh ? place.made.at(-1) : undefined}
          onMake={answer}
        >
          <Button class="primary big" shortcut="n" onTap={next}>
            Next question
          </Button>
        </LessonScreen>
      )}
    </Page>
  );
}
