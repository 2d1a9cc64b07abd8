/** Who has understood what, for the Narrator or a club's organiser. */
import { useState } from "preact/hooks";
import { useAnswer, useLink, useView } from "../context";
import { Button, Dialog } from "../parts/controls";
import { isSite } from "../served";
import type { MarkView } from "../wire";
import { TakeCodes } from "./codes";

function Mark({ mark }: { mark: MarkView | null }) {
  if (!mark) return <td class="muted">Not begun</td>;
  const { right, answered, finished } = mark;
  return (
    <td class={right < answered ? "slipped" : finished ? "sure" : ""}>
      {finished ? "✓" : "Begun"}
      {answered > 0 && ` · ${right} right`}
      {right < answered && `, ${answered - right} missed`}
      {finished && <span class="sr"> (finished)</span>}
    </td>
  );
}

/** Unless it is shown `always`, it appears once someone has begun. */
export function Club({ always }: { always?: boolean }) {
  const [link, { progress_revision: revision, seat }, [clearing, setClearing]] = [
    useLink(),
    useView(),
    useState<{ name: string; key?: number }>(),
  ];
  const { value: club } = useAnswer("learn.club", always || revision !== undefined ? {} : null, revision);
  const begun = club?.pupils.some(({ marks }) => marks.some(Boolean));
  if (!club || !(begun || always)) return isSite() && seat.role === "narrator" ? <TakeCodes /> : null;
  const clear = () =>
    link.do("clear_progress", { learner: clearing?.key }).then(() => setClearing(undefined));
  return (
    <section class="card stack club" aria-label="Who has understood what">
      <h2>Who has understood what</h2>
      <div role="status">
        {club.go_over.length > 0 ? (
          <b>To go over</b>
        ) : (
          <p>{begun ? "Nobody has missed a question so far." : "Nobody has begun yet."}</p>
        )}
        {club.go_over.map((each) => (
          <p key={each}>{each}</p>
        ))}
      </div>
      {club.pupils.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways on a phone
        <div class="sideways" tabIndex={0}>
          <table>
            <caption class="muted small">Only the first try at a question counts.</caption>
            <thead>
              <tr>
                <td />
                {club.lessons.map((title, place) => (
                  <th key={place} scope="col">
                    {title}
                  </th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {club.pupils.map(({ name, key, marks }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  {marks.map((mark, place) => (
                    <Mark key={place} mark={mark} />
                  ))}
                  <td>
                    {key !== null && (
                      <Button
                        class="quiet"
                        label={`Remove ${name}’s progress`}
                        onTap={() => setClearing({ name, key })}
                      >
                        ✕
                      </Button>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <TakeCodes />
      {always && club.pupils.length > 0 && (
        <Button class="quiet danger" onTap={() => setClearing({ name: "everyone" })}>
          Start a new class
        </Button>
      )}
      {clearing && (
        <Dialog title={`Clear ${clearing.name}’s progress?`} onClose={() => setClearing(undefined)}>
          <Button class="primary" onTap={clear}>
            Clear it
          </Button>
        </Dialog>
      )}
    </section>
  );
}
