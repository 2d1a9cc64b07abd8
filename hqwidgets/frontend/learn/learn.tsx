/** The course. The device remembers where the learner is, and Python works out each screen from that. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer, useLink } from "../context";
import { recall, store } from "../device";
import { newId } from "../link";
import { Button, Menu } from "../parts/controls";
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

/** Those who share this device under a club's link, by their ids, with the present one first. */
function useLearners() {
  const [first] = useState(() => recall<string>("hqwidgets device") ?? newId());
  const [learners, remember] = useRemembered<[id: string, name: string][]>("learners", [[first, ""]]);
  useEffect(() => void store("hqwidgets device", first), []);
  const change = (to: string, nameOfLast: string) => {
    const [[last] = [first], ...rest] = learners;
    const others = rest.filter(([id]) => id !== to);
    remember([[to || newId(), ""], [last, nameOfLast], ...others]);
  };
  return { device: learners[0]?.[0] ?? first, others: learners.slice(1), change };
}

type Report = (progress: LearnArgs) => Promise<unknown>;

export function Learn({ onPlay }: { onPlay?(): void }) {
  const [link, [reports, setReports]] = [useLink(), useState(0)];
  const { device, others, change } = useLearners();
  const { value: course } = useAnswer("learn.course", { device }, reports);
  const askAgain = () => setReports((count) => count + 1);
  const report: Report = (progress) => link.note("learn", { ...progress, device }).finally(askAgain);
  const rename = (name: string) => link.do("name_learner", { name, device }).finally(askAgain);
  const [first] = course?.lessons ?? [];
  return (
    <div class="learn" onClickCapture={(event) => event.currentTarget.toggleAttribute("data-begun", true)}>
      {!course || !first ? (
        <p class="muted">Opening the lessons…</p>
      ) : course.alone ? (
        <OneLesson lesson={first} learner={device} onReport={report} />
      ) : (
        <WholeCourse course={course} learner={device} onReport={report} onName={rename} onPlay={onPlay}>
          {course.sharing === "club" && (
            <Menu
              label="Change learner"
              prompt="Someone else is learning…"
              options={[
                ...others.map(([id, name]) => [id, name || "Unnamed"] as const),
                ["new", "Someone new"],
              ]}
              onPick={(id) => change(id === "new" ? "" : id, course.name)}
            />
          )}
        </WholeCourse>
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
  learner: string;
  children: ComponentChildren;
  onReport: Report;
  onName(name: string): Promise<unknown>;
  onPlay?(): void;
}

function WholeCourse({ course, learner, children, onReport, ...rest }: Props) {
  const [open, setOpen] = useOpenPage();
  // A notebook's own record lasts only as long as its kernel.
  const [onDevice, setOnDevice] = useRemembered<string[]>("finished", []);
  const finished = course.lessons.flatMap((each) =>
    each.finished || (!course.sharing && onDevice.includes(each.name)) ? each.name : [],
  );
  const leave = () => setOpen("");
  const Other = PAGES.get(open.slice(1));
  if (Other && open.startsWith("/")) return <Other course={course} learner={learner} onLeave={leave} />;
  const place = course.lessons.findIndex(({ name }) => name === open);
  const [lesson, next] = [course.lessons[place], course.lessons[place + 1]];
  if (!lesson)
    return (
      <div class="stack roomy">
        <Club />
        <Contents course={course} finished={finished} onOpen={setOpen} {...rest}>
          {isSite() && course.sharing && finished.length > 0 && <OwnCode device={learner} moment={course} />}
          {children}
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
  return <Lesson key={open} {...{ lesson, learner, onward, onReport }} onFinish={finish} onLeave={leave} />;
}

function OneLesson({
  lesson,
  learner,
  onReport,
}: {
  lesson: LessonListing;
  learner: string;
  onReport: Report;
}) {
  const [finished, setFinished] = useState(false);
  if (!finished)
    return (
      <Lesson
        lesson={lesson}
        learner={learner}
        onward="Finish"
        onReport={onReport}
        onFinish={() => setFinished(true)}
      />
    );
  return (
    <section class="card row spread">
      <h2>Finished: {lesson.title}</h2>
      <Button onTap={() => setFinished(false)}>Play it again</Button>
    </section>
  );
}
