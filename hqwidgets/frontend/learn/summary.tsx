import { useAnswer } from "../context";
import { Button } from "../parts/controls";
import { saveFile } from "../parts/files";
import { Prose } from "../parts/prose";
import { Page } from "./page";

/** Prints a document by itself, without the page or notebook around it. */
function print(page: string) {
  const frame = Object.assign(document.createElement("iframe"), {
    srcdoc: page,
    title: "The rules, to print",
  });
  frame.style.cssText = "position:fixed;width:0;height:0;border:0;visibility:hidden";
  frame.onload = () => {
    frame.contentWindow?.addEventListener("afterprint", () => setTimeout(() => frame.remove(), 60_000));
    frame.contentWindow?.print();
  };
  document.body.append(frame);
}

export function Summary({ onLeave }: { onLeave(): void }) {
  const { value } = useAnswer("learn.summary", {});
  const tools = value && (
    <>
      <Button onTap={() => saveFile("rules.html", value.page)}>Download</Button>
      <Button class="primary" onTap={() => print(value.page)}>
        Print
      </Button>
    </>
  );
  return (
    <Page title="The rules" onLeave={onLeave} status={tools}>
      <div class="rulebook">
        {value?.rules.map(({ topic, title, html }) => (
          <section key={topic} class="card stack">
            <h2>{title}</h2>
            <Prose html={html} />
          </section>
        ))}
      </div>
    </Page>
  );
}
