/** The help and the hindrances on one contestant's total. Python says which the rules allow. */
import { useState } from "preact/hooks";
import { useAnswer, useLink, useOpenSheet, useOpposition, useView } from "../context";
import { Button, Menu, Tick } from "../parts/controls";
import { signed } from "../parts/words";
import type { Adjust, At, Entry } from "./entry";

export function Augments({ at, entry, adjust }: { at: At; entry: Entry; adjust: Adjust }) {
  const [link, { heroes, rules }] = [useLink(), useView()];
  const helpers = heroes.filter((each) => !each.out_of_play && each.key !== entry.key);
  const communities = useOpposition().filter(
    (each) => each.standing === "community" && each.key !== entry.key,
  );
  const owners = [...(entry.resistance ? [] : [entry]), ...helpers, ...communities];
  const [picked, setOwner] = useState<number>();
  const owner = (owners.find((each) => each.key === picked) ?? owners[0])?.key;
  const { augments } = entry;
  const moment = [entry, useOpenSheet(owner)?.revision, rules.settings];
  const { value: offers = [], fresh } = useAnswer(
    "augments",
    owner ? { ...at, who: entry.key, owner } : null,
    moment,
  );
  const [helping, hindering] = [
    offers.filter((x) => fresh && x.helps),
    offers.filter((x) => fresh && x.hinders),
  ];
  return (
    <>
      {augments.map((augment) => (
        <div key={`${augment.owner} ${augment.ability}`} class="row spread">
          <span class="grow">
            {augment.words} {augment.hinders && <span class="tag hurt">hinders</span>}
          </span>
          {augment.may_be === "rolled" && "bout" in at && (
            <Button
              label={`Roll for ${augment.words}`}
              onTap={() =>
                link.do("roll_augment", {
                  ...at,
                  who: entry.key,
                  owner: augment.owner,
                  ability: augment.ability,
                })
              }
            >
              Roll for it
            </Button>
          )}
          {augment.may_be === "the ability" && (
            <Tick
              on={augment.instead}
              onTap={(instead) =>
                adjust({ augments: augments.map((each) => (each === augment ? { ...each, instead } : each)) })
              }
            >
              As the ability
            </Tick>
          )}
          {(rules.settings.augment === "flat" || augment.strong) && !augment.rolled_in && (
            <Tick
              on={augment.strong}
              onTap={(strong) =>
                adjust({ augments: augments.map((each) => (each === augment ? { ...each, strong } : each)) })
              }
            >
              {rules.settings.augment !== "flat" ? "Doubled" : augment.hinders ? "−10" : "+10"}
            </Tick>
          )}
          <Button
            class="quiet"
            label={`Drop ${augment.words}`}
            onTap={() => adjust({ augments: augments.filter((each) => each !== augment) })}
          >
            ✕
          </Button>
        </div>
      ))}
      <div class="row end">
        <Menu
          label="Augment from"
          value={`${owner}`}
          options={owners.map(({ key, name }) => [`${key}`, name])}
          onPick={(key) => setOwner(Number(key))}
        />
        <Menu
          label="Add an augment"
          prompt={fresh && !helping.length ? "No more can augment it" : "Add an augment…"}
          options={helping.map((each) => [`${each.ability}`, `${each.label} ${signed(each.amount)}`])}
          onPick={(key) => owner && adjust({ augments: [...augments, { owner, ability: Number(key) }] })}
        />
        {rules.features.hindrances && owner === entry.key && (
          <Menu
            label="Add a hindrance"
            prompt="Add a hindrance…"
            options={hindering
              .sort((a, b) => a.amount - b.amount)
              .map((each) => [`${each.ability}`, each.label])}
            onPick={(key) =>
              adjust({ augments: [...augments, { owner, ability: Number(key), hinders: true }] })
            }
          />
        )}
      </div>
    </>
  );
}
