import { useState } from "preact/hooks";
import { OfferButton, Prompt, Toss, useMove, withVerb } from "../contest/moves";
import { useIsNarrator, useView } from "../context";
import { Button, Choice, Input, Menu } from "../parts/controls";
import { Field } from "../parts/field";
import { useDraft, useGivenBack } from "../parts/memory";
import { Likeness } from "../parts/pictures";
import { plural } from "../parts/words";
import { AbilityPicker } from "../sheet/picker";
import type { Side } from "../view";
import type { CoinsBoard, OfferView, UseView } from "../wire";
import { type Board, type BoardProps, named, sideOf } from "./board";
import { Coin } from "./coin";

type Props = BoardProps<CoinsBoard>;

function Steps({ contest: { board } }: Props) {
  const [first, second] = board.attacker === null ? ["Active", "Resisting"] : ["Attacker’s", "Victim’s"];
  const now =
    board.phase === "toss"
      ? 0
      : board.phase !== "use"
        ? 3
        : board.turn === (board.attacker ?? board.active)
          ? 1
          : 2;
  return (
    <ol class="steps" aria-label="Steps of the exchange">
      {["Declare and toss", `${first} ability`, `${second} ability`, "Compare"].map((step, index) => (
        <li key={step} class={index < now ? "done" : ""} aria-current={index === now ? "step" : undefined}>
          {step}
        </li>
      ))}
    </ol>
  );
}

function Coins({ contest: { board }, side }: Props & { side: Side }) {
  const [left, toss] = [Math.max(0, board.coins[side]), board.tosses[side]];
  // In a coup de grâce the victim has no coins, and borrows one to toss.
  const lying = Math.max(left, board.attacker !== null && toss !== null ? 1 : 0);
  return (
    <span class="coins" role="img" aria-label={plural(left, "coin")}>
      {Array.from({ length: board.opening[side] }, (_, index) => (
        <Coin
          key={index}
          face={index >= lying ? "lost" : index || toss === null ? undefined : toss ? "heads" : "tails"}
        />
      ))}
    </span>
  );
}

function Camp({ contest, side }: Props & { side: Side }) {
  const { board } = contest;
  const [lead, ...allies] = sideOf(contest, side);
  const [toss, coup] = [board.tosses[side], board.attacker !== null];
  const [acting, answering] = coup ? ["Attacker", "Victim"] : ["Active", "Resisting"];
  const role = side === (board.attacker ?? board.active) ? acting : answering;
  return (
    <div class={`camp side-${side}`}>
      <span class="eyebrow ink">{role}</span>
      <span class="row nowrap">
        <Likeness name={lead?.name} />
        <span class="name">{lead?.name}</span>
      </span>
      <span class="muted opening">
        {[lead?.ability, board.opening[side] > 1 && "fully appropriate"].filter(Boolean).join(", ") ||
          "No ability named"}
      </span>
      <Coins contest={contest} side={side} />
      {toss !== null && <span class="tossed">{toss ? "Heads +1" : "Tails"}</span>}
      {board.uses
        .filter((use) => use.side === side)
        .map((use) => (
          <span key={use.by}>
            {use.by !== lead?.name && `${use.by}’s `}
            {use.ability} {use.points === null ? "(to toss)" : `+${use.points}`}
          </span>
        ))}
      {allies.length > 0 && !coup && (
        <span class="muted small">With {allies.map((each) => each.name).join(", ")}</span>
      )}
      {board.said[side] && <q>{board.said[side]}</q>}
    </div>
  );
}

function Offered({ use }: { use: UseView }) {
  return (
    <>
      <b>
        {use.by} offers {use.ability}.
      </b>{" "}
      {use.text && <q>{use.text}</q>}{" "}
      {use.payer && use.payer !== use.by && <span class="muted">If it costs a point, {use.payer} pays.</span>}
    </>
  );
}

function Table({ contest }: Props) {
  const { points, draws, phase, offered, last_uses } = contest.board;
  const moving = withVerb(contest.offers, "rule", "withdraw", "pay").length > 0;
  return (
    <>
      {!contest.over && <Steps contest={contest} />}
      <div class="camps">
        <Camp contest={contest} side={0} />
        <div class="score">
          <span class="side-0">{points[0]}</span> : <span class="side-1">{points[1]}</span>
          <span class="eyebrow">Victory Points</span>
          {draws === 1 && phase !== "over" && <span class="tag">One draw so far</span>}
        </div>
        <Camp contest={contest} side={1} />
      </div>
      {phase === "toss" && last_uses.length > 0 && (
        <p class="muted">
          In the last exchange {last_uses.map((use) => `${use.by} used ${use.ability}`).join(", and ")}.
        </p>
      )}
      {offered && !moving && !contest.over && (
        <p class="news">
          <Offered use={offered} />
        </p>
      )}
    </>
  );
}

/** What each side does. Once someone is writing, the field stays for them, whatever happens around it. */
function Say({ contest }: Props) {
  const [move, narrator, { exchange, said, phase }] = [useMove(), useIsNarrator(), contest.board];
  const [writingIn, setWritingIn] = useDraft("writing", 0);
  const offers = withVerb(contest.offers, "say").filter((each) => !each.blocked);
  if (!offers.length) return null;
  if (writingIn !== exchange && (narrator || phase !== "toss"))
    return (
      <Button class="quiet afterthought" onTap={() => setWritingIn(exchange)}>
        Write down what {narrator ? "each side does" : "you do"}
      </Button>
    );
  return (
    <div class="stack" onFocusIn={() => setWritingIn(exchange)}>
      {offers.map((offer) => (
        <Field
          key={offer.id}
          id={`${offer.id} ${exchange}`}
          label={narrator ? `What ${offer.by} does` : "What you do (optional)"}
          value={said[named(contest, offer.by).side]}
          onSave={(text) => move(offer, { text })}
        />
      ))}
    </div>
  );
}

function Choose({ contest }: Props) {
  const [move, { seat, sheets }] = [useMove(), useView()];
  const [offers, holds] = [withVerb(contest.offers, "offer"), withVerb(contest.offers, "hold")];
  const [pass] = withVerb(contest.offers, "pass");
  const [chosen, setChosen] = useState("");
  const [text, setText] = useDraft("how it helps", "");
  useGivenBack("how it helps", text);
  const leadsTurn = pass && !pass.optional;
  const users = [...new Set([...(leadsTurn ? [pass] : []), ...holds, ...offers].map((each) => each.by))];
  const user = users.includes(chosen) ? chosen : users[0];
  // A hidden character's sheet may have a newer name than the table knows them by.
  const sheet = sheets.find((each) =>
    seat.name ? each.name === user : each.key === named(contest, user ?? "")?.key,
  );
  const own = offers.filter((each) => each.by === user);
  const offerOf = (label: string) => own.find((each) => each.choice === label);
  // An ability that has only just been added is not yet among these offers, so it goes by its words.
  const offer = async (choice: string, ruling?: string) =>
    (await move(offerOf(choice) ?? { verb: "offer", by: user, choice }, { text, ruling })) && setText("");
  const who = seat.name ? "You" : user;
  return (
    <Prompt>
      <div class="row spread">
        <b class="grow">
          {!user
            ? "An ally may still help."
            : leadsTurn && user === pass.by
              ? `${who} may use one ability. Tap it, or pass.`
              : `${who} may give one ability.`}
        </b>
        {holds.map((hold) => hold.by === user && <OfferButton key={hold.id} offer={hold} />)}
        {pass && <OfferButton offer={pass} shortcut="p" />}
      </div>
      {users.length > 1 && (
        <Choice
          label="Whose ability"
          hideLabel
          value={user}
          options={users.map((each) => [each, each])}
          onPick={setChosen}
        />
      )}
      {sheet ? (
        <AbilityPicker
          sheet={sheet}
          category={contest.category}
          onPick={(ability) => offer(ability.label)}
          onAdded={(label) => offer(label)}
          price={({ label }) => <span class="tag">{offerOf(label)?.note}</span>}
        />
      ) : (
        // A bare obstacle has no sheet, only a number of abilities, and each is relevant.
        // One that it cannot pay for goes on to the rulings, which say why not.
        <div class="row">
          {own.map((each) => (
            <OfferButton
              key={each.id}
              offer={each}
              onTap={() => offer(each.choice, each.optional ? undefined : "relevant")}
            />
          ))}
        </div>
      )}
      {user && (
        <Input
          label="How it helps"
          hideLabel
          placeholder="How it helps (optional, before you tap it)"
          value={text}
          onType={setText}
        />
      )}
    </Prompt>
  );
}

/** Offers under the keys 1, 2 and 3, the first of them the usual one. */
function Numbered({ offers }: { offers: OfferView[] }) {
  return offers.map((offer, index) => (
    <OfferButton key={offer.id} offer={offer} class={index ? "" : "primary"} shortcut={`${index + 1}`} />
  ));
}

function Rule({ contest, use }: Props & { use: UseView }) {
  const rulings = withVerb(contest.offers, "rule");
  const [withdraw] = withVerb(contest.offers, "withdraw");
  return (
    <Prompt ask={<Offered use={use} />}>
      <div class="row">
        <Numbered offers={rulings} />
        {withVerb(contest.offers, "pay").map((offer) => (
          <OfferButton key={offer.by} offer={offer} named />
        ))}
        {withdraw &&
          (rulings.length ? (
            <OfferButton offer={{ ...withdraw, label: "Back" }} class="quiet" />
          ) : (
            <OfferButton offer={withdraw} />
          ))}
      </div>
      {[...new Set(rulings.map((each) => each.blocked))].map(
        (why) =>
          why && (
            <p key={why} class="muted small">
              {why}
            </p>
          ),
      )}
    </Prompt>
  );
}

function Join({ contest }: Props) {
  const [move, narrator, offers] = [useMove(), useIsNarrator(), withVerb(contest.offers, "join")];
  if (!offers.length) return null;
  if (!narrator)
    return (
      <div class="row">
        {offers.map((offer) => (
          <OfferButton key={offer.choice} offer={offer} />
        ))}
      </div>
    );
  return (
    <Menu
      label="Bring in an ally"
      prompt="Bring in an ally…"
      options={offers.map((offer, index) => [`${index}`, `${offer.by} helps ${offer.choice}`])}
      onPick={(index) => move(offers[Number(index)] as OfferView)}
    />
  );
}

function Moves({ contest }: Props) {
  const { offered, phase, exchange, turn } = contest.board;
  const has = (...verbs: string[]) => withVerb(contest.offers, ...verbs).length > 0;
  const endings = withVerb(contest.offers, "end", "continue", "spare", "coup");
  return (
    <>
      <Say contest={contest} />
      {has("toss") && (
        <Prompt ask={phase === "use" && <b>The ability buys one more toss.</b>}>
          <Toss key={contest.board.tosses.join()} offers={contest.offers} />
        </Prompt>
      )}
      {has("offer", "pass", "hold") && <Choose key={`${exchange} ${turn}`} contest={contest} />}
      {offered && has("rule", "withdraw", "pay") && <Rule contest={contest} use={offered} />}
      {endings.length > 0 && (
        <Prompt
          ask={
            <b>
              {phase === "coup"
                ? "Finish them? It takes one more exchange."
                : "A stalemate. Does the contest end?"}
            </b>
          }
        >
          <div class="row">
            <Numbered offers={endings} />
          </div>
        </Prompt>
      )}
      <Join contest={contest} />
    </>
  );
}

export const coins: Board<CoinsBoard> = {
  name: "Coin contest",
  blurb: "Toss, use an ability, lose coins",
  caption: ({ category, board }) =>
    `${category} · ${board.attacker === null ? `Exchange ${board.exchange}` : "Coup de grâce"}`,
  topic: ({ board }) =>
    board.attacker !== null || board.phase === "coup"
      ? "coup"
      : board.phase === "over" || board.phase === "stalemate"
        ? "endings"
        : undefined,
  Table,
  Moves,
};
