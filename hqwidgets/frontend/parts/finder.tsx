import { useState } from "preact/hooks";
import type { Member } from "../view";
import { Button, Input } from "./controls";
import { folded } from "./words";

const OFFERED = 8;

/** A button that opens into a search of many names. It belongs at the end of a row of chips. */
export function Finder(props: {
  label: string;
  text: string;
  among: Member[];
  onPick(key: number): unknown;
}) {
  const [typed, setTyped] = useState<string | null>(null);
  if (!props.among.length) return null;
  const found = props.among.filter((each) => folded(each.name).includes(folded(typed ?? "")));
  const pick = (key: number) => {
    setTyped(null);
    return props.onPick(key);
  };
  return (
    <>
      <Button
        label={`${props.text} ${props.label}`}
        expanded={typed !== null}
        onTap={() => setTyped(typed === null ? "" : null)}
      >
        {props.text}
      </Button>
      {typed !== null && (
        <div class="finder row">
          {props.among.length > OFFERED && (
            <Input
              focused
              label={props.label}
              hideLabel
              placeholder="Type a name"
              value={typed}
              onType={setTyped}
              onDone={(enter) => enter && found[0] && pick(found[0].key)}
            />
          )}
          {found.slice(0, OFFERED).map(({ key, name }) => (
            <Button key={key} onTap={() => pick(key)}>
              {name}
            </Button>
          ))}
          {found.length > OFFERED && <span class="muted small">and {found.length - OFFERED} more</span>}
          {!found.length && <span class="muted small">No name has that in it.</span>}
        </div>
      )}
    </>
  );
}
