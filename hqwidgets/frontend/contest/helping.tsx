/** A player's say in a contest: how their hero helps, and afterwards what happened. */

import { useContext } from "preact/hooks";
import { useAnswer, useLink, useView } from "../context";
import { Button, Dialog, Input, Menu } from "../parts/controls";
import { useDraft, useGivenBack } from "../parts/memory";
import { signed } from "../parts/words";
import { BoutContext } from "./moves";

const FRIENDS_AS_BUTTONS = 2;

export function Helping() {
  const [{ seat }, { open_to_help: heroes = [], said = [] }] = [useView(), useContext(BoutContext)];
  const [friend, setFriend] = useDraft("helping", "");
  const friends = heroes.filter((name) => name !== seat.name);
  return (
    <>
      {said.map((each) => (
        <p key={each} class="said" dir="auto">
          {each}
        </p>
      ))}
      {heroes.length > 0 && (
        <div class="row">
          {heroes.length > friends.length && (
            <Button onTap={() => setFriend(seat.name ?? "")}>Add an augment</Button>
          )}
          {friends.length > FRIENDS_AS_BUTTONS ? (
            <Menu
              label="Help a friend"
              prompt="Help a friend…"
              options={friends.map((name) => [name, name])}
              onPick={setFriend}
            />
          ) : (
            friends.map((name) => (
              <Button key={name} onTap={() => setFriend(name)}>
                Help {name}
              </Button>
            ))
          )}
        </div>
      )}
      {friend && <Offering to={friend} onDone={() => setFriend("")} />}
    </>
  );
}

/** It stays open while play goes on, so that nobody loses their words to another's roll. */
function Offering({ to, onDone }: { to: string; onDone(): void }) {
  const [link, { seat, sheets }, bout] = [useLink(), useView(), useContext(BoutContext)];
  const [text, setText] = useDraft("how it helps", "");
  useGivenBack("how it helps", text);
  const moment = [bout.frame, bout.contest?.revision, sheets[0]?.revision];
  const { value: abilities } = useAnswer("help_for", { bout: bout.key, to }, moment);
  const offer = async (ability: string | number) => {
    if (!(await link.do("offer_augment", { bout: bout.key, who: seat.name ?? "", ability, to, text })))
      return;
    setText("");
    onDone();
  };
  return (
    <Dialog title={to === seat.name ? "Add an augment" : `Help ${to}`} onClose={onDone}>
      {(text || abilities?.length !== 0) && <Input label="How does it help?" value={text} onType={setText} />}
      {abilities?.length === 0 ? (
        <p>
          {bout.open_to_help?.includes(to)
            ? `The rules allow ${to} no more help from you.`
            : "The dice are down, so it is too late for this roll."}
        </p>
      ) : (
        <b>With which ability?</b>
      )}
      {abilities?.map(([key, label, amount]) => (
        <Button key={key} class="line" onTap={() => offer(key)}>
          <span class="grow">{label}</span> <b>{signed(amount)}</b>
        </Button>
      ))}
    </Dialog>
  );
}

/** A line for the recap, in place of the bare result. */
export function WhatHappened() {
  const [link, { seat }, { key }] = [useLink(), useView(), useContext(BoutContext)];
  const [text, setText] = useDraft("what happened", "");
  useGivenBack("what happened", text);
  if (seat.role === "screen") return null;
  const add = async () => {
    setText("");
    if (!(await link.do("note", { text, bout: key }))) setText((since) => `${text} ${since}`.trim());
  };
  return (
    <div class="row nowrap">
      <Input
        class="grow"
        hideLabel
        label="What happened?"
        placeholder="What happened? A line for the recap…"
        value={text}
        onType={setText}
        onDone={(enter) => enter && text.trim() && add()}
      />
      {text.trim() && <Button onTap={add}>Add the line</Button>}
    </div>
  );
}
