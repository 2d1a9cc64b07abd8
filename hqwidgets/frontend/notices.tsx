/** What stays in view until it is seen, on any tab and any widget: notices, and taps that were given back. */
import { type Tap, wordsIn } from "./device";
import type { Channel } from "./link";
import { Button } from "./parts/controls";
import type { View } from "./wire";

function nameOf(tap: Tap) {
  const { verb = tap.do, choice = "" } = tap.args as { verb?: string; choice?: string };
  return `${verb.replaceAll("_", " ")} ${choice ?? ""}`.trim();
}

export function Notices({ channel }: { channel: Channel }) {
  const { notices = [], refused } = (channel.view ?? {}) as Partial<View> & { refused?: string };
  const waiting = refused
    ? channel.queued
        .map(({ message }) => wordsIn({ do: message.do ?? "", args: message.args }))
        .filter(Boolean)
    : [];
  if (!notices.length && !channel.givenBack.length && !waiting.length) return null;
  return (
    <div class="notices stack" role="status">
      {notices.map((notice) => (
        <div key={notice} class="row nowrap">
          <p class="grow">{notice}</p>
          <Button label={`OK: ${notice}`} onTap={() => channel.do("dismiss", { notice })}>
            OK
          </Button>
        </div>
      ))}
      {channel.givenBack.map((tap) => (
        <div key={tap.id} class="row nowrap">
          <div class="grow">
            <p>
              <b>{tap.do ? `An earlier tap was not saved (${nameOf(tap)}).` : "This was not saved."}</b>{" "}
              {tap.reason}
            </p>
            <p class="prose">{wordsIn(tap)}</p>
          </div>
          <Button onTap={() => channel.dismiss(tap)}>Dismiss</Button>
        </div>
      ))}
      {waiting.length > 0 && <b>This is kept on this device, and is sent once you have your seat:</b>}
      {waiting.map((words, index) => (
        <p key={index} class="prose">
          {words}
        </p>
      ))}
    </div>
  );
}
