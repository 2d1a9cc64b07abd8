import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer, useTrait, useView } from "../context";
import { Button, Input, Menu, More, Tick } from "../parts/controls";
import { Download, saveFile } from "../parts/files";
import { useDraft } from "../parts/memory";
import { Prose } from "../parts/prose";
import { NoteBox } from "./journal";
import { Lines } from "./lines";

const LATEST_IN_FULL = 5;
const PAGE = 1_000;
const FOUND_PAGE = 100;
const TYPING_MS = 150;

/** The words of the search whose hit opened the chronicle. They last only until it is left. */
export const useSought = () => useDraft("sought in the chronicle", "");

/** The box for a note, and what has just happened, newest first. */
export function Latest() {
  const { chronicle = [] } = useView();
  return (
    <>
      <NoteBox />
      <Lines lines={[...chronicle].reverse()} unfolded={LATEST_IN_FULL} />
    </>
  );
}

/** "Previously…", for one session or else the latest that has a story. */
export function Recap({ session }: { session?: number }) {
  const { title, seat, chronicle, story_revision } = useView();
  const { value: recap } = useAnswer("recap", { session }, [chronicle, story_revision]);
  if (!recap) return null;
  if (!recap.markdown) return <p class="muted">There is no story to tell yet.</p>;
  return (
    <>
      <Prose class="recap" html={recap.html} />
      {seat.role !== "screen" && (
        <div class="row">
          <Button onTap={() => saveFile(`${title} recap.md`, recap.markdown)}>Download the recap</Button>
        </div>
      )}
    </>
  );
}

/** The last session's recap, or in the first session its own, for a table with nothing on it. */
export function StorySoFar({ otherwise }: { otherwise: ComponentChildren }) {
  const { session, chronicle } = useView();
  const { value: recap } = useAnswer("recap", { session: session - 1 || 1 }, chronicle);
  if (!recap?.markdown) return recap && session === 1 ? otherwise : null;
  return (
    <section class="card" aria-label="The recap">
      <Prose class="recap" html={recap.html} />
    </section>
  );
}

/** One session in the order that it happened, or whatever is found in all of them. */
export function Chronicle(props: { session?: number; onSession?(session: number): void }) {
  const { seat, chronicle, story_revision, session: now } = useView();
  const [[sought, setSought], [typed, setTyped]] = [useSought(), useDraft("find in the chronicle", "")];
  const [[dice, setDice], [pages, setPages], [own, setOwn]] = [useState(false), useState(1), useState(0)];
  const [find, picked] = [sought || typed, props.session ?? own];
  const setFind = (text: string) => {
    setSought("");
    setTyped(text);
  };
  useEffect(() => () => setSought(""), []);
  const session = Math.min(picked || now, now);
  const last = pages * (find.trim() ? FOUND_PAGE : PAGE);
  const asked = find.trim() ? { last, find } : { last, session };
  const { value: lines } = useAnswer("chronicle", asked, [chronicle, story_revision], find ? TYPING_MS : 0);
  const sessions = [...new Set(lines?.map((each) => each.session))];
  return (
    <section class="card narrow stack chronicle" aria-label="The chronicle">
      <div class="row">
        <Input
          class="grow"
          label="Find in the chronicle"
          hideLabel
          placeholder="Find in the chronicle"
          shortcut="f"
          value={find}
          onType={setFind}
        />
        {now > 1 && !find.trim() && (
          <Menu
            label="Session"
            hideLabel
            value={`${session}`}
            options={Array.from({ length: now }, (_, back) => [`${now - back}`, `Session ${now - back}`])}
            onPick={(number) =>
              props.onSession ? props.onSession(Number(number)) : setOwn(Number(number) % now)
            }
          />
        )}
        <Tick on={dice} onTap={setDice}>
          Show the dice
        </Tick>
      </div>
      {lines && lines.length >= last && <Button onTap={() => setPages(pages * 3)}>Show earlier</Button>}
      {sessions.map((number) => (
        <div key={number} class="stack">
          <h2>Session {number}</h2>
          <Lines
            lines={lines?.filter((each) => each.session === number && each.mark !== "session") ?? []}
            unfolded={dice || find.trim() ? last : 0}
          />
        </div>
      ))}
      {lines?.length === 0 && (
        <p class="muted">{find.trim() ? "No line has those words." : "Nothing has happened yet."}</p>
      )}
      {session === now && !find.trim() && <NoteBox />}
      <More summary={seat.role === "narrator" ? "The recap, to send to the players" : "The recap"}>
        <Recap session={picked ? session : undefined} />
      </More>
      <div class="row">
        {seat.role !== "screen" && <Download format="chronicle">Download the chronicle</Download>}
        {seat.role === "narrator" && (
          <Download format="chronicle" secrets>
            With secrets
          </Download>
        )}
      </div>
    </section>
  );
}

/** For a widget by itself: the latest lines, with the whole a tap away. */
export function LoneChronicle() {
  const [[whole, setWhole], { session }] = [useTrait<number | null>("session"), useView()];
  return (
    <>
      {whole ? (
        <Chronicle session={whole} onSession={setWhole} />
      ) : (
        <section class="card narrow stack">
          <h2>Chronicle</h2>
          <Latest />
        </section>
      )}
      <Button class="quiet" onTap={() => setWhole(whole ? null : session)}>
        {whole ? "Only the latest" : "The whole chronicle"}
      </Button>
    </>
  );
}
