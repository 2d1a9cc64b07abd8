/** The course. The device remembers where the learner is, and Python works out each screen from that. */

import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../context";
import { Button } from "../parts/controls";
import { useRemembered } from "../parts/memory";
import { isServed } from "../served";
import type { CourseView, LessonListing } from "../wire";
import { Contents } from "./contents";
import { Lesson } from "./lesson";
import { Practice } from "./practice";
import { Quiz } from "./quiz";
import { Sandbox } from "./sandbox";
import { Summary } from "./summary";

const PAGES = new Map(Object.entries({ practice: Practice, quiz: Quiz, sandbox: Sandbox, summary: Summary }));

export function Learn() {
  const { value: course } = useAnswer("learn.course", {});
  const [first] = course?.lessons ?? [];
  return (
    <div class="learn" onClickCapture={(event) => event.currentTarget.toggleAttribute("data-begun", true)}>
      {!course || !first ? (
        <p class="muted">Opening the lessons…</p>
      ) : course.alone ? (
        <OneLesson lesson={first} />
      ) : (
        <WholeCourse course={course} />
      )}
    </div>
  );
}

/** On a served page, opening a lesson is a step in the browser's history, so that Back leads to the contents. */
function useOpenPage() {
  const [open, remember] = useRemembered("open", "");
  useEffect(() => {
    if (!isServed()) return;
    if (open && !history.state?.learning) history.pushState({ learning: true }, "");
    const stop = new AbortController();
    addEventListener("popstate", ({ state }) => state?.learning || remember(""), stop);
    return () => stop.abort();
  }, [open]);
  return [open, remember] as const;
}

function WholeCourse({ course }: { course: CourseView }) {
  const [open, setOpen] = useOpenPage();
  const [finished, setFinished] = useRemembered<string[]>("finished", []);
  const leave = () => setOpen("");
  const Other = PAGES.get(open);
  if (Other) return <Other course={course} onLeave={leave} />;
  const place = course.lessons.findIndex(({ name }) => name === open);
  const [lesson, next] = [course.lessons[place], course.lessons[place + 1]];
  if (!lesson) return <Contents course={course} finished={finished} onOpen={setOpen} />;
  // The end of a part is a place to stop and practise, so it leads back to the contents.
  const following = next?.part === lesson.part ? next : undefined;
  const finish = () => {
    setFinished([...new Set([...finished, lesson.name])]);
    setOpen(following?.name ?? "");
  };
  const onward = following ? `Next lesson: ${following.title}` : "Finish";
  return <Lesson key={open} lesson={lesson} onward={onward} onFinish={finish} onLeave={leave} />;
}

function OneLesson({ lesson }: { lesson: LessonListing }) {
  const [finished, setFinished] = useState(false);
  if (!finished) return <Lesson lesson={lesson} onward="Finish" onFinish={() => setFinished(true)} />;
  return (
    <section class="card row spread">
      <h2>Finished: {lesson.title}</h2>
      <Button onTap={() => setFinished(false)}>Play it again</Button>
    </section>
  );
}
