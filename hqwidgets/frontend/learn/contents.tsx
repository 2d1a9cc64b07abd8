import type { ComponentChildren } from "preact";
import { Button, More } from "../parts/controls";
import { Field } from "../parts/field";
import { Prose } from "../parts/prose";
import { isSite } from "../served";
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
  onName(name: string): Promise<unknown>;
  onPlay?(): void;
  children?: ComponentChildren;
}

const SHARED = {
  site: "Nothing leaves this device. You get a code that you can send to your organiser.",
  table: "The Narrator sees which lessons you finish and which questions you miss. No other player does.",
  club: "The organiser sees your name, which lessons you finish and which questions you miss. No other learner does.",
};

export function Contents({
  course: { lessons, welcome, sharing, name },
  finished,
  onOpen,
  onName,
  onPlay,
  children,
}: Props) {
  const [path, rest] = [lessons.filter((each) => each.on_path), lessons.filter((each) => !each.on_path)];
  const next = path.find(({ name }) => !finished.includes(name));
  const done = path.filter(({ name }) => finished.includes(name)).length;
  const onward = () => (!next && onPlay ? onPlay() : onOpen(next?.name ?? "/practice"));
  const entry = (name: string, title: string, blurb: string, number?: number) => (
    <Button key={name} class="line entry-line" onTap={() => onOpen(name)}>
      {(number || finished.includes(name)) && (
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
        {sharing === "club" && <Field label="Your name, if you like" value={name} onSave={onName as never} />}
        <div class="row">
          <Button class="primary big" onTap={onward}>
            {next
              ? done || next.reached
                ? `Carry on: ${next.title}`
                : "Start the course"
              : onPlay
                ? "You are ready: go to the table"
                : "You are ready: play the computer"}
          </Button>
          <span class="muted">
            {done ? `${done} of ${path.length} finished` : "A minute or two a lesson"}
          </span>
        </div>
        {sharing && <p class="muted small">{SHARED[isSite() ? "site" : sharing]}</p>}
      </section>
      {children}
      <div class="contents">
        <section class="card">
          <h3 class="eyebrow">All you need to play</h3>
          {path.map((each, index) => entry(each.name, each.title, each.blurb, index + 1))}
        </section>
        <section class="card">
          <h3 class="eyebrow">Practice and reference</h3>
          {PRACTICE.map(([name, title, blurb]) => entry(`/${name}`, title, blurb))}
        </section>
      </div>
      {rest.length > 0 && (
        <More summary="Every other lesson">
          <div class="contents">
            {[...new Set(rest.map((each) => each.part))].map((part) => (
              <section key={part} class="card">
                <h3 class="eyebrow">{part}</h3>
                {rest.map((each) => each.part === part && entry(each.name, each.title, each.blurb))}
              </section>
            ))}
          </div>
        </More>
      )}
    </div>
  );
}
