/** What preparing an adventure would do, and above all what it would show the players, and doing that. */
import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer, useLink } from "../context";
import { Button, Choice, Menu, More } from "../parts/controls";
import { Prose } from "../parts/prose";
import { capital } from "../parts/words";
import { usePreparation } from "../rehearsal/plans";
import type { Choices, PreviewView, PublicView } from "../wire";
import { type Files, upload } from "./upload";

const NEW = -1;
const FEW = 8; // a longer list is folded away
const SIDES = [
  ["keep", "Keep the table’s"],
  ["take", "Take the text’s"],
] as const;
const ENCODINGS = [
  ["", "As detected"],
  ["utf-8", "UTF-8"],
  ["cp1252", "Western European (Windows)"],
  ["mac-roman", "Western European (Mac)"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["shift_jis", "Japanese"],
] as const;

function Listed({ heading, items, open }: { heading: string; items: string[]; open?: boolean }) {
  const list = (
    <div class="taught">
      <ul>
        {items.map((each, place) => (
          <li key={place}>{each}</li>
        ))}
      </ul>
    </div>
  );
  if (!items.length) return null;
  if (items.length > FEW && !open) return <More summary={`${heading} (${items.length})`}>{list}</More>;
  return (
    <div class="stack">
      <h3>{heading}</h3>
      {list}
    </div>
  );
}

function Public({ heading, items }: { heading: string; items: PublicView[] }) {
  return items.length ? (
    <section class="stack" aria-label={heading}>
      <h3>{heading}</h3>
      {items.map(({ title, html, pictures, also }, place) => (
        <div key={place} class="boxed">
          <span class="name">{title}</span>
          {pictures.map((url) => (
            <img key={url} class="thumbnail" src={url} alt="" />
          ))}
          <Prose class="aloud" html={html} />
          {also.map((each) => (
            <p key={each} class="muted small">
              {each}
            </p>
          ))}
        </div>
      ))}
    </section>
  ) : null;
}

interface QuestionsProps {
  preview: PreviewView;
  choices: Omit<Choices, "upload">;
  onChoose(changes: Omit<Choices, "upload">): void;
}

function Questions({ preview, choices, onChoose }: QuestionsProps) {
  const { same = [], take = [], keep = [], encoding = "" } = choices;
  const having = (list: string[], item: string, on: boolean) => [
    ...list.filter((x) => x !== item),
    ...(on ? [item] : []),
  ];
  return (
    <>
      <div class="row">
        {preview.adventures.length > 0 && (
          <Menu
            label="This is"
            value={`${preview.updates}`}
            options={[
              [`${NEW}`, "A new adventure"],
              ...preview.adventures.map(([key, title]) => [`${key}`, `An update of “${title}”`] as const),
            ]}
            onPick={(key) => onChoose({ updates: Number(key) })}
          />
        )}
        {preview.guessed && (
          <Menu
            label="Its encoding"
            value={encoding}
            options={ENCODINGS}
            onPick={(encoding) => onChoose({ encoding })}
          />
        )}
      </div>
      {preview.namesakes.map((name) => (
        <Choice
          key={name}
          label={`${name} is in the campaign already`}
          value={same.includes(name)}
          options={[
            [false, "Another character"],
            [true, "The same one"],
          ]}
          onPick={(on) => onChoose({ same: having(same, name, on) })}
        />
      ))}
      {preview.conflicts.length > 0 && <h3>Changed both in the text and at the table</h3>}
      {preview.conflicts.map(([id, what, table, text]) => (
        <div key={id} class="warning stack">
          <b>{capital(what)}</b>
          <p class="prose" dir="auto">
            <b>At the table:</b> {table}
            <br />
            <b>In the text:</b> {text}
          </p>
          <Choice
            label={what}
            hideLabel
            value={take.includes(id) ? "take" : keep.includes(id) ? "keep" : ""}
            options={SIDES}
            onPick={(side) =>
              onChoose({
                take: having(take, id, side === "take"),
                keep: having(keep, id, side === "keep"),
              })
            }
          />
        </div>
      ))}
    </>
  );
}

export function Preview({ files, onDone }: { files: Files; onDone(section?: number): void }) {
  const [link, card] = [useLink(), useRef<HTMLElement>(null)];
  const [[id, setId], [chosen, setChosen]] = [useState<string>(), useState<Omit<Choices, "upload">>({})];
  useEffect(() => {
    card.current?.scrollIntoView({ block: "nearest" });
    upload(link, files).then((sent) => (sent ? setId(sent) : onDone()));
  }, []);
  const asked = id ? { choices: { upload: id, ...chosen } } : null;
  const { value, fresh } = useAnswer("preview_adventure", asked, usePreparation());
  const preview = typeof value === "string" ? undefined : value;
  const prepare = async () => {
    const done = asked && (await link.do("prepare", asked));
    if (!done) return;
    link.say(done.result[0]);
    onDone(done.result[1]);
  };
  const isSame = preview && ![preview.added, preview.changed, preview.conflicts].some((each) => each.length);
  const shown = (when: string) => preview?.public.filter((each) => each.when === when) ?? [];
  return (
    <section ref={card} class="card stack roomy preview" aria-label="The adventure">
      <h2>{preview?.title ?? files[0]?.[0]}</h2>
      {typeof value === "string" && (
        <p class="warning prose" role="alert">
          {value}
        </p>
      )}
      {!value && <progress aria-label="Reading" />}
      {preview && (
        <>
          <Questions
            preview={preview}
            choices={chosen}
            onChoose={(changes) => setChosen({ ...chosen, ...changes })}
          />
          {isSame && <p>Nothing needs changing.</p>}
          {!preview.scenes && (
            <p>
              It has no scenes, so you will turn to its headings on the Scenes tab. A heading such as “Scene
              1: The ford” gets a card on the Table, and a quotation straight under it is shown as it starts.
            </p>
          )}
          {!preview.contests && (
            <p>
              It has no contests to start or rehearse. Tap a paragraph to add one, or write bullets such as “-
              Contest: d20” and “- Against: The river (17)”.
            </p>
          )}
          <Listed heading="In doubt" items={preview.doubts} open={preview.doubts.length < 3 * FEW} />
          <Public heading="Players read this at once" items={shown("now")} />
          <Public heading="Players read this as you start each scene" items={shown("scene")} />
          <p class="muted">Everything else is yours until you show it.</p>
          <Listed heading="It adds" items={preview.added} />
          <Listed heading="It changes" items={preview.changed} />
          <Listed heading="No longer in the text, but left in the campaign" items={preview.left} />
        </>
      )}
      <div class="row prompt sticky">
        {preview && (
          <Button class="primary" disabled={!fresh} onTap={prepare}>
            Prepare it
          </Button>
        )}
        <Button onTap={() => onDone()}>Cancel</Button>
      </div>
    </section>
  );
}
