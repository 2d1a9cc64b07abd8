/** What the Table offers while there is no story to tell yet. */

import { useView } from "../context";
import { Button } from "../parts/controls";
import { isSite } from "../served";

export type Place = "import" | "invite" | "between" | "Settings" | "Scenes" | "Handouts" | "Learn";

export function Welcome({ onGo }: { onGo(place: Place): void }) {
  const { heroes, rules } = useView();
  const steps: [Place, string, string][] = [
    [
      "import",
      `Bring in ${heroes.length ? "more characters" : "your heroes"}`,
      "Paste their sheets as they stand",
    ],
    ["Settings", "Choose the rules", `This table plays ${rules.boxes ? "with coins and boxes" : "the d20"}`],
    ["Scenes", "Prepare a scene", "Open your notes as they are, or write one here"],
    ["Handouts", "Prepare a handout", "A map, a letter or a picture"],
    isSite()
      ? ["invite", "Open the shared screen", "A second window, for the table to watch"]
      : ["invite", "Seat the players", "A code for each phone, and for a screen"],
    ["Learn", "Take a lesson", "The rules, a minute or two at a time"],
  ];
  return (
    <section class="card stack" aria-label="First steps">
      <h2>The story has yet to begin</h2>
      <ol class="first-steps">
        {steps.map(([place, title, blurb], index) => (
          <li key={place}>
            <Button class="line" onTap={() => onGo(place)}>
              <span class="portrait" aria-hidden="true" data-initial={index + 1} />
              <span>
                <b class="block">{title}</b> <small class="muted">{blurb}</small>
              </span>
            </Button>
          </li>
        ))}
      </ol>
    </section>
  );
}
