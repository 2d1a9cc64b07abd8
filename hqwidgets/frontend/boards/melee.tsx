/** A scored contest of more than two, on one screen: who is left, and then a row for each pairing. */

import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { BoutContext, OfferButton, Roll, useMove, withVerb } from "../contest/moves";
import { useIsNarrator, useLink, useView } from "../context";
import { Button } from "../parts/controls";
import { Rated } from "../parts/marks";
import { useDraft } from "../parts/memory";
import { tone } from "../parts/words";
import { SIDES } from "../view";
import type { ContestView, PairingView, ScoredBoard } from "../wire";
import { type BoardProps, sideOf } from "./board";
import { Stances, Tags, Track } from "./pairing";
import { Attempt, Tactics } from "./tactics";
import { Die, inPairing, RolledOn, ThrowMoves } from "./throw";

type Props = BoardProps<ScoredBoard>;

export function Melee({ contest }: Props) {
  const { pairings, free, out, attempt } = contest.board;
  const left = SIDES.map((side) => sideOf(contest, side).filter((each) => !out.includes(each.name)).length);
  const scored = SIDES.map((side) => pairings.reduce((sum, each) => sum + each.points[side], 0));
  // A pairing that has ended stays until its winners have moved on and another has ended.
  const isShown = (each: PairingView, index: number) =>
    each.live ||
    (contest.over && each.points.some(Boolean)) ||
    index === contest.board.last_ended ||
    each.throw.names.some((name) => free.includes(name)) ||
    inPairing(contest, index).length > 0;
  return (
    <div class="melee stack">
      <p class="standing">
        <b>
          <span class="side-0 ink">{left[0]}</span> : <span class="side-1 ink">{left[1]}</span>
        </b>{" "}
        still in{" "}
        <span class="muted">
          · points {scored.join(" : ")}
          {out.length > 0 && ` · out: ${out.join(", ")}`}
        </span>
      </p>
      <Attempt contest={contest} attempt={attempt} />
      <div class="pairings scored">
        {pairings.map(
          (each, index) =>
            isShown(each, index) && <Row key={index} contest={contest} pairing={each} index={index} />,
        )}
        {!contest.over && free.map((name) => <Free key={name} contest={contest} name={name} />)}
      </div>
    </div>
  );
}

/** A row with its choices under it. They are a tap away for the Narrator, and always there for its player. */
function Unfolding(props: {
  names: string[];
  class: string;
  index?: number;
  line: ComponentChildren;
  waits?: ComponentChildren;
  children: ComponentChildren;
}) {
  const [{ seat }, narrator, [opened, open]] = [useView(), useIsNarrator(), useDraft("row", "")];
  const [id, isOwn] = [props.names.join(" and "), props.names.includes(seat.name ?? "")];
  return (
    <div class={`pairing ${props.class} ${isOwn ? "own" : ""}`} tabIndex={-1} data-pairing={props.index}>
      <div class="pairing-line">
        {props.line}
        {narrator && props.children && (
          <Button
            class="quiet"
            label={`Choices for ${id}`}
            title="Stances, assists and more"
            pressed={opened === id}
            onTap={() => open(opened === id ? "" : id)}
          >
            ⋯
          </Button>
        )}
      </div>
      {props.waits}
      {(narrator ? opened === id : isOwn) && props.children}
    </div>
  );
}

function Row({ contest, pairing, index }: Props & { pairing: PairingView; index: number }) {
  const [narrator, { throw: shown, last, live }] = [useIsNarrator(), pairing];
  const offers = contest.board.attempt?.rolling ? [] : inPairing(contest, index);
  const [spend, pass] = withVerb(offers, "spend", "pass");
  const lying = last && !shown.faces.some(Boolean) ? last : shown;
  const names = [...shown.names, ...pairing.waiting.flat()];
  const line = (
    <>
      {SIDES.map((side) => (
        <div key={side} class={`thrower side-${side}`}>
          <Die face={lying.names[side] === shown.names[side] ? lying.faces[side] : null} />
          <div>
            <div class="row tight spread nowrap">
              <Who name={shown.names[side]} />
              <Track points={pairing.points[side]} length={contest.board.track} />
            </div>
            <div class="muted using">
              {shown.abilities[side]} {shown.ratings[side] && <Rated rating={shown.ratings[side]} />}
              <RolledOn shown={shown} lying={lying} side={side} /> <Tags pairing={pairing} side={side} />
            </div>
          </div>
        </div>
      ))}
      <div class="last-roll" title={lying.why}>
        {pairing.loser === null ? (
          lying.outcome && <b class={`ink ${tone(lying.outcome.rank)}`}>{lying.outcome.label}</b>
        ) : (
          <b class={`ink ${tone(pairing.loser ? 1 : -1)}`}>
            {pairing.loser ? "Won" : "Lost"} {pairing.points.join(" : ")}
          </b>
        )}
        {narrator && spend?.optional && <Spend contest={contest} index={index} />}
      </div>
    </>
  );
  const waits = narrator && pass && !pass.optional && (
    <div class="row tight waits">
      <OfferButton offer={pass} class="primary" shortcut="p" />
      <Spend contest={contest} index={index} />
    </div>
  );
  return (
    <Unfolding index={index} names={names} class={live ? "" : "done"} line={line} waits={waits}>
      {(live || (!narrator && spend)) && (
        <>
          {lying.why && <p class="muted">{lying.why}</p>}
          <ThrowMoves offers={narrator ? withVerb(offers, "roll") : offers}>
            <Stances pairing={pairing} offers={offers} />
          </ThrowMoves>
          {narrator && <Tactics contest={contest} of={names} />}
        </>
      )}
    </Unfolding>
  );
}

/** A long name is cut short before its number, which is all that tells copies of a foe apart. */
function Who({ name }: { name: string }) {
  const number = name.match(/ \d+$/)?.[0] ?? "";
  return (
    <b class="numbered-name">
      <span class="who">{name.slice(0, name.length - number.length)}</span>
      {number}
    </b>
  );
}

function Spend({ contest, index }: { contest: ContestView; index: number }) {
  const [move, [offer]] = [useMove(), withVerb(inPairing(contest, index), "spend")];
  if (!offer) return null;
  const words = `${offer.by}: ${offer.label}: ${offer.note}`;
  return (
    <Button
      label={words}
      title={offer.blocked ?? words}
      disabled={Boolean(offer.blocked)}
      shortcut="h"
      onTap={() => move(offer)}
    >
      ◆ Spend
    </Button>
  );
}

function Free({ contest, name }: Props & { name: string }) {
  const [narrator, next] = [useIsNarrator(), contest.round?.takes_on ?? {}];
  const opponent = next[name] ?? Object.keys(next).find((each) => next[each] === name);
  const engagements = withVerb(contest.offers, "engage").filter((each) => each.by === name);
  const line = (
    <p>
      <b>{name}</b> {opponent ? `takes on ${opponent} when the dice are rolled.` : "has no opponent."}
    </p>
  );
  return (
    <Unfolding names={[name]} class="free" line={line}>
      {engagements.length > 0 && (
        <div class="prompt row">
          {engagements.map((offer) => (
            <OfferButton key={offer.id} offer={offer} />
          ))}
        </div>
      )}
      {narrator && <Tactics contest={contest} of={[name]} />}
    </Unfolding>
  );
}

/** The Narrator's one tap, or one run of typing, for every pairing. */
export function Round({ contest }: Props) {
  const [link, narrator, { key }] = [useLink(), useIsNarrator(), useContext(BoutContext)];
  const { round, revision, over, board } = contest;
  if (!narrator || over || board.attempt?.rolling) return <Tactics contest={contest} />;
  if (!round?.dice.length) return null;
  const offer = {
    id: "",
    verb: "roll",
    by: "",
    choice: "",
    pairing: 0,
    label: "Roll the round",
    dice: round.dice,
  };
  return (
    <div class="prompt round">
      <Roll
        key={round.dice.join()}
        offers={[offer]}
        onRoll={(faces) => link.do("move_all", { bout: key, verb: "roll", revision, faces })}
      />
    </div>
  );
}
