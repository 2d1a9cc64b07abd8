/** A whole contest against the computer. */

import { useState } from "preact/hooks";
import { BoutCard } from "../contest/bout";
import { useAnswer } from "../context";
import { Button, Choice } from "../parts/controls";
import { Points } from "../parts/marks";
import { useRemembered } from "../parts/memory";
import { Prose } from "../parts/prose";
import { plural } from "../parts/words";
import type { CourseView, LearnPracticeArgs, PracticeView } from "../wire";
import { Notice, Page } from "./page";
import { LessonTable, News, useMoments } from "./table";

const LEVELS = {
  coins: [
    ["easy", "Easy"],
    ["best", "Best play"],
  ],
  d20: [
    ["easy", "Easy"],
    ["best", "Your equal"],
  ],
} as const;
const KINDS = [
  ["coins", "Coins"],
  ["d20", "The d20"],
] as const;

export function Practice({
  course,
  learner,
  onLeave,
}: {
  course: CourseView;
  learner: string;
  onLeave(): void;
}) {
  const [first = ""] = course.heroes;
  const blank = {
    hero: first,
    kind: course.board,
    level: "easy" as LearnPracticeArgs["level"],
    seed: course.seed,
    made: [] as string[],
  };
  const [kept, setPlace] = useRemembered(`practice ${learner}`, blank);
  const place = course.heroes.includes(kept.hero) && kept.kind ? kept : blank;
  const { value: game, fresh } = useAnswer("learn.practice", place);
  const begin = (changes = {}) => setPlace({ ...place, seed: place.seed + 1, made: [], ...changes });
  const again = (
    <Button class="quiet" onTap={() => begin()}>
      Start afresh
    </Button>
  );
  return (
    <Page title="Practice" turn={place.seed} onLeave={onLeave} status={again}>
      {game && (
        <div class="lesson">
          <div class="stack before">
            <h2>Play the computer</h2>
            {!game.made.length && (
              <div class="row apart">
                <Choice
                  label="Play with"
                  value={place.kind}
                  options={KINDS}
                  onPick={(kind) => begin({ kind })}
                />
                <Choice
                  label="Your rival"
                  value={place.level}
                  options={LEVELS[place.kind]}
                  onPick={(level) => begin({ level })}
                />
                {course.heroes.length > 1 && (
                  <Choice
                    label="Your hero"
                    value={place.hero}
                    options={course.heroes.map((each) => [each, each])}
                    onPick={(hero) => begin({ hero })}
                  />
                )}
              </div>
            )}
            <Prose html={game.say} />
          </div>
          <Contest
            game={game}
            onMove={(line) => fresh && setPlace({ ...place, made: [...game.made, line] })}
            onAgain={() => begin()}
          />
        </div>
      )}
    </Page>
  );
}

function Contest({
  game,
  onMove,
  onAgain,
}: {
  game: PracticeView;
  onMove(line: string): void;
  onAgain(): void;
}) {
  const { view, settled } = useMoments(game);
  const [hero] = view.heroes;
  const [hinted, setHinted] = useState<PracticeView>();
  return (
    <>
      <LessonTable view={view} onMove={onMove}>
        <div class="stack lesson-table">
          {view.bout && <BoutCard bout={view.bout} plain />}
          {hero && (
            <p class="muted">
              <Points points={hero.points} /> {plural(hero.points, view.rules.point_name)} left
            </p>
          )}
        </div>
      </LessonTable>
      <div class="stack after" aria-live="polite">
        {game.objection && (
          <Notice key={game.made.length} tone="lose">
            {game.objection}
          </Notice>
        )}
        {settled && <News lines={game.news} />}
        {settled && game.done && <Review game={game} onAgain={onAgain} />}
        {!game.done &&
          (hinted === game ? (
            <Notice tone="even">{game.hint}</Notice>
          ) : (
            <div class="row">
              <Button disabled={!settled} onTap={() => setHinted(game)}>
                Give me a hint
              </Button>
            </div>
          ))}
      </div>
    </>
  );
}

function Review({ game: { review }, onAgain }: { game: PracticeView; onAgain(): void }) {
  return (
    <Notice tone="even">
      <h3 class="name">The choices that mattered</h3>
      {!review.length && <p>None of yours moved the odds much: this one was down to luck.</p>}
      {review.map(({ best, text }, index) => (
        <div key={index} class={best ? "win" : "lose"}>
          <span class="eyebrow ink">{best ? "✓ Best play" : "✕ There was better"}</span>
          <Prose html={text} />
        </div>
      ))}
      <div class="row">
        <Button class="primary big" shortcut="n" onTap={onAgain}>
          Play again
        </Button>
      </div>
    </Notice>
  );
}
