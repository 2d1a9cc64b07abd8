/** The scene being played and the handouts being held up, for the Narrator's table and for a phone. */

import { useEffect } from "preact/hooks";
import { useLink, useView } from "../context";
import { Button, More } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { Picture, Portrait } from "../parts/pictures";
import { Prose } from "../parts/prose";
import type { FaceView, HandoutView } from "../wire";
import { Handout, whoHas } from "./handouts";

export function Faces({ faces, onOpen }: { faces: FaceView[]; onOpen?(key: number): void }) {
  if (!faces.length) return null;
  return (
    <ul class="faces" aria-label="Who is there">
      {faces.map((face) => {
        const shown = (
          <>
            <Portrait of={face} />
            <span class="name">{face.name}</span>
          </>
        );
        return (
          <li key={face.name}>
            {onOpen ? (
              <Button class="line" onTap={() => onOpen(face.key)}>
                {shown}
                {face.standing === "hidden" && <span class="tag">hidden</span>}
              </Button>
            ) : (
              shown
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function NarratorsStage({ onOpen }: { onOpen(key: number): void }) {
  const [link, { stage, bout, showing = [] }] = [useLink(), useView()];
  const own = stage?.handouts ?? [];
  const handouts = [...own, ...showing.filter(({ key }) => own.every((each) => each.key !== key))];
  const picture = showing.find((each) => each.everyone && each.picture);
  if (!stage && !handouts.length) return null;
  const toggle = ({ key = 0, showing }: HandoutView) =>
    link.do(showing ? "put_away" : "show_handout", { handout: key });
  return (
    <section class="card scene" aria-label="The scene">
      <div class="stack">
        <h2 class={stage ? "" : "eyebrow"}>{stage?.title ?? "Being shown"}</h2>
        <Prose class="aloud" html={stage?.html} />
        {stage?.notes && <p class="secret">{stage.notes}</p>}
      </div>
      <div class="stack">
        {picture && !bout && <Picture of={picture} />}
        <Faces faces={stage?.present ?? []} onOpen={onOpen} />
        {handouts.map((each) => (
          <div key={each.key} class="row nowrap">
            <span class="grow">
              {each.title}
              <small class="muted block">{whoHas(each)}</small>
            </span>
            <Button
              class="steady"
              label={each.showing ? `Put away ${each.title}` : `Show ${each.title}`}
              title={each.showing ? undefined : "To everyone. The Handouts page can show it to one player."}
              onTap={() => toggle(each)}
            >
              {each.showing ? "Put away" : "Show"}
            </Button>
          </div>
        ))}
        {stage && (
          <Button class="quiet" onTap={() => link.do("end_scene", {})}>
            End the scene
          </Button>
        )}
      </div>
    </section>
  );
}

/** The handouts being held up to a player, but for those that they have closed, and the way to close one. */
export function useShown() {
  const { showing = [], stage } = useView();
  const [closed, setClosed] = useDraft<string[]>("closed handouts", []);
  const idOf = ({ title, picture, html, showings }: HandoutView) =>
    `${title} ${picture} ${html.length} ${showings}`;
  const stillUp = closed.filter((id) => showing.some((each) => idOf(each) === id));
  useEffect(() => setClosed(stillUp), [stillUp.length]);
  const close = (handout: HandoutView) =>
    setClosed(showing.filter((each) => each === handout || closed.includes(idOf(each))).map(idOf));
  const isBackdrop = ({ picture, html }: HandoutView) => picture > 0 && !html && picture === stage?.backdrop;
  return [showing.filter((each) => !closed.includes(idOf(each)) && !isBackdrop(each)), close] as const;
}

export function Shown({ handout, onClose }: { handout: HandoutView; onClose(): void }) {
  return (
    <section class={`card stack ${handout.everyone ? "" : "request"}`} aria-label={handout.title}>
      <div class="row nowrap card-top">
        <h2 class="eyebrow grow">
          {!handout.everyone && "For you alone · "}
          {handout.title}
        </h2>
        <Button
          class="quiet"
          label={`Close ${handout.title}`}
          title="You keep it in Handouts"
          onTap={onClose}
        >
          ✕
        </Button>
      </div>
      <Handout handout={handout} />
    </section>
  );
}

/** A banner unless it is `unfolded`, since it is read aloud and a phone has little room. */
export function PlayersStage({ unfolded }: { unfolded?: boolean }) {
  const { stage } = useView();
  if (!stage) return null;
  const picture = <Picture of={{ picture: stage.backdrop, title: "" }} />;
  const title = <span class="name">{stage.title}</span>;
  const whole = (
    <>
      <Picture enlarges of={{ picture: stage.backdrop, title: stage.title }} />
      <Prose class="aloud" html={stage.html} />
      <Faces faces={stage.present} />
    </>
  );
  return (
    <div class="scene-line stack">
      {!unfolded && (stage.html || stage.present.length || stage.backdrop) ? (
        <More
          key={stage.title}
          summary={
            <>
              {picture}
              {title}
            </>
          }
        >
          {whole}
        </More>
      ) : (
        <>
          {title}
          {whole}
        </>
      )}
    </div>
  );
}
