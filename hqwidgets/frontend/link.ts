/** The page's end of its connection to Python: commands and questions go up, views and replies come down. */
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
  /** Shows a passing word of what was done. */
  say(news: string): void;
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
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

export class Channel implements Link {
  view: unknown = null;
  error = "";
  news = "";
  /** Why the channel is down, or "" while it is up. */
  trouble = "";
  onChange = () => {};
  private pending = new Map<string, Pending>();
  /** The question whose refusal is showing, which a later answer to it takes away. */
  private refused: unknown;
  private opened: Content | undefined;

  constructor(private send: (message: object) => void) {}

  get waiting() {
    return this.pending.size > 0;
  }

  /** The commands that have yet to be saved. */
  get queued() {
    return [...this.pending.values()].filter((each) => each.message.do);
  }

  update(changes: Partial<Pick<Channel, "view" | "error" | "news" | "trouble">>) {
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
    // The same command twice running, before the first is answered, is a double tap.
    const last = this.queued.at(-1);
    const twice = last?.message.do === name && JSON.stringify(last.message.args) === JSON.stringify(args);
    const asked = twice && !REPEATING.includes(name) ? last.reply : this.call({ do: name, args });
    if (this.error || this.news || this.trouble) this.update({ error: "", news: "" });
    const reply = await asked;
    return reply.error ? null : { result: reply.result as Commands[Name]["result"] };
  }

  async ask<Name extends keyof Questions>(name: Name, args: Questions[Name]["args"]) {
    if (LASTING.includes(name)) this.opened = { ask: name, args };
    return ((await this.call({ ask: name, args })).result ?? undefined) as Answer<Name> | undefined;
  }

  private async call(content: Content) {
    const message = { id: newId(), ...content };
    let settle = (_: Reply) => {};
    const reply = new Promise<Reply>((resolve) => {
      settle = resolve;
    });
    this.pending.set(message.id, { message, reply, settle });
    this.send(message);
    const answer = await reply;
    if (answer.error) this.refused = content.ask;
    if (answer.error || (this.error && content.ask && content.ask === this.refused))
      this.update({ error: answer.error ?? "" });
    return answer;
  }
}
