/** A section of an adventure, set like a page of a book. The Narrator runs the evening from here. */

import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { useLink, useOpenSheet, useView } from "../context";
import { Button, Dialog } from "../parts/controls";
import { DraftScope, useDraft } from "../parts/memory";
import { CharacterSheet } from "../sheet/sheet";
import { Faces, HandoutLine } from "../story/stage";
import type { PageView, SectionView } from "../wire";
import { Details } from "./details";
import { usePage, useStart, type Ways, WaysContext } from "./reading";
import { Section } from "./section";
import { NextScene } from "./showing";
import { useDrafts } from "./writing";

interface Props extends Omit<Ways, "openSheet"> {
  scene: number;
}

export function Page({ scene, ...ways }: Props) {
  const [page, [sheet, openSheet], top] = [usePage(scene), useState<number>(), useRef<HTMLElement>(null)];
  const section = page?.sections[0];
  const turned = useRef(section?.key);
  useEffect(() => {
    const isOutOfSight = (top.current?.getBoundingClientRect().top ?? 0) < 0;
    if (turned.current && isOutOfSight) top.current?.scrollIntoView({ block: "start" });
    turned.current = section?.key;
  }, [section?.key]);
  if (!page || !section) return null;
  const follow = (event: MouseEvent) => {
    const address = (event.target as Element).closest("a")?.getAttribute("href") ?? "";
    const [, kind, key] = address.match(/^#(section|character)-(\d+)$/) ?? [];
    if (!kind) return;
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab would follow it too
    (kind === "section" ? ways.read : openSheet)(Number(key));
  };
  return (
    <WaysContext.Provider value={{ ...ways, openSheet }}>
      <DraftScope.Provider value={`scene ${section.key}`}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: it hears only of links, which a key clicks too */}
        <article ref={top} key={section.key} class="card book" aria-label={section.title} onClick={follow}>
          <Head page={page} section={section} />
          {page.sections.map((each) => (
            <Section key={each.key} page={page} section={each} />
          ))}
          <Foot page={page} section={section} />
        </article>
      </DraftScope.Provider>
      {sheet && <SheetInPlace who={sheet} onClose={() => openSheet(undefined)} onContest={ways.onStarted} />}
    </WaysContext.Provider>
  );
}

function SheetInPlace({ who, onClose, onContest }: { who: number; onClose(): void; onContest?(): void }) {
  const sheet = useOpenSheet(who);
  return sheet ? (
    <Dialog title={sheet.name} class="wide" onClose={onClose}>
      <CharacterSheet
        sheet={sheet}
        onContest={() => {
          onClose();
          onContest?.();
        }}
      />
    </Dialog>
  ) : null;
}

function Head({ page, section }: { page: PageView; section: SectionView }) {
  const [link, { stage }, ways] = [useLink(), useView(), useContext(WaysContext)];
  const [start, { open }] = [useStart(ways.onStarted), useDrafts(section)];
  const [editing, setEditing] = useDraft("editing", false);
  const { key: scene, kind, describes, text, revision } = section;
  const handouts = page.handouts.filter((each) => each.key !== page.opens_with || !each.showing);
  return (
    <header class="stack">
      <div class="row">
        <h2 class="grow wide">{section.title}</h2>
        {stage?.key === scene ? (
          <Button onTap={() => link.do("end_scene", {})}>End the scene</Button>
        ) : kind === "character" ? (
          describes > 0 && <Button onTap={() => ways.openSheet(describes)}>Open the sheet</Button>
        ) : (
          kind !== "handout" && (
            <Button
              class={kind === "scene" && !section.played ? "primary" : ""}
              title={
                kind === "scene" ? undefined : "Players read its title, and nothing else until you show it."
              }
              onTap={() => start({ scene, revision })}
            >
              {kind === "scene" ? "Start the scene" : "Start as a scene"}
            </Button>
          )
        )}
        <Button class="quiet" expanded={editing} onTap={() => setEditing(!editing)}>
          Details
        </Button>
        <Button class="quiet" onTap={() => open({ line: 0, was: text, text, kind: "text", whole: true })}>
          Edit as text
        </Button>
      </div>
      {editing && <Details page={page} section={section} />}
      <Faces faces={page.faces} onOpen={ways.openSheet} />
      {handouts.map((each) => (
        <HandoutLine key={each.key} handout={each} opened={kind === "handout"} />
      ))}
    </header>
  );
}

function Foot({ page, section }: { page: PageView; section: SectionView }) {
  const [{ stage }, ways] = [useView(), useContext(WaysContext)];
  const start = useStart(ways.onStarted);
  const contests = section.blocks.flatMap((each) => each.contest ?? []);
  const offered = contests.flatMap(({ ended, endings }) =>
    ended ? endings.flatMap((each) => each.exits) : [],
  );
  const onward = page.onward.filter(
    ({ key }) => stage?.key === section.key && offered.every((x) => x.key !== key),
  );
  const [before, after] = page.neighbours;
  return (
    <footer class="stack">
      {onward.length > 0 && <h3 class="eyebrow">Start the next scene</h3>}
      <div class="cards">
        {onward.map((each) => (
          <NextScene key={each.key} scene={each} onStart={() => start({ scene: each.key })} />
        ))}
      </div>
      <div class="row spread">
        {before ? (
          <Button class="quiet" label={`Turn back to ${before.title}`} onTap={() => ways.read(before.key)}>
            ‹ {before.title}
          </Button>
        ) : (
          <span />
        )}
        {after && (
          <Button class="quiet" label={`Turn on to ${after.title}`} onTap={() => ways.read(after.key)}>
            {after.title} ›
          </Button>
        )}
      </div>
    </footer>
  );
}
