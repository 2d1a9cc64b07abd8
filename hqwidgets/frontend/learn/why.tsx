import { useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Dialog } from "../parts/controls";
import { Prose } from "../parts/prose";
import type { RuleView } from "../wire";

/** Opens the rule behind a result, as this table's settings have it. */
export function Why({ topic, words = "Why?" }: { topic: string; words?: string }) {
  const link = useLink();
  const [rule, setRule] = useState<RuleView>();
  return (
    <>
      <Button class="ask-why" onTap={async () => setRule(await link.ask("rule", { topic }))}>
        {words}
      </Button>
      {rule && (
        <Dialog title={rule.title} onClose={() => setRule(undefined)}>
          <Prose html={rule.html} />
        </Dialog>
      )}
    </>
  );
}
