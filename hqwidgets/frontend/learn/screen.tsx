/** One screen of a lesson or the quiz: read, choose, see it happen, and then read why. */

import type { ComponentChildren } from "preact";
import { BoutCard } from "../contest/bout";
import { Button } from "../parts/controls";
import { OddsBar } from "../parts/marks";
import { Prose } from "../parts/prose";
import { CharacterSheet } from "../sheet/sheet";
import type { ScreenView, View } from "../wire";
import { Notice } from "./page";
import { Rolls } from "./rolls";
import { LessonTable, News, useMoments } from "./table";

interface Props {
  screen: ScreenView;
  /** The lesson's name. A question of the quiz has none. */
  name?: string;
  onMake(made: string[]): void;
  /** The learner's last answer or move, right or wrong, once `screen` is the reply to it. */
  tried?: string;
  /** The way on, offered once the screen is done. */
  children: ComponentChildren;
}

export function LessonScreen({ screen, name, onMake, tried, children }: Props) {
  const { view, settled } = useMoments(screen);
  const { title, say, task, ask, choices = [], done, reply, why } = screen;
  const make = (line: string) => done || onMake([...screen.made, line]);
  return (
    <div class="lesson">
      <div class="stack before">
        {title && <h2>{title}</h2>}
        <Prose html={say} />
        {screen.picture && (
          <figure>
            <img class="figure" src={screen.picture[0]} alt="" />
            <figcaption class="muted small">{screen.picture[1]}</figcaption>
          </figure>
        )}
        {!done && <Prose html={task} class="task" />}
      </div>
      <LessonTable view={view} at={name ? { name, screen: screen.number } : undefined} onMove={make}>
        <Exhibits screen={screen} view={view} onMove={make} />
      </LessonTable>
      <div class="stack after">
        <Prose html={ask} class="question" />
        <div
          class="row answers"
          style={{ "--longest": `${Math.max(0, ...choices.map((each) => each.length))}ch` }}
        >
          {(done ? screen.made.filter((each) => choices.includes(each)) : choices).map((choice) => (
            <Button
              key={choice}
              class={done ? "right" : reply && choice === tried ? "wrong" : ""}
              onTap={() => make(choice)}
            >
              {done && <span aria-hidden="true">✓ </span>}
              {choice}
            </Button>
          ))}
        </div>
        <div aria-live="polite">
          {reply && (
            <Notice key={tried} tone="lose">
              <b class="ink">Not quite</b>
              <Prose html={reply} />
            </Notice>
          )}
          {done && settled && (
            <Notice tone={why || ask ? "win" : "bare"}>
              {ask && <b class="ink">That’s right</b>}
              <Prose html={why} />
              <div class="row">{children}</div>
            </Notice>
          )}
        </div>
      </div>
    </div>
  );
}

function Exhibits({ screen, view, onMove }: { screen: ScreenView; view: View; onMove(line: string): void }) {
  const { show, odds, rolls, task, done, news } = screen;
  const [sheet] = view.sheets;
  const board = (show.includes("board") || (done && show.includes("reveal"))) && view.bout;
  const looks = [show.includes("chart") ? "" : "chartless", task && !done ? "" : "watching"];
  return (
    <div class={`stack lesson-table ${looks.join(" ")}`}>
      {board && <BoutCard bout={board} plain />}
      {show.includes("sheet") && sheet && <CharacterSheet sheet={sheet} />}
      {show.includes("sheet") && <News lines={news} />}
      {rolls && (
        <Rolls rules={rolls} first={view.rules.settings.ties} onPick={(ties) => onMove(`ties ${ties}`)} />
      )}
      {odds && done && (
        <div class="card">
          <span class="eyebrow">The odds for {odds.of}</span>
          <OddsBar odds={odds} />
        </div>
      )}
    </div>
  );
}
