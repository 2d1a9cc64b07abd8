/** The page's end of the line to Python: commands and questions go up, views and replies come down. */

export type Args = Record<string, unknown>;

export interface Link {
  /** Gives the result once the change is saved, or null if it was refused, which has then been shown. */
  do<T = unknown>(name: string, args?: Args): Promise<{ result: T } | null>;
  ask<T>(name: string, args?: Args): Promise<T | undefined>;
}

export interface Reply {
  id?: string;
  result?: unknown;
  error?: string;
}

interface Pending {
  body: string;
  message: Args;
  reply: Promise<Reply>;
  settle(reply: Reply): void;
}

// A phone on plain HTTP has no crypto.randomUUID.
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

export class Line implements Link {
  view: unknown = null;
  error = "";
  /** Why the line is down, or "" while it is up. */
  trouble = "";
  onChange = () => {};
  private pending = new Map<string, Pending>();
  /** The question whose refusal is showing, which a later answer to it takes away. */
  private refused: unknown;
  private opened: Args | undefined;

  constructor(private send: (message: Args) => void) {}

  get waiting() {
    return this.pending.size > 0;
  }

  update(changes: Partial<Pick<Line, "view" | "error" | "trouble">>) {
    Object.assign(this, changes);
    this.onChange();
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

  async do<T>(name: string, args: Args = {}) {
    if (this.error) this.update({ error: "" });
    const reply = await this.call({ do: name, args });
    return reply.error ? null : { result: reply.result as T };
  }

  async ask<T>(name: string, args: Args = {}) {
    if (name === "open_sheets") this.opened = { ask: name, args };
    return (await this.call({ ask: name, args })).result as T | undefined;
  }

  private async call(content: Args) {
    const body = JSON.stringify(content);
    // The same command again, before the first is answered, is a double tap.
    const twin = "do" in content && [...this.pending.values()].find((each) => each.body === body);
    if (twin) return twin.reply;
    const message = { id: newId(), ...content };
    let settle = (_: Reply) => {};
    const reply = new Promise<Reply>((resolve) => {
      settle = resolve;
    });
    this.pending.set(message.id, { body, message, reply, settle });
    this.send(message);
    const answer = await reply;
    if (answer.error) this.refused = content.ask;
    if (answer.error || (this.error && content.ask && content.ask === this.refused))
      this.update({ error: answer.error ?? "" });
    return answer;
  }
}
