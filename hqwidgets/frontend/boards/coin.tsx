/** A coin. Its sides differ in metal and in picture, so that either tells them apart from across a room. */

const PICTURES = {
  // A crowned head, facing right.
  heads:
    "M11 12 10 5l5 3 4-5 3 5 5-2-1 6zm0 1.5h15l.5 3 3 5-2.7 1 .2 4.5q-1 2-5 1l1 5q-7 3-13-1 4-5 3-8-3-4-2-10.5",
  // A serpent's tail, curled.
  tails: "M9 30q-5-9 1-17 7-8 16-3l2-4 4 11-11 1 2-3.5q-6-3-9 2.5-3 7 4 9 6 1 8-5 3 9-5 12-8 2-12-3",
};

/** Without a `face` it has yet to be tossed. */
export function Coin({ face }: { face?: keyof typeof PICTURES | "lost" }) {
  return (
    <i class={`coin ${face ?? ""}`}>
      {face && face !== "lost" && (
        <svg viewBox="0 0 38 38" aria-hidden="true">
          <path d={PICTURES[face]} />
        </svg>
      )}
    </i>
  );
}
