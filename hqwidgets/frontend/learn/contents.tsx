import { Button } from "../parts/controls";
import { Prose } from "../parts/prose";
import type { CourseView } from "../wire";

const PRACTICE = [
  ["practice", "Play the computer", "A whole contest on coins or the d20, with hints and a review"],
  ["quiz", "Quiz", "Endless questions that return to what you miss"],
  ["sandbox", "Sandbox", "Watch a thousand contests close on the odds"],
  ["summary", "The rules on two pages", "To read or print, as this table plays them"],
] as const;

interface Props {
  course: CourseView;
  finished: string[];
  onOpen(name: string): void;
}

export function Contents({ course: { lessons, welcome }, finished, onOpen }: Props) {
  const next = lessons.find(({ name }) => !finished.includes(name));
  const done = lessons.filter(({ name }) => finished.includes(name)).length;
  const entry = (name: string, title: string, blurb: string, number?: number) => (
    <Button key={name} class="line entry-line" onTap={() => onOpen(name)}>
      {number && (
        <span class={`number ${finished.includes(name) ? "done" : ""}`} aria-hidden="true">
          {finished.includes(name) ? "✓" : number}
        </span>
      )}
      <span class="grow">
        <b>{title}</b> <small class="muted block">{blurb}</small>
        {finished.includes(name) && <span class="sr"> (finished)</span>}
      </span>
    </Button>
  );
  return (
    <div class="stack roomy">
      <section class="card stack welcome">
        <h2>Learn by playing</h2>
        <Prose html={welcome} />
        <div class="row">
          <Button class="primary big" onTap={() => onOpen(next?.name ?? "practice")}>
            {!next ? "Put it into practice" : done ? `Carry on: ${next.title}` : "Start the course"}
          </Button>
          <span class="muted">
            {done ? `${done} of ${lessons.length} finished` : "A minute or two a lesson"}
          </span>
        </div>
      </section>
      <div class="contents">
        {[...new Set(lessons.map((each) => each.part))].map((part) => (
          <section key={part} class="card">
            <h3 class="eyebrow">{part}</h3>
            {lessons.map(
              (each, index) => each.part === part && entry(each.name, each.title, each.blurb, index + 1),
            )}
          </section>
        ))}
        <section class="card">
          <h3 class="eyebrow">Practice and reference</h3>
          {PRACTICE.map(([name, title, blurb]) => entry(name, title, blurb))}
        </section>
      </div>
    </div>
  );
}
