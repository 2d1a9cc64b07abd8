/** Handouts: the Narrator prepares and shows them, and players keep those that they were shown. */

import { useAnswer, useIsNarrator, useLink, useView } from "../context";
import type { Args } from "../link";
import { Button, Input, Menu } from "../parts/controls";
import { allSaved, Field } from "../parts/field";
import { FilePicker } from "../parts/files";
import { DraftScope, useChosen, useDraft } from "../parts/memory";
import { cleaned, Picture, usePaste } from "../parts/pictures";
import { Prose } from "../parts/prose";
import { listed } from "../parts/words";
import type { HandoutView } from "../wire";

/** The Narrator's page knows a handout by its key, and a player's by its title. */
export const useChosenHandout = () => useChosen<number | string>("chosen handout", 0);

export const useHandouts = () => useAnswer("handouts", {}, useView().handouts_revision).value;

export function whoHas({ everyone, given = [], showing }: HandoutView) {
  const who = everyone ? "everyone" : listed(given);
  return !who ? "Secret" : showing ? `Showing to ${who}` : `Kept by ${who}`;
}

export function Handout({ handout }: { handout: HandoutView }) {
  return (
    <div class="handout stack">
      <Picture of={handout} enlarges />
      <Prose html={handout.html} />
    </div>
  );
}

/** A title or a picture makes a new one. */
export function NewHandout({ onAdded }: { onAdded(...keys: number[]): void }) {
  const link = useLink();
  const [title, setTitle] = useDraft("new handout", "");
  const add = async (handout: Args<"add_handout">) => (await link.do("add_handout", handout))?.result ?? [];
  const added = (keys: number[]) => {
    if (!keys.length) return;
    setTitle("");
    onAdded(...keys);
  };
  const addTitled = async () => added([await add({ title })].flat());
  // A file's name may give the plot away, so it is never sent.
  const addPictures = async (...files: File[]) => {
    const keys = [];
    for (const file of files) {
      const picture = await cleaned(link, file, "handout");
      if (picture) keys.push(await add({ title: files.length === 1 ? title : "", picture }));
    }
    added(keys.flat());
  };
  usePaste((files) => addPictures(...files));
  return (
    <>
      <Input
        class="grow"
        label="A new handout’s title"
        hideLabel
        placeholder="A new handout’s title"
        value={title}
        onType={setTitle}
        onDone={(enter) => enter && addTitled()}
      />
      <Button disabled={!title.trim()} onTap={addTitled}>
        Add the handout
      </Button>
      <FilePicker accept="image/*" multiple onPick={addPictures}>
        Add pictures
      </FilePicker>
    </>
  );
}

export function Handouts() {
  const [narrator, handouts, [chosen, setChosen]] = [useIsNarrator(), useHandouts(), useChosenHandout()];
  if (!handouts) return null;
  const newestFirst = [...handouts].reverse();
  // Two of a player's may share a title. Earlier ones are numbered, as in `Campaign.handouts`.
  const idOf = (each: HandoutView) => {
    const later = newestFirst.filter(({ title }) => title === each.title).indexOf(each);
    return each.key ?? (later ? `${each.title} (${later + 1})` : each.title);
  };
  const open = newestFirst.find((each) => idOf(each) === chosen) ?? newestFirst[0];
  if (!narrator && !open) return <p class="card narrow muted">What the Narrator shows you is kept here.</p>;
  return (
    <div class="two-panes">
      <div class="stack">
        {narrator && (
          <div class="row adding">
            <NewHandout onAdded={(first) => setChosen(first)} />
          </div>
        )}
        <ol class="names" aria-label="Handouts">
          {newestFirst.map((each) => (
            <li key={idOf(each)}>
              <Button pressed={each === open} onTap={() => setChosen(idOf(each))}>
                {each.title}
                <small>{narrator ? whoHas(each) : !each.everyone && "For you alone"}</small>
              </Button>
            </li>
          ))}
        </ol>
      </div>
      {!open ? (
        <p class="card muted">
          Prepare a letter, a map or a picture in secret. When the moment comes, show it on the screen and the
          phones, or to one player alone.
        </p>
      ) : open.key ? (
        <DraftScope.Provider value={`handout ${open.key}`}>
          <Editor key={open.key} handout={open} at={open.key} />
        </DraftScope.Provider>
      ) : (
        <section class="card stack" aria-label={open.title}>
          <h2>{open.title}</h2>
          <Handout handout={open} />
        </section>
      )}
    </div>
  );
}

function Editor({ handout, at }: { handout: HandoutView; at: number }) {
  const [link, { heroes }] = [useLink(), useView()];
  const edit = (changes: Omit<Args<"edit_handout">, "handout">) =>
    link.do("edit_handout", { handout: at, ...changes });
  const show = async (to?: number) => (await allSaved()) && link.do("show_handout", { handout: at, to });
  const setPicture = async (file: File) => {
    const picture = await cleaned(link, file, "handout");
    return picture && edit({ picture });
  };
  const held = handout.everyone || Boolean(handout.given?.length);
  return (
    <section class="card stack roomy" aria-label={handout.title}>
      <Field
        class="title"
        label="Title, which players see too"
        value={handout.title}
        words
        onSave={(title, was) => edit({ title, was })}
      />
      <div class="row">
        <Button class={handout.showing && handout.everyone ? "" : "primary"} onTap={() => show()}>
          {handout.showing && handout.everyone ? "Show again" : "Show to everyone"}
        </Button>
        {!handout.everyone && heroes.length > 0 && (
          <Menu
            label="Show to one player"
            prompt="Show to one…"
            options={heroes.map(({ key, name }) => [`${key}`, name])}
            onPick={(key) => show(Number(key))}
          />
        )}
        {handout.showing && <Button onTap={() => link.do("put_away", { handout: at })}>Put away</Button>}
        {held && (
          <Button title="Make it secret again" onTap={() => link.do("take_back", { handout: at })}>
            Take back
          </Button>
        )}
        <span class="tag">{whoHas(handout)}</span>
      </div>
      <div class="halves">
        {handout.picture > 0 && <Handout handout={handout} />}
        <div class="stack">
          <Field
            label={held ? "Its words (players see each change)" : "Its words"}
            id="words"
            focused={!handout.text && !handout.picture}
            placeholder={"Markdown: # Heading, **bold**, *italic*, - a list"}
            rows={handout.picture ? 4 : 10}
            value={handout.text ?? ""}
            words
            onSave={(text, was) => edit({ text, was })}
          />
          <div class="row">
            <FilePicker accept="image/*" onPick={setPicture}>
              {handout.picture ? "Change the picture" : "Choose a picture"}
            </FilePicker>
            {handout.picture > 0 && (
              <Button class="quiet" onTap={() => edit({ picture: "" })}>
                Remove the picture
              </Button>
            )}
            <Button class="quiet danger" onTap={() => link.do("remove_handout", { handout: at })}>
              Remove the handout
            </Button>
          </div>
        </div>
        {!handout.picture && <Handout handout={handout} />}
      </div>
    </section>
  );
}
