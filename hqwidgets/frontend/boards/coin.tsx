/** A coin. Its sides differ in metal and in picture, so that either tells them apart from across a room. */

const PICTURES = {
  // A crowned head, facing right.
  heads:
    "M11 12 10 5l5 3 4-5 3 5 5-2-1 6zm0 1.5h15l.5 3 3 5-2.7 1 .2 4.5q-1 2-5 1l1 5q-7 3-13-1 4-5 3-8-3-4-2-10.5",
  // The cross and four pellets of an old penny.
  tails:
    "M14 3h10l-3.5 14.5L35 14v10l-14.5-3.5L24 35H14l3.5-14.5L3 24V14l14.5 3.5zM7 9.5a2.5 2.5 0 1 0 0-.1m19 .1a2.5 2.5 0 1 0 0-.1M7 28.5a2.5 2.5 0 1 0 0-.1m19 .1a2.5 2.5 0 1 0 0-.1",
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
