/** The Narrator's routes in server/hosting.py, which are about the server and not the game. */
import { useEffect, useRef, useState } from "preact/hooks";
import { seatKey } from "../served";

const UNREACHABLE = "hqwidgets did not answer. Is its window still open?";
const AGAIN_MS = 1_500;

type Fields = Record<string, string>;

export const route = (path: string, more: Fields = {}) =>
  `${path}?${new URLSearchParams({ key: seatKey(), ...more })}`;

/** With `fields` or a file it is a POST. */
async function request<T>(path: string, fields?: Fields | File): Promise<T | { error: string }> {
  // Under the page's own policy, a browser may leave out the origin that the server checks.
  const post = {
    method: "POST",
    body: fields instanceof File ? fields.slice() : new URLSearchParams(fields),
    referrerPolicy: "strict-origin",
  } as const;
  return fetch(route(path), fields && post)
    .then((response) => response.json())
    .catch(() => ({ error: UNREACHABLE }));
}

/** What a route says, asked again and again if it is `live` or did not answer, and a way to change it. */
export function useRoute<View extends object>(path: string, { live = false } = {}) {
  const [view, setView] = useState<View>();
  const [trouble, setTrouble] = useState(""); // with looking
  const [refusal, setRefusal] = useState(""); // of the last change
  const [asked, answered] = [useRef(0), useRef(0)];

  const look = async () => {
    const mine = ++asked.current;
    const answer = await request<View>(path);
    if (mine < answered.current) return; // a later answer has overtaken it
    answered.current = mine;
    setTrouble("error" in answer ? answer.error : "");
    if (!("error" in answer)) setView(answer);
  };
  /** Gives the answer, or nothing if it was refused. */
  const post = async <Answer extends object>(to: string, fields: Fields | File) => {
    const answer = await request<Answer>(to, fields);
    setRefusal("error" in answer ? answer.error : "");
    return "error" in answer ? undefined : answer;
  };
  const again = live || trouble === UNREACHABLE;
  useEffect(() => void look(), []);
  useEffect(() => {
    const timer = again ? setInterval(look, AGAIN_MS) : 0;
    return () => clearInterval(timer);
  }, [again]);
  return { view, error: refusal || (view ? "" : trouble), look, post, setRefusal };
}

/** Goes to the Narrator's seat by its new key. Back would lead to a link that no longer opens one. */
export const takeSeat = (key: string) => location.replace(`?${new URLSearchParams({ key })}`);

export const Refusal = ({ words }: { words: string }) =>
  words ? (
    <p class="warning" role="alert">
      {words}
    </p>
  ) : null;
