/** The page's end of its connection to Python: commands and questions go up, views and replies come down. */
import { Outbox, type Tap, wordsIn } from "./device";
import { type Controls, LASTING, type Questions, REPEATING, type Commands as TableCommands } from "./wire";

export type Commands = TableCommands & { explore: { args: Partial<Controls>; result: null } };
export type Args<Name extends keyof Commands> = Commands[Name]["args"];
export type Answer<Name extends keyof Questions> = NonNullable<Questions[Name]["result"]>;

export interface Link {
  /** Gives the result once the change is saved, or null if it was refused, which has then been shown. */
  do<Name extends keyof Commands>(
    name: Name,
    args: Args<Name>,
  ): Promise<{ result: Commands[Name]["result"] } | null>;
  ask<Name extends keyof Questions>(
    name: Name,
    args: Questions[Name]["args"],
  ): Promise<Answer<Name> | undefined>;
  /** As `do`, for what nobody tapped to send. It is not shown if it is refused. */
  note<Name extends keyof Commands>(name: Name, args: Args<Name>): Promise<unknown>;
  /** Shows a passing word of what was done. */
  say(news: string): void;
  /** Keeps what is in hand on the device, to be given back with a `reason` if a reload loses it. */
  hold(id: string, text: string, reason: string): void;
  /** Lets go of what was held, or else gives it back. */
  release(id: string, lost?: boolean): void;
  /** Where this seat's drafts are kept on the device, or "" if they are not. */
  slot: string;
  /** Whether the page may have yet to draw what was last typed or tapped on it. */
  hasJustActed?: boolean;
}

export interface Reply {
  id?: string;
  result?: unknown;
  error?: string;
}

type Content = { do?: string; ask?: string; args: object };

interface Pending {
  message: Content & { id: string };
  reply: Promise<Reply>;
  settle(reply: Reply): void;
}

// A phone on plain HTTP has no crypto.randomUUID.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

const DOUBLE_TAP_MS = 600;
const CATCHING_UP_MS = 2_000;
const REDRAW_MS = 50;

const isInAField = (words: string) =>
  [...document.querySelectorAll<HTMLInputElement>(".hq :is(input, textarea)")].some(
    ({ value }) => value.trim() && words.split("\n\n")[0]?.trim() === value.split("\n\n")[0]?.trim(),
  );

export class Channel implements Link {
  view: unknown = null;
  error = "";
  news = "";
  /** Why the channel is down, or "" while it is up. */
  trouble = "";
  disabled = false;
  onChange = () => {};
  private pending = new Map<string, Pending>();
  /** The question whose refusal is showing, which a later answer to it takes away. */
  private refused: unknown;
  private opened: Content | undefined;

  private outbox: Outbox;
  /** Taps and typing that came to nothing out of sight. They stay, with their words, until dismissed. */
  givenBack: Tap[];
  private held = new Map<string, Tap>();
  private lastTap = 0;
  private lastSaved = 0;

  constructor(
    private send: (message: object) => void,
    readonly slot: string,
  ) {
    this.outbox = new Outbox(slot);
    this.givenBack = this.outbox.taps.filter((each) => each.reason);
  }

  /** Sends the taps that an earlier page left waiting. One that had got through is known by its id. */
  resume() {
    for (const tap of this.outbox.taps.filter((each) => !each.reason))
      this.post({ id: tap.id, do: tap.do, args: tap.args }).then(({ error }) => {
        if (error) this.giveBack({ ...tap, reason: error });
        else this.outbox.forget(tap.id);
      });
  }

  hold(id: string, text: string, reason: string) {
    const tap = { id, do: "", args: { text }, at: Date.now(), reason };
    this.release(id);
    this.held.set(id, tap);
    this.outbox.keep(tap);
  }

  release(id: string, lost = false) {
    const tap = this.held.get(id) ?? this.givenBack.find((each) => each.id === id);
    this.held.delete(id);
    if (!tap) return;
    const isSent = this.queued.some(({ message }) => Object.values(message.args).includes(wordsIn(tap)));
    if (lost && !isSent) this.giveBack(tap);
    else this.dismiss(tap);
  }

  private giveBack(tap: Tap) {
    for (const each of this.givenBack.filter((x) => wordsIn(x) && wordsIn(x) === wordsIn(tap)))
      this.dismiss(each);
    this.outbox.keep(tap);
    this.givenBack = [...this.givenBack, tap];
    queueMicrotask(() => this.onChange()); // since it may be called while the page is being drawn
  }

  dismiss(tap: Tap) {
    this.outbox.forget(tap.id);
    if (!this.givenBack.includes(tap)) return;
    this.givenBack = this.givenBack.filter((each) => each !== tap);
    queueMicrotask(() => this.onChange());
  }

  get waiting() {
    return this.pending.size > 0;
  }

  get hasJustActed() {
    return this.queued.length > 0 || Date.now() - this.lastSaved < CATCHING_UP_MS;
  }

  /** The commands that have yet to be saved. */
  get queued() {
    return [...this.pending.values()].filter((each) => each.message.do);
  }

  update(changes: Partial<Pick<Channel, "view" | "error" | "news" | "trouble" | "disabled">>) {
    Object.assign(this, changes);
    this.onChange();
  }

  say(news: string) {
    this.update({ news });
  }

  receive(reply: Reply) {
    this.pending.get(reply.id ?? "")?.settle(reply);
    this.pending.delete(reply.id ?? "");
  }

  refuseAll(error: string) {
    for (const id of [...this.pending.keys()]) this.receive({ id, error });
  }

  /** After a reconnection. A command that had got through is known by its id, and is not done again. */
  resend() {
    if (this.opened) this.send({ id: newId(), ...this.opened });
    for (const { message } of this.pending.values()) this.send(message);
  }

  async do<Name extends keyof Commands>(name: Name, args: Args<Name>) {
    // The same command twice running, before the first is answered, is a double tap, unless typed afresh.
    const last = this.queued.at(-1);
    const isSame = last?.message.do === name && JSON.stringify(last.message.args) === JSON.stringify(args);
    const twice = isSame && !(wordsIn({ do: name, args }) && Date.now() - this.lastTap > DOUBLE_TAP_MS);
    const asked = twice && !REPEATING.includes(name) ? last.reply : this.call({ do: name, args });
    if (this.error || this.news || this.trouble) this.update({ error: "", news: "" });
    const reply = await asked;
    return reply.error ? null : { result: reply.result as Commands[Name]["result"] };
  }

  async note<Name extends keyof Commands>(name: Name, args: Args<Name>) {
    const tap = { id: newId(), do: name, args };
    this.outbox.keep({ ...tap, at: Date.now() });
    const reply = await this.post(tap);
    this.outbox.forget(tap.id);
    return reply;
  }

  async ask<Name extends keyof Questions>(name: Name, args: Questions[Name]["args"]) {
    if (LASTING.includes(name)) this.opened = { ask: name, args };
    return ((await this.call({ ask: name, args })).result ?? undefined) as Answer<Name> | undefined;
  }

  private post(message: Pending["message"]) {
    let settle = (_: Reply) => {};
    const reply = new Promise<Reply>((resolve) => {
      settle = resolve;
    });
    this.pending.set(message.id, { message, reply, settle });
    this.send(message);
    return reply;
  }

  private async call(content: Content) {
    const id = newId();
    if (content.do) this.lastTap = Math.max(Date.now(), this.lastTap + 1);
    const [tap, waited] = [{ id, do: content.do ?? "", args: content.args, at: this.lastTap }, this.trouble];
    if (tap.do) this.outbox.keep(tap);
    const answer = await this.post({ id, ...content });
    if (tap.do) this.outbox.forget(id);
    if (tap.do) this.lastSaved = Date.now();
    if (tap.do && answer.error) {
      const words = wordsIn(tap);
      const isInHand = () =>
        [...this.held.values()].some((each) => words.includes(wordsIn(each))) || isInAField(words);
      // Its sender may yet put the words back in their field.
      setTimeout(
        () => (words ? !isInHand() : waited) && this.giveBack({ ...tap, reason: answer.error }),
        REDRAW_MS,
      );
    }
    if (answer.error) this.refused = content.ask;
    if (answer.error || (this.error && content.ask && content.ask === this.refused))
      this.update({ error: answer.error ?? "" });
    return answer;
  }
}
