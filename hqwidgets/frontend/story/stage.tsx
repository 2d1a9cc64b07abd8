/** The scene being played and the handouts being held up, for the Narrator's table and for a phone. */

import { useEffect } from "preact/hooks";
import { useLink, useView } from "../context";
import { Button, Menu, More } from "../parts/controls";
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

/** A handout, which opens to be read before it is shown. */
export function HandoutLine({ handout, opened }: { handout: HandoutView; opened?: boolean }) {
  const [link, { heroes }] = [useLink(), useView()];
  const { key = 0, title, showing, everyone } = handout;
  return (
    <More
      opened={opened}
      summary={
        <>
          {title} <small class="muted">{whoHas(handout)}</small>
        </>
      }
    >
      <Handout handout={handout} />
      <div class="row">
        <Button
          class={showing ? "" : "primary"}
          onTap={() => link.do(showing ? "put_away" : "show_handout", { handout: key })}
        >
          {showing ? "Put away" : "Show"}
          <span class="sr"> {title}</span>
        </Button>
        {!everyone && heroes.length > 0 && (
          <Menu
            label={`Show ${title} to one player`}
            prompt="To one…"
            options={heroes.map(({ key, name }) => [`${key}`, name])}
            onPick={(to) => link.do("show_handout", { handout: key, to: Number(to) })}
          />
        )}
      </div>
    </More>
  );
}

/** What the players have before them just now, for the Narrator. */
export function OnShow() {
  const [link, { stage, showing = [], aloud = [] }] = [useLink(), useView()];
  if (!stage && !showing.length && !aloud.length) return null;
  const picture = showing.find((each) => each.everyone && each.picture);
  return (
    <section class="card on-show stack" aria-label="On show">
      <h2 class="eyebrow">On show</h2>
      {stage && <span class="name">{stage.title}</span>}
      {picture && <Picture of={picture} />}
      {aloud.map(({ html, to }) => (
        <div key={to}>
          {to && <small class="muted">To {to} alone</small>}
          <Prose html={html} />
        </div>
      ))}
      {showing.map((each) => (
        <p key={each.key}>
          {each.title} <small class="muted block">{whoHas(each)}</small>
        </p>
      ))}
      {showing.length + aloud.length > 0 && <Button onTap={() => link.do("put_away", {})}>Put away</Button>}
    </section>
  );
}

/** The words that are being held up to a player. The chronicle keeps them afterwards. */
export function ReadAloud() {
  return (useView().aloud ?? []).map(({ html, to }) => (
    <section
      key={to}
      class={`card stack ${to ? "request" : ""}`}
      aria-label={to ? "For you alone" : "Read aloud"}
    >
      {to && <h2 class="eyebrow">For you alone</h2>}
      <Prose class="aloud" html={html} />
    </section>
  ));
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

/** A banner that folds, since a phone has little room. It starts open while it `isLatest` of what is shown. */
export function PlayersStage({ unfolded, isLatest }: { unfolded?: boolean; isLatest?: boolean }) {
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
          key={`${stage.title} ${isLatest}`}
          opened={isLatest}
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
