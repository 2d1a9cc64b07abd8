import { FrameEditor, useKind } from "../contest/frame";
import { useAnswer, useLink, useView } from "../context";
import { allSaved, Button, Field, Input } from "../parts/controls";
import { OddsBar } from "../parts/marks";
import { DraftScope, useDraft } from "../parts/memory";
import { percent } from "../parts/words";
import type { SceneView } from "../wire";

export function useStartScene(onStarted = () => {}) {
  const link = useLink();
  return async ({ key, played }: SceneView, hero?: number) =>
    (await allSaved()) && (await link.do("start_scene", { scene: key, played, hero })) && onStarted();
}

export function Scenes({ onStarted = () => {} }) {
  const [link, { scenes = [], waiting = [] }] = [useLink(), useView().narrator ?? {}];
  const [chosen, setChosen] = useDraft("chosen scene", 0);
  const [title, setTitle] = useDraft("new scene", "");
  const open = scenes.find((each) => each.key === chosen) ?? scenes.find((each) => !each.played) ?? scenes[0];
  const add = async () => {
    const added = await link.do("add_scene", { title });
    if (!added) return;
    setChosen(added.result);
    setTitle("");
  };
  return (
    <div class="two-panes">
      <div class="stack">
        <h2 class="eyebrow">The evening, in order</h2>
        <ol class="names">
          {scenes.map((scene) => (
            <li key={scene.key}>
              <Button pressed={scene === open} onTap={() => setChosen(scene.key)}>
                {scene.title}
                <small>
                  {waiting.some((each) => each.scene === scene.key)
                    ? "Set aside"
                    : scene.played
                      ? "Played"
                      : scene.kind}
                </small>
              </Button>
            </li>
          ))}
        </ol>
        <Input
          label="A new scene’s title"
          hideLabel
          placeholder="A new scene’s title"
          value={title}
          onType={setTitle}
          onDone={(enter) => enter && add()}
        />
        <Button disabled={!title.trim()} onTap={add}>
          Add the scene
        </Button>
      </div>
      {open ? (
        <DraftScope.Provider value={`scene ${open.key}`}>
          <SceneEditor
            key={open.key}
            scene={open}
            place={scenes.indexOf(open)}
            onStarted={onStarted}
            onTouched={() => setChosen(open.key)}
          />
        </DraftScope.Provider>
      ) : (
        <p class="card muted">
          Prepare a contest ahead, see each hero’s odds, and start it with a tap. Players see nothing of it
          until then.
        </p>
      )}
    </div>
  );
}

function SceneEditor(props: { scene: SceneView; place: number; onStarted(): void; onTouched(): void }) {
  const { scene, place } = props;
  const [link, { narrator, heroes, rules }, start] = [useLink(), useView(), useStartScene(props.onStarted)];
  const at = { scene: scene.key };
  const { value: details } = useAnswer("scene", at, [
    scene.revision,
    heroes,
    rules.settings,
    narrator?.cast_revision,
    narrator?.undo?.id,
  ]);
  const shift = (to: number) => {
    props.onTouched();
    link.do("move_scene", { ...at, to });
  };
  const { rated } = useKind(details?.frame ?? undefined);
  if (!details) return <div />;
  return (
    <section class="card stack roomy" aria-label={scene.title}>
      <div class="row">
        <Field
          class="title grow wide"
          label="Title"
          hideLabel
          value={scene.title}
          onSave={(title) => link.do("edit_scene", { ...at, title })}
        />
        <Button class="primary" onTap={() => start(scene)}>
          Start at the table
        </Button>
      </div>
      <div class="stack">
        <h3 class="eyebrow">Each hero alone, on their best ability in the category</h3>
        {details.caveat && <p class="warning">{details.caveat}</p>}
        {details.odds.map((odds) => (
          <div key={odds.key} class="hero-odds">
            <span>
              <b>{odds.name}</b> wins {percent(odds.victory)}
              <small class="muted block">
                {odds.ability || "No fitting ability"}
                {odds.appropriate && !rated && ", with a second coin"}
              </small>
            </span>
            <OddsBar odds={odds} />
            <Button label={`Start with ${odds.name}`} onTap={() => start(scene, odds.key)}>
              Start
            </Button>
          </div>
        ))}
        <p class="muted small">
          {details.odds[0]?.assumption ?? "Odds appear once there are heroes and opposition."}
        </p>
      </div>
      {details.frame && <FrameEditor frame={details.frame} at={at} />}
      <Field
        label="Private notes"
        rows={3}
        value={details.notes}
        onSave={(notes) => link.do("edit_scene", { ...at, notes })}
      />
      <div class="row">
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
