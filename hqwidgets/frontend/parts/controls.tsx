import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDraft } from "./memory";

interface ButtonProps {
  onTap(): unknown;
  children?: ComponentChildren;
  class?: string;
  /** For a button whose content is not its name. */
  label?: string;
  title?: string;
  shortcut?: string;
  pressed?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  /** Whether tapping again does more, as with Undo. */
  repeats?: boolean;
}

/** Whether what a tap began has yet to be answered, so that its control can show that it waits. */
function useWaiting() {
  const [waiting, setWaiting] = useState(0);
  const waitFor = async (work: unknown) => {
    if (!(work instanceof Promise)) return;
    setWaiting((count) => count + 1);
    await work.finally(() => setWaiting((count) => count - 1));
  };
  return [waiting > 0 || undefined, waitFor] as const;
}

export function Button({
  onTap,
  children,
  label,
  title,
  shortcut,
  pressed,
  expanded,
  repeats,
  ...rest
}: ButtonProps) {
  const [waiting, waitFor] = useWaiting();
  // The second half of a double tap may be a slip, or land on whatever has replaced the first button, so it
  // does nothing. A third tap shows that it was meant.
  const onClick = ({ detail }: MouseEvent) => {
    if (repeats && detail === 3) onTap();
    if (repeats ? detail !== 2 : detail < 2) waitFor(onTap());
  };
  return (
    <button
      type="button"
      {...rest}
      aria-label={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      aria-keyshortcuts={shortcut}
      title={
        [title, shortcut && `Shortcut: ${shortcut.replace(/.$/, (key) => key.toUpperCase())}`]
          .filter(Boolean)
          .join("\n") || undefined
      }
      data-waiting={waiting}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [T, ComponentChildren])[];
  onPick(value: T): unknown;
  hideLabel?: boolean;
}

/** One of a few, each a tap away. */
export function Choice<T>({ label, value, options, onPick, hideLabel }: ChoiceProps<T>) {
  return (
    <fieldset class="choice">
      <legend class={hideLabel ? "sr" : "eyebrow"}>{label}</legend>
      {options.map(([option, text]) => (
        <Button key={String(option)} pressed={option === value} onTap={() => onPick(option)}>
          {text}
        </Button>
      ))}
    </fieldset>
  );
}

/** On a closed menu a key picks at once, which must not happen where picking does something. */
function openInstead(event: KeyboardEvent) {
  const picks = /^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (!picks || !("showPicker" in HTMLSelectElement.prototype)) return;
  event.preventDefault();
  (event.currentTarget as HTMLSelectElement).showPicker();
}

/** One of many. With a `prompt` it is a menu of things to do, and always shows that. */
export function Menu(props: Omit<ChoiceProps<string>, "value"> & { value?: string; prompt?: string }) {
  const { label, value = "", options, onPick, prompt, hideLabel = Boolean(prompt) } = props;
  return (
    <label class={`field ${prompt ? "menu" : ""}`}>
      <span class={hideLabel ? "sr" : "eyebrow"}>{label}</span>
      <select
        value={value}
        onKeyDown={prompt ? openInstead : undefined}
        onChange={({ currentTarget }) => {
          const picked = currentTarget.value;
          currentTarget.value = value; // it shows what is saved, never what was only asked for
          onPick(picked);
        }}
      >
        {prompt && (
          <option value="" disabled>
            {prompt}
          </option>
        )}
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick(props: { on: boolean; onTap(on: boolean): unknown; children: ComponentChildren }) {
  const [waiting, waitFor] = useWaiting();
  return (
    <label class="tick" data-waiting={waiting}>
      <input
        type="checkbox"
        checked={props.on}
        onClick={(event) => {
          event.currentTarget.checked = props.on;
          if (event.detail !== 2) waitFor(props.onTap(!props.on));
        }}
      />
      <span>{props.children}</span>
    </label>
  );
}

export interface InputProps {
  label: string;
  value: string | number;
  hideLabel?: boolean;
  placeholder?: string;
  class?: string;
  rows?: number;
  numeric?: boolean;
  /** For one that appears at a tap, to be typed in. */
  focused?: boolean;
  shortcut?: string;
}

/** Text that belongs to the page until something is done with it. */
export function Input(props: InputProps & { onType(text: string): void; onDone?(enter: boolean): unknown }) {
  const { label, hideLabel, rows, onType, onDone } = props;
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  // Before the page is painted, or a quick typist's first keys would go to the button that opened it.
  useLayoutEffect(() => void (props.focused && field.current?.focus()), []);
  const shared = {
    ref: field,
    dir: "auto" as const,
    autofocus: props.focused,
    value: props.value,
    placeholder: props.placeholder,
    autocomplete: "off",
    "aria-keyshortcuts": props.shortcut,
    onInput: (event: Event) => onType((event.currentTarget as HTMLInputElement).value),
    onBlur: () => onDone?.(false),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control
    <label class={`field ${props.class ?? ""}`}>
      <span class={hideLabel ? "sr" : "eyebrow"}>{label}</span>
      {rows ? (
        <textarea {...shared} rows={rows} />
      ) : (
        <input
          {...shared}
          type="text"
          inputMode={props.numeric ? "numeric" : undefined}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && onDone?.(true)}
        />
      )}
    </label>
  );
}

export function Dialog(props: {
  title: string;
  class?: string;
  onClose(): void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={props.class} aria-label={props.title} onClose={props.onClose}>
      <div class="row spread">
        <h2>{props.title}</h2>
        <Button onTap={() => dialog.current?.close()}>Close</Button>
      </div>
      {props.children}
    </dialog>
  );
}

/** With an `id` it stays open through a reload or a move, and so does what is being typed in it. */
export function More({
  summary,
  id,
  opened = false,
  children,
}: {
  summary: ComponentChildren;
  id?: string;
  opened?: boolean;
  children: ComponentChildren;
}) {
  const [passing, kept] = [useState(opened), useDraft(`more ${id}`, false)];
  const [open, setOpen] = id ? kept : passing;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
