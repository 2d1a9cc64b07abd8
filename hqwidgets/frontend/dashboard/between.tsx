/** All that is tidied up between one session and the next. */

import { useLink, useOpposition, useView } from "../context";
import { Button, Input, More, Tick } from "../parts/controls";
import { allSaved, Field } from "../parts/field";
import { Points, terms } from "../parts/marks";
import { useDraft } from "../parts/memory";
import { Portrait } from "../parts/pictures";
import { capital, listed, typedNumber } from "../parts/words";
import { Experience } from "../sheet/growth";
import { Recap } from "../story/chronicle";
import type { ConditionView, HeroView } from "../wire";

export function BetweenSessions({ onDone }: { onDone(): void }) {
  const [link, { session, rules, heroes, narrator }] = [useLink(), useView()];
  const [points, setPoints] = useDraft<string | null>(`points for session ${session}`, null);
  const award = points ?? `${rules.settings.session_points}`;
  const [kept, setKept] = useDraft<string[]>(`kept after session ${session}`, []);
  const lapsing = heroes.flatMap((hero) =>
    hero.conditions
      .filter((each) => each.next_session !== null)
      .map((each) => ({ ...each, hero, id: `${hero.key} ${each.name}` })),
  );
  const keep = lapsing
    .filter(({ id }) => kept.includes(id))
    .map(({ hero, name }) => [hero.key, name] as [number, string]);
  const end = async () =>
    (await allSaved()) &&
    (await link.do("end_session", { session, points: typedNumber(award), keep })) &&
    onDone();
  const { carry_over, improvement, shared_pool } = rules.settings;
  const takeUp = async (bout: number) => (await link.do("put_on_table", { bout })) && onDone();
  return (
    <>
      {narrator?.unsettled?.map(({ key, title, consequences }) => (
        <div key={key} class="warning row">
          <p class="grow wide">
            <b>“{title}” is not settled.</b>{" "}
            {consequences.length
              ? `${consequences.join(" ")} ${rules.boxes ? "Any boxes and downgrades in that lapse with the session, and the rest waits" : "That waits"} for you.`
              : "It is still in play, and will be set aside."}
          </p>
          <Button label={`Take up ${title}`} onTap={() => takeUp(key)}>
            Take it up
          </Button>
        </div>
      ))}
      {lapsing.length > 0 && (
        <fieldset class="card stack">
          <legend class="eyebrow">As the session ends</legend>
          {lapsing.map(({ id, hero, name, effect, next_session }) => (
            <div key={id} class="row spread nowrap">
              <span class="grow">
                {hero.name}’s <b>{name}</b> ({effect}){" "}
                {kept.includes(id) ? "stays" : next_session ? `wanes to ${next_session}` : "lapses"}.
              </span>
              <Tick
                on={kept.includes(id)}
                onTap={(on) => setKept(on ? [...kept, id] : kept.filter((each) => each !== id))}
              >
                Keep
                <span class="sr">
                  {" "}
                  {hero.name}’s {name}
                </span>
              </Tick>
            </div>
          ))}
        </fieldset>
      )}
      <SharedConditions />
      <TimePasses />
      <ul class="between">
        {heroes.map((hero) => (
          <Hero key={hero.key} hero={hero} />
        ))}
      </ul>
      {improvement === "milestones" && (
        <div class="row">
          <Button onTap={() => link.do("give_advance", {})}>A milestone: give each hero an advance</Button>
        </div>
      )}
      <More summary="The recap, to send to the players">
        <Recap />
      </More>
      <div class="prompt stack closing">
        <div class="row end">
          <Field
            class="medium"
            numeric
            label="Base resistance"
            value={rules.settings.resistance}
            onSave={(text) => link.do("set_rules", { changes: { resistance: text.trim() || null } })}
          />
          <Input
            class="medium"
            numeric
            label={`${rules.point_name}s ${carry_over ? "to add" : "a hero"}`}
            value={award}
            onType={setPoints}
          />
          <Button class="primary big" onTap={end}>
            End session {session}
          </Button>
        </div>
        <p class="muted small">
          {carry_over
            ? "Each hero then gains points"
            : `${shared_pool ? "The pool is" : "Points are"} then set afresh`}
          {rules.boxes && ", and every box and downgrade clears"}.
        </p>
      </div>
    </>
  );
}

function Hero({ hero }: { hero: HeroView }) {
  const [link, { rules }] = [useLink(), useView()];
  const { carry_over, shared_pool } = rules.settings;
  const award = (points: number) => link.do("award", { who: hero.key, points });
  return (
    <li class="card stack">
      <div class="row nowrap">
        <Portrait of={hero} />
        <span class="grow">
          <span class="name block">{hero.name}</span>
          {carry_over && <Points points={hero.points} shared={shared_pool} />}
        </span>
        {carry_over && (
          <>
            <Button
              repeats
              label={`Take a ${rules.point_name} from ${hero.name}`}
              disabled={!hero.points}
              onTap={() => award(-1)}
            >
              −
            </Button>
            <Button repeats label={`Give ${hero.name} a ${rules.point_name}`} onTap={() => award(1)}>
              +
            </Button>
          </>
        )}
        {Boolean(hero.career?.due) && <span class="tag benefit">Advance due</span>}
      </div>
      {hero.career && (
        <div class="row nowrap">
          <Experience hero={hero} />
        </div>
      )}
      {hero.out_of_play && !hero.conditions.some((each) => each.disables) && (
        <div class="row spread">
          <span class="tag hurt">Out of play</span>
          <Button
            label={`Bring back ${hero.name}`}
            onTap={() => link.do("mend", { who: hero.key, what: "out of play" })}
          >
            Bring back
          </Button>
        </div>
      )}
      {hero.conditions.map((condition, index) => (
        <Easing key={index} condition={condition} hero={hero}>
          {[capital(condition.effect), terms(condition)].filter(Boolean).join(", ")}
        </Easing>
      ))}
    </li>
  );
}

function TimePasses() {
  const [link, { heroes, rules }, communities] = [
    useLink(),
    useView(),
    useOpposition().filter((each) => each.standing === "community"),
  ];
  const any = (lapses: string) =>
    heroes.some((hero) => hero.conditions.some((each) => each.lapses === lapses));
  return (
    <div class="row">
      {(any("rest") || heroes.some(({ resolve }) => resolve && resolve[0] < resolve[1])) && (
        <Button onTap={() => link.do("rest", {})}>They rest: clear what rest mends</Button>
      )}
      {(any("defeat") || (rules.features.depletion.length > 0 && communities.length > 0)) && (
        <Button onTap={() => link.do("end_story", {})}>
          The story ends: expire benefits{communities.length > 0 && ", restore resources"}
        </Button>
      )}
    </div>
  );
}

/** A benefit that the whole party won wears off for all of them at once. */
function SharedConditions() {
  const { heroes } = useView();
  const lasting = heroes.flatMap((hero) => hero.conditions.filter((each) => !each.lasts && !each.once));
  const conditions = new Map(lasting.map((each) => [each.name, each]));
  const shared = [...conditions.values()].flatMap((condition) => {
    const names = heroes
      .filter((hero) => hero.conditions.some(({ name }) => name === condition.name))
      .map((hero) => hero.name);
    return names.length > 1 ? { condition, names } : [];
  });
  if (!shared.length) return null;
  return (
    <div class="card stack">
      {shared.map(({ condition, names }) => (
        <Easing key={condition.name} condition={condition}>
          {listed(names)}
        </Easing>
      ))}
    </div>
  );
}

/** Without a `hero`, it is for all who have the condition. */
function Easing({
  condition,
  hero,
  children,
}: {
  condition: ConditionView;
  hero?: HeroView;
  children: string;
}) {
  const link = useLink();
  return (
    <div class={`row ${hero ? "nowrap easing" : ""}`}>
      <span class="grow">
        <b class={`ink ${condition.benefit ? "win" : "lose"}`}>{condition.name}</b>
        <small class="muted block">{children}</small>
      </span>
      <span class="row nowrap">
        {(
          [
            ["Reduce", false],
            ["Clear", true],
          ] as const
        )
          .slice(Number(condition.disables))
          .map(([verb, clear]) => (
            <Button
              key={verb}
              label={hero ? `${verb} ${hero.name}’s ${condition.name}` : `${verb} for all: ${condition.name}`}
              onTap={() => link.do("ease", { condition: condition.name, who: hero?.key, clear })}
            >
              {verb}
              {!hero && " for all"}
            </Button>
          ))}
      </span>
    </div>
  );
}
