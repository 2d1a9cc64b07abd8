/** Progress made on the site, which has no server to tell the organiser. */
import { useState } from "preact/hooks";
import { useAnswer, useLink } from "../context";
import { Button, Input, More } from "../parts/controls";
import { plural } from "../parts/words";

export function OwnCode({ device, moment }: { device: string; moment: unknown }) {
  const [link, { value: code }] = [useLink(), useAnswer("learn.code", { device }, moment)];
  if (!code) return null;
  const copy = () => navigator.clipboard.writeText(code).then(() => link.say("It is copied."));
  return (
    <section class="card stack" aria-label="Your code">
      <h3 class="eyebrow">Your code, to send to your organiser</h3>
      <div class="row">
        <code class="grow own-code">{code}</code>
        {navigator.clipboard && <Button onTap={copy}>Copy it</Button>}
      </div>
      <p class="muted small">
        It tells your name, which lessons you finished and which questions you missed.
      </p>
    </section>
  );
}

export function TakeCodes() {
  const [link, [codes, setCodes]] = [useLink(), useState("")];
  const take = async () => {
    const learners = await link.ask("learn.read_codes", { codes });
    if (!learners || !(await link.do("take_in_learners", { learners }))) return;
    setCodes("");
    link.say(`${plural(learners.length, "code")} taken in.`);
  };
  return (
    <More summary="Take in learners’ codes">
      <Input
        label="Codes from the site, with any words around them"
        rows={3}
        value={codes}
        onType={setCodes}
      />
      <Button disabled={!codes.trim()} onTap={take}>
        Take them in
      </Button>
    </More>
  );
}
