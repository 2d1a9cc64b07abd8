/** Preparing one scene. */

import { FrameEditor } from "../contest/frame";
import { useAnswer, useLink, useOpposition, useView } from "../context";
import type { Args } from "../link";
import { Button, Menu, Tick } from "../parts/controls";
import { allSaved, Field } from "../parts/field";
import { Finder } from "../parts/finder";
import { SceneOdds } from "../rehearsal/scene-odds";
import { NewHandout, useHandouts } from "../story/handouts";
import type { SceneView } from "../wire";

export function useStartScene(onStarted = () => {}) {
  const link = useLink();
  return async ({ key, played }: SceneView, hero?: number) =>
    (await allSaved()) && (await link.do("start_scene", { scene: key, played, hero })) && onStarted();
}

interface Props {
  scene: SceneView;
  onStarted?(): void;
  onOpenHandout?(key: number): void;
  /** Called before a change that would otherwise leave another scene open. */
  onTouched(): void;
}

type Edit = (changes: Omit<Args<"edit_scene">, "scene">) => Promise<unknown>;

export function SceneEditor({ scene, onStarted, onOpenHandout, onTouched }: Props) {
  const [link, { narrator, heroes, rules }, start] = [useLink(), useView(), useStartScene(onStarted)];
  const at = { scene: scene.key };
  const moment = [scene.revision, heroes, rules.settings, narrator?.cast_revision, narrator?.undo?.id];
  const { value: details } = useAnswer("scene", at, moment);
  const place = narrator?.scenes?.indexOf(scene) ?? 0;
  const edit: Edit = (changes) => {
    onTouched();
    return link.do("edit_scene", { ...at, ...changes });
  };
  const shift = (to: number) => {
    onTouched();
    link.do("move_scene", { ...at, to });
  };
  if (!details) return <div />;
  return (
    <section class="card stack roomy" aria-label={scene.title}>
      <div class="row">
        <Field
          class="title grow wide"
          label="Title"
          hideLabel
          value={scene.title}
          words
          onSave={(title, was) => edit({ title, was })}
        />
        <Tick on={scene.played} onTap={(played) => edit({ played })}>
          Played
        </Tick>
        <Button class="primary" onTap={() => start(scene)}>
          Start at the table
        </Button>
      </div>
      <div class="halves">
        <div class="stack">
          <Field
            words
            label="To read aloud"
            rows={5}
            placeholder="The table sees this, and the title, once the scene starts."
            value={details.text}
            onSave={(text, was) => edit({ text, was })}
          />
        </div>
        <div class="stack">
          <Field
            words
            label="Private notes"
            rows={5}
            value={details.notes}
            onSave={(notes, was) => edit({ notes, was })}
          />
        </div>
        <WhoIsThere scene={scene} edit={edit} />
        <ItsHandouts scene={scene} edit={edit} onOpen={onOpenHandout} />
      </div>
      {details.frame && (
        <div class="stack roomy part">
          <FrameEditor frame={details.frame} at={at} first={scene.present} />
          <SceneOdds scene={scene.key} onStart={(hero) => start(scene, hero)} />
        </div>
      )}
      <div class="row part">
        <Button onTap={() => edit({ contest: !details.frame })}>
          {details.frame ? "Take its contest away" : "Add a contest"}
        </Button>
        <Button disabled={!place} onTap={() => shift(place - 1)}>
          Earlier
        </Button>
        <Button disabled={place + 1 === narrator?.scenes?.length} onTap={() => shift(place + 1)}>
          Later
        </Button>
        <Button class="quiet danger" onTap={() => link.do("remove_scene", at)}>
          Remove the scene
        </Button>
      </div>
    </section>
  );
}

function WhoIsThere({ scene: { present }, edit }: { scene: SceneView; edit: Edit }) {
  const [{ heroes }, others] = [useView(), useOpposition()];
  const everyone = [...others, ...heroes];
  return (
    <fieldset class="stack">
      <legend class="eyebrow">Who is there</legend>
      <div class="row chips">
        {everyone
          .filter(({ key }) => present.includes(key))
          .map(({ key, name }) => (
            <Button
              key={key}
              label={`Take ${name} out of the scene`}
              onTap={() => edit({ present: present.filter((each) => each !== key) })}
            >
              {name} ✕
            </Button>
          ))}
        <Finder
          text="Add…"
          label="Someone who is there"
          among={everyone.filter(({ key }) => !present.includes(key))}
          onPick={(key) => edit({ present: [...present, key] })}
        />
      </div>
      <p class="muted small">The table sees the faces of all but the hidden.</p>
    </fieldset>
  );
}

function ItsHandouts({ scene, edit, onOpen }: { scene: SceneView; edit: Edit; onOpen?(key: number): void }) {
  const handouts = (useHandouts() ?? []).map(({ key = 0, title }) => ({ key, title }));
  const others = handouts.filter(({ key }) => !scene.handouts.includes(key));
  return (
    <fieldset class="stack">
      <legend class="eyebrow">Its handouts</legend>
      {handouts
        .filter(({ key }) => scene.handouts.includes(key))
        .map(({ key, title }) => (
          <div key={key} class="row nowrap">
            {onOpen ? (
              <Button class="line grow" onTap={() => onOpen(key)}>
                <u>{title}</u>
              </Button>
            ) : (
              <span class="grow">{title}</span>
            )}
            <Tick on={scene.opens_with === key} onTap={(on) => edit({ opens_with: on ? key : 0 })}>
              Shown at the start<span class="sr">: {title}</span>
            </Tick>
            <Button
              class="quiet"
              label={`Take ${title} out of the scene`}
              onTap={() => edit({ handouts: scene.handouts.filter((each) => each !== key) })}
            >
              ✕
            </Button>
          </div>
        ))}
      <div class="row adding">
        <NewHandout onAdded={(...keys) => edit({ handouts: [...scene.handouts, ...keys] })} />
        {others.length > 0 && (
          <Menu
            label="A prepared handout"
            prompt="Prepared…"
            options={others.map(({ key, title }) => [`${key}`, title])}
            onPick={(key) => edit({ handouts: [...scene.handouts, Number(key)] })}
          />
        )}
      </div>
    </fieldset>
  );
}
