/** Words and pictures of an adventure, and showing them to the players. */

import type { ComponentChildren } from "preact";
import { useLink, useView } from "../context";
import { Button, Menu } from "../parts/controls";
import { Picture } from "../parts/pictures";
import { Prose } from "../parts/prose";
import { listed } from "../parts/words";
import type { NextView, WordsView } from "../wire";

export function Words({ words }: { words: WordsView }) {
  return (
    <>
      {words.pictures?.map((picture) => (
        <Picture key={picture} of={{ picture, title: "A picture in the text" }} />
      ))}
      <Prose html={words.html} />
    </>
  );
}

export function Aside({ words: { aside = "", pictures_aside: pictures } }: { words: WordsView }) {
  return aside || pictures ? (
    <div class="withheld">
      <span class="eyebrow">Only you see this</span>
      <Words words={{ id: "", html: aside, pictures }} />
    </div>
  ) : null;
}

export const canShow = (words: WordsView) => Boolean(words.html || words.pictures);

export function Shown({ words: { shown } }: { words: WordsView }) {
  return shown ? <span class="tag">✓ Shown to {listed(shown)}</span> : null;
}

export function Show({ scene, words }: { scene: number; words: WordsView }) {
  const [link, { heroes }] = [useLink(), useView()];
  const show = (to?: number) => link.do("read_aloud", { scene, id: words.id, to });
  return (
    <>
      <Button class={words.shown ? "" : "primary"} onTap={() => show()}>
        {words.shown ? "Show again" : "Show"}
      </Button>
      {heroes.length > 0 && (
        <Menu
          label="Show to one player"
          prompt="To one…"
          options={heroes.map(({ key, name }) => [`${key}`, name])}
          onPick={(key) => show(Number(key))}
        />
      )}
      <Shown words={words} />
    </>
  );
}

/** The very words that a tap on Show will send, for a passage that was not written to be read aloud. */
export function ForPlayers(props: { scene: number; words: WordsView; children?: ComponentChildren }) {
  const { scene, words, children } = props;
  return (
    <div class="stack">
      {words.told && (
        <div class="boxed">
          <span class="eyebrow">Players would read</span>
          <Prose html={words.told} />
        </div>
      )}
      <div class="row tools">
        <Show scene={scene} words={words} />
        {children}
      </div>
    </div>
  );
}

/** A scene that a tap starts, with the words that the table then reads. */
export function NextScene({ scene, onStart }: { scene: NextView; onStart(): unknown }) {
  return (
    <Button class="card summary next-scene" onTap={onStart}>
      <span class="name">{scene.title}</span>
      <Prose class="muted" html={scene.html} />
    </Button>
  );
}
