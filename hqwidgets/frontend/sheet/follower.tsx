import { useLink } from "../context";
import { Button, Input } from "../parts/controls";
import { Field } from "../parts/field";
import { useDraft } from "../parts/memory";
import { nameAndRating } from "../parts/words";

export function NewFollower({ who }: { who: number }) {
  const link = useLink();
  const [[name, setName], [typed, setTyped]] = [
    useDraft("follower", ""),
    useDraft("follower’s abilities", ""),
  ];
  const add = async () => {
    const written = typed.split(/[,;]/).filter((each) => each.trim());
    const abilities = written.map(nameAndRating).map((each): [string, string] => [each.name, each.rating]);
    if (!(await link.do("add_follower", { who, name, abilities }))) return;
    setName("");
    setTyped("");
  };
  return (
    <div class="row end">
      <Input class="grow" label="Follower’s name" placeholder="Bran" value={name} onType={setName} />
      <Input
        class="grow wide"
        label="Their abilities"
        placeholder="Spear 15, Ride 13"
        value={typed}
        onType={setTyped}
        onDone={(enter) => enter && add()}
      />
      <Button disabled={!name.trim()} onTap={add}>
        Add the follower
      </Button>
    </div>
  );
}

export function RenameFollower({ who, follower }: { who: number; follower: string }) {
  const link = useLink();
  return (
    <Field
      label={`${follower}’s name`}
      value={follower}
      onSave={(name) => link.do("rename_follower", { who, follower, name })}
    />
  );
}
