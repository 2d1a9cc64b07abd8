/** What a scene has besides its text, each changed by tapping: its title, who is there, and its handouts. */

import { useContext } from "preact/hooks";
import { useLink, useOpposition, useView } from "../context";
import type { Args } from "../link";
import { Button, Menu, Tick } from "../parts/controls";
import { Field } from "../parts/field";
import { Finder } from "../parts/finder";
import { NewHandout, useHandouts } from "../story/handouts";
import type { PageView, SectionView } from "../wire";
import { WaysContext } from "./reading";

type Edit = (changes: Omit<Args<"edit_scene">, "scene">) => Promise<unknown>;

export function Details({ page, section }: { page: PageView; section: SectionView }) {
  const [link, { read }] = [useLink(), useContext(WaysContext)];
  const scene = section.key;
  const edit: Edit = (changes) => link.do("edit_scene", { scene, ...changes });
  const [place, count] = page.place;
  const remove = async () => {
    if (await link.do("remove_scene", { scene })) read(page.neighbours.find(Boolean)?.key ?? 0);
  };
  return (
    <div class="stack roomy details">
      <div class="row end">
        <Field
          class="grow wide"
          label="Title"
          value={section.title}
          words
          onSave={(title, was) => edit({ title, was })}
        />
        <Tick on={section.played} onTap={(played) => edit({ played })}>
          Played
        </Tick>
      </div>
      {section.kind === "scene" && (
        <div class="halves">
          <WhoIsThere page={page} edit={edit} />
          <ItsHandouts page={page} edit={edit} />
        </div>
      )}
      <div class="row">
        {section.kind === "scene" && (
          <>
            <Button disabled={!place} onTap={() => link.do("move_scene", { scene, to: place - 1 })}>
              Earlier
            </Button>
            <Button
              disabled={place + 1 === count}
              onTap={() => link.do("move_scene", { scene, to: place + 1 })}
            >
              Later
            </Button>
          </>
        )}
        <Button class="quiet danger" onTap={remove}>
          Remove the {section.kind === "scene" ? "scene" : "section"}
        </Button>
      </div>
    </div>
  );
}

function WhoIsThere({ page: { present }, edit }: { page: PageView; edit: Edit }) {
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

function ItsHandouts({ page, edit }: { page: PageView; edit: Edit }) {
  const [onOpen, own] = [useContext(WaysContext).openHandout, page.handouts.map(({ key = 0 }) => key)];
  const handouts = (useHandouts() ?? []).map(({ key = 0, title }) => ({ key, title }));
  const others = handouts.filter(({ key }) => !own.includes(key));
  return (
    <fieldset class="stack">
      <legend class="eyebrow">Its handouts</legend>
      {handouts
        .filter(({ key }) => own.includes(key))
        .map(({ key, title }) => (
          <div key={key} class="row nowrap">
            {onOpen ? (
              <Button class="line grow" onTap={() => onOpen(key)}>
                <u>{title}</u>
              </Button>
            ) : (
              <span class="grow">{title}</span>
            )}
            <Tick on={page.opens_with === key} onTap={(on) => edit({ opens_with: on ? key : 0 })}>
              Shown at the start<span class="sr">: {title}</span>
            </Tick>
            <Button
              class="quiet"
              label={`Take ${title} out of the scene`}
              onTap={() => edit({ handouts: own.filter((each) => each !== key) })}
            >
              ✕
            </Button>
          </div>
        ))}
      <div class="row adding">
        <NewHandout onAdded={(...keys) => edit({ handouts: [...own, ...keys] })} />
        {others.length > 0 && (
          <Menu
            label="A prepared handout"
            prompt="Prepared…"
            options={others.map(({ key, title }) => [`${key}`, title])}
            onPick={(key) => edit({ handouts: [...own, Number(key)] })}
          />
        )}
      </div>
    </fieldset>
  );
}
