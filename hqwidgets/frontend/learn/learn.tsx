/** The course. The device remembers where the learner is, and Python works out each screen from that. */

import { useEffect, useState } from "preact/hooks";
import { useAnswer, useLink } from "../context";
import { recall, store } from "../device";
import { newId } from "../link";
import { Button } from "../parts/controls";
import { useRemembered } from "../parts/memory";
import { isServed, isSite } from "../served";
import type { CourseView, LearnArgs, LessonListing } from "../wire";
import { Club } from "./club";
import { CoachAgain } from "./coach";
import { OwnCode } from "./codes";
import { Contents } from "./contents";
import { Lesson } from "./lesson";
import { Practice } from "./practice";
import { Quiz } from "./quiz";
import { Sandbox } from "./sandbox";
import { Summary } from "./summary";

const PAGES = new Map(Object.entries({ practice: Practice, quiz: Quiz, sandbox: Sandbox, summary: Summary }));

/** What tells this device's learner from the others who share a club's link. */
const device = recall<string>("hqwidgets device") ?? newId();

type Report = (progress: LearnArgs) => void;

export function Learn({ onPlay }: { onPlay?(): void }) {
  const [link, [reports, setReports]] = [useLink(), useState(0)];
  const { value: course } = useAnswer("learn.course", { device }, reports);
  useEffect(() => void store("hqwidgets device", device), []);
  const askAgain = () => setReports((count) => count + 1);
  const report: Report = (progress) => link.note("learn", { ...progress, device }).then(askAgain);
  const rename = (name: string) => link.do("name_learner", { name, device }).finally(askAgain);
  const [first] = course?.lessons ?? [];
  return (
    <div class="learn" onClickCapture={(event) => event.currentTarget.toggleAttribute("data-begun", true)}>
      {!course || !first ? (
        <p class="muted">Opening the lessons…</p>
      ) : course.alone ? (
        <OneLesson lesson={first} onReport={report} />
      ) : (
        <WholeCourse course={course} onReport={report} onName={rename} onPlay={onPlay} />
      )}
    </div>
  );
}

/** On a served page, each page and each screen is a step in the browser's history, so that Back goes back one. */
function useOpenPage() {
  const [open, remember] = useRemembered("open", "");
  useEffect(() => {
    if (!isServed()) return;
    if ((history.state?.open ?? "") !== open) history.pushState({ open }, "");
    const stop = new AbortController();
    addEventListener("popstate", ({ state }) => remember(state?.open ?? ""), stop);
    return () => stop.abort();
  }, [open]);
  return [open, remember] as const;
}

interface Props {
  course: CourseView;
  onReport: Report;
  onName(name: string): Promise<unknown>;
  onPlay?(): void;
}

function WholeCourse({ course, onReport, ...rest }: Props) {
  const [open, setOpen] = useOpenPage();
  // A notebook's own record lasts only as long as its kernel.
  const [onDevice, setOnDevice] = useRemembered<string[]>("finished", []);
  const finished = course.lessons.flatMap((each) =>
    each.finished || (!course.sharing && onDevice.includes(each.name)) ? each.name : [],
  );
  const leave = () => setOpen("");
  const Other = PAGES.get(open.slice(1));
  if (Other && open.startsWith("/")) return <Other course={course} onLeave={leave} />;
  const place = course.lessons.findIndex(({ name }) => name === open);
  const [lesson, next] = [course.lessons[place], course.lessons[place + 1]];
  if (!lesson)
    return (
      <div class="stack roomy">
        <Club />
        <Contents course={course} finished={finished} onOpen={setOpen} {...rest}>
          {isSite() && course.sharing && finished.length > 0 && <OwnCode device={device} moment={course} />}
        </Contents>
        <CoachAgain />
      </div>
    );
  // The end of the path, or of a later part, is a place to stop, so it leads back to the contents.
  const following = (lesson.on_path ? next?.on_path : next?.part === lesson.part) ? next : undefined;
  const finish = () => {
    if (!course.sharing) setOnDevice([...new Set([...onDevice, lesson.name])]);
    setOpen(following?.name ?? "");
  };
  const onward = following ? `Next lesson: ${following.title}` : "Finish";
  return <Lesson key={open} {...{ lesson, onward, onReport }} onFinish={finish} onLeave={leave} />;
}

function OneLesson({ lesson, onReport }: { lesson: LessonListing; onReport: Report }) {
  const [finished, setFinished] = useState(false);
  if (!finished)
    return <Lesson lesson={lesson} onward="Finish" onReport={onReport} onFinish={() => setFinished(true)} />;
  return (
    <section class="card row spread">
      <h2>Finished: {lesson.title}</h2>
      <Button onTap={() => setFinished(false)}>Play it again</Button>
    </section>
  );
}
