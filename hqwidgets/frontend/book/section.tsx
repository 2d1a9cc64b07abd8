/** One section's blocks. Choosing one offers to show it, to edit it, or to add something after it. */

import { type ComponentChildren, Fragment } from "preact";
import { useContext, useState } from "preact/hooks";
import { useLink, useView } from "../context";
import { Button } from "../parts/controls";
import { useDraft } from "../parts/memory";
import type { BlockView, PageView, SectionView } from "../wire";
import { Contest } from "./contest";
import { Dice } from "./dice";
import { useStart, WaysContext } from "./reading";
import { Aside, canShow, ForPlayers, Show, Shown, Words } from "./showing";
import { Adding, type Draft, draftOf, Editor, useDrafts } from "./writing";

interface Props {
  page: PageView;
  section: SectionView;
}

function Doubts({ doubts = [] }: { doubts?: string[] }) {
  return doubts.map((each) => (
    <p key={each} class="warning doubt">
      <b>In doubt:</b> {each}
    </p>
  ));
}

export function Section({ page, section }: Props) {
  const { drafts } = useDrafts(section);
  const [chosen, choose] = useState<string | null>(null); // a block's source, which outlasts edits above it
  const [changing, setChanging] = useDraft<number | null>(`changing a contest in ${section.key}`, null);
  const whole = drafts.find((each) => each.whole);
  if (whole) return <Editor section={section} draft={whole} />;
  const isFirst = section === page.sections[0];
  const blocks = section.blocks.filter((each) => !(isFirst && each.kind === "heading" && !each.start));
  const replaced = (draft: Draft) =>
    blocks
      .filter((each) => draft.was && each.source === draft.was)
      .sort((a, b) => Math.abs(a.start - draft.line) - Math.abs(b.start - draft.line))[0];
  const editors = (from: number, to: number) =>
    drafts
      .filter((each) => !replaced(each) && from <= each.line && each.line < to)
      .map((each) => <Editor key={`${each.kind} ${each.line}`} section={section} draft={each} />);
  const adding = (line: number) => <Adding section={section} line={line} onContest={setChanging} />;
  return (
    <>
      <Doubts doubts={section.doubts} />
      {editors(0, blocks[0]?.end ?? Infinity)}
      {blocks.map((block, place) => {
        const draft = drafts.find((each) => replaced(each) === block);
        const id = `${block.start} ${block.source}`;
        return (
          <Fragment key={block.contest ? `contest ${block.contest.id}` : id}>
            {draft ? (
              <Editor section={section} draft={draft} />
            ) : (
              <Block
                page={page}
                section={section}
                block={block}
                chosen={id === chosen}
                onChoose={(on) => choose(on ? id : null)}
              >
                {block.contest && (
                  <Contest
                    page={page}
                    section={section}
                    block={block}
                    contest={block.contest}
                    changing={changing === block.contest.number - 1}
                    onChanging={(on) => setChanging(on ? (block.contest?.number ?? 0) - 1 : null)}
                  />
                )}
              </Block>
            )}
            {id === chosen && !draft && adding(block.end)}
            {editors(block.end, blocks[place + 1]?.end ?? Infinity)}
          </Fragment>
        );
      })}
      {section === page.sections.at(-1) &&
        !blocks.some((each) => `${each.start} ${each.source}` === chosen) && (
          <div class="at-the-end">{adding(section.lines)}</div>
        )}
    </>
  );
}

interface BlockProps extends Props {
  block: BlockView;
  chosen: boolean;
  onChoose(on: boolean): void;
  children: ComponentChildren;
}

function Block({ page, section, block, chosen, onChoose, children }: BlockProps) {
  const [link, { stage }, { open }] = [useLink(), useView(), useDrafts(section)];
  const start = useStart(useContext(WaysContext).onStarted);
  const { kind, dice, contest } = block;
  const scene = section.key;
  const toChoose = ({ target }: MouseEvent) => {
    const isControl = (target as Element).closest("a, button, select, label, input, .planned, .dice");
    if (!isControl && !getSelection()?.toString()) onChoose(!chosen);
  };
  const Heading = (block.level ?? 0) > (page.sections[0]?.blocks[0]?.level ?? 0) + 1 ? "h4" : "h3";
  const takeOut = () => link.do("write_in", { scene, line: block.start, was: block.source });
  const tools = (
    <>
      {kind === "heading" && (
        <Button onTap={() => start({ scene, heading: block.start, revision: section.revision })}>
          Start as a scene
        </Button>
      )}
      <Button onTap={() => open(draftOf(block))}>Edit</Button>
      {(kind !== "heading" || block.start > 0) && (
        <Button class="quiet danger" onTap={takeOut}>
          Take it out
        </Button>
      )}
    </>
  );
  const waits = block.opening && section.kind === "scene" && stage?.key !== scene;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its own button does the same by keyboard
    // biome-ignore lint/a11y/useKeyWithClickEvents: as above
    <div class={`passage is-${kind} ${chosen ? "chosen" : ""}`} onClick={toChoose}>
      <Button
        class="quiet choose"
        label="Choose this passage"
        expanded={chosen}
        onTap={() => onChoose(!chosen)}
      >
        ⋮
      </Button>
      {contest ? (
        children
      ) : dice ? (
        <Dice scene={scene} line={block.start} dice={dice} />
      ) : kind === "heading" ? (
        <Heading>{block.title}</Heading>
      ) : (
        <div class={kind === "box" ? "boxed" : kind === "callout" ? "withheld" : ""}>
          {block.title && <span class="eyebrow">{block.title}</span>}
          <Words words={block} />
          {kind === "box" && canShow(block) && (
            <div class="row tools">
              {waits && !chosen ? (
                <span class="muted small">Players read this as the scene starts.</span>
              ) : (
                <Show scene={scene} words={block} />
              )}
            </div>
          )}
        </div>
      )}
      <Aside words={block} />
      <Doubts doubts={block.doubts} />
      {kind !== "box" && !chosen && <Shown words={block} />}
      {chosen &&
        (kind !== "box" && !contest && canShow(block) ? (
          <ForPlayers scene={scene} words={block}>
            {tools}
          </ForPlayers>
        ) : (
          <div class="row tools">{tools}</div>
        ))}
    </div>
  );
}
