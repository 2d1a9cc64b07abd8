/** A draft's abilities, each opened by a tap to be corrected in place. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Choice, Input, Menu, Tick } from "../parts/controls";
import { Rated } from "../parts/marks";
import { CATEGORY_CHOICES, capital } from "../parts/words";
import type { Category } from "../view";
import type { CheckedDraft } from "../wire";
import { arranged, type DraftProps, type Row, withChanged, without } from "./draft";

interface Props extends DraftProps {
  checked?: CheckedDraft;
  opened?: number;
  onOpen(id?: number): void;
  /** A new character's rows start at the rules' ratings, and show those in their `beside`. */
  creating?: boolean;
  guessed?: Set<number | null>;
  beside?(row: Row): ComponentChildren;
  below?(row: Row): ComponentChildren;
}

export function Rows(props: Props) {
  const { draft, checked, opened, onOpen, creating, guessed, beside, below } = props;
  const item = (row: Row) => {
    const problem = checked?.problems[row.id];
    const rating = checked?.ratings[row.id];
    const breakout = row.under != null && /^[+−-]/.test(row.rating ?? "") && row.rating !== "+0";
    return (
      <li key={row.id} class={row.under == null ? "" : "under"}>
        <div class="row nowrap tight">
          <button
            type="button"
            class="line"
            aria-expanded={row.id === opened}
            onClick={() => onOpen(row.id === opened ? undefined : row.id)}
          >
            <span class="grow">
              {row.is_keyword ? <b>{row.name}</b> : row.name || <i class="muted">No name</i>}{" "}
              {guessed?.has(row.id) && <b class="tag hurt">a guess</b>}{" "}
              {row.category && <span class="tag">{capital(row.category)}</span>}{" "}
              {row.flaw && (row.under != null || row.follower) && <span class="tag hurt">Flaw</span>}
              {row.note && <small class="block muted">{row.note}</small>}
            </span>
            {!creating && breakout && <small class="muted">{row.rating}</small>}
            {!creating &&
              (rating ? <Rated rating={rating} /> : !breakout && <span class="rated">{row.rating}</span>)}
          </button>
          {beside?.(row)}
        </div>
        {problem && (
          <p class="flag faulty" role="alert">
            {problem}
          </p>
        )}
        {below?.(row)}
        {row.id === opened && <Editor {...props} row={row} />}
      </li>
    );
  };
  // One flat list, so that a row which changes its heading keeps its place in the page, and so the focus.
  return (
    <ul class="draft-rows">
      {arranged(draft.rows).flatMap(([heading, rows]) => [
        <li key={heading} class="eyebrow">
          {heading}
        </li>,
        ...rows.map(item),
      ])}
    </ul>
  );
}

function Editor({ draft, row, checked, creating, onChange, onOpen }: Props & { row: Row }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const set = (changes: Partial<Row>) => onChange(withChanged(draft, row.id, changes));
  const close = (enter: boolean) => enter && onOpen();
  const totals = creating ? {} : checked?.ratings;
  const keywords = draft.rows.filter((each) => each.is_keyword && each.id !== row.id);
  const heads = draft.rows.some((each) => each.under === row.id);
  const putUnder = (id: string) =>
    id
      ? set({ under: Number(id), is_keyword: false, rating: row.rating || (creating ? "" : "+0") })
      : set({ under: null, rating: totals?.[row.id]?.written ?? "" });
  return (
    <div ref={box} class="editor stack">
      <div class="row nowrap">
        <Input
          class="grow"
          label="Ability"
          value={row.name}
          onType={(name) => set({ name })}
          onDone={close}
        />
        <Input
          class="short"
          label="Rating"
          placeholder={creating ? "Usual" : "None"}
          value={row.rating ?? ""}
          onType={(rating) => set({ rating, spent: 0 })}
          onDone={close}
        />
      </div>
      <Choice<Category | null>
        label="Category"
        hideLabel
        value={row.category ?? null}
        options={CATEGORY_CHOICES}
        onPick={(category) => set({ category: category === row.category ? null : category })}
      />
      <div class="row apart">
        {row.under == null && !heads && (
          <Tick on={Boolean(row.is_keyword)} onTap={(is_keyword) => set({ is_keyword })}>
            Keyword
          </Tick>
        )}
        <Tick on={Boolean(row.flaw)} onTap={(flaw) => set({ flaw })}>
          Flaw
        </Tick>
      </div>
      <div class="row end">
        {keywords.length > 0 && !heads && (
          <div class="grow">
            <Menu
              label="Under keyword"
              value={String(row.under ?? "")}
              options={[["", "None"], ...keywords.map(({ id, name }) => [String(id), name] as const)]}
              onPick={putUnder}
            />
          </div>
        )}
        <Input
          class="grow"
          label="Follower"
          placeholder="None"
          value={row.follower ?? ""}
          onType={(follower) => set({ follower })}
          onDone={close}
        />
      </div>
      {!creating && (
        <Input label="Section" value={row.section ?? ""} onType={(section) => set({ section })} />
      )}
      {row.note !== undefined && <Input label="Note" value={row.note} onType={(note) => set({ note })} />}
      <div class="row spread">
        <Button onTap={() => onOpen()}>Done</Button>
        <Button
          class="quiet danger"
          onTap={() => {
            onChange(without(draft, row.id, totals));
            onOpen();
          }}
        >
          Remove
        </Button>
      </div>
    </div>
  );
}
