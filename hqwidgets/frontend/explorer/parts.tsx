import type { ComponentChildren } from "preact";
import { tone } from "../parts/words";
import type { OddsView } from "../wire";
import { precise } from "./exploring";

interface SliderProps {
  label: string;
  value: number;
  /** The value as it is spoken. */
  text: string;
  min: number;
  max: number;
  step?: number;
  onSlide(value: number): unknown;
}

/** Its range stretches to hold a value that was set from Python. */
export function Slider({ label, value, text, min, max, step, onSlide }: SliderProps) {
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={text}
      min={Math.min(min, value)}
      max={Math.max(max, value)}
      step={step}
      value={value}
      onInput={(event) => onSlide(event.currentTarget.valueAsNumber)}
    />
  );
}

interface ProbeProps {
  label: string;
  /** The place being read, of `count`, and what is there. */
  at: number;
  count: number;
  reading: string;
  /** How far the up and down arrows move. */
  down?: number;
  /** The place under a pointer, from its position as fractions of the chart. */
  locate(x: number, y: number): number | undefined;
  onProbe(at?: number): void;
  children: ComponentChildren;
}

/** A chart that is read by pointing at it, or with the arrow keys. */
export function Probe({ label, at, count, reading, down = -1, locate, onProbe, children }: ProbeProps) {
  const point = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    onProbe(locate((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height));
  };
  const press = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -down, ArrowDown: down }[event.key];
    if (!step) return;
    event.preventDefault();
    if (at + step >= 0 && at + step < count) onProbe(at + step);
  };
  return (
    <div
      class="probe"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={count - 1}
      aria-valuenow={at}
      aria-valuetext={reading}
      onPointerMove={point}
      onPointerDown={point}
      onPointerLeave={(event) => event.pointerType === "mouse" && onProbe()}
      onFocus={() => onProbe(at)}
      onBlur={() => onProbe()}
      onKeyDown={press}
    >
      {children}
    </div>
  );
}

export function Key({ odds }: { odds: OddsView }) {
  return (
    <ul class="key">
      {odds.outcomes.map(({ label, rank, chance }) => (
        <li key={label}>
          <i class={tone(rank)} />
          {label} <b>{precise(chance)}</b>
        </li>
      ))}
    </ul>
  );
}

/** A change in a chance, in points of a per cent. */
export function Change({ by }: { by: number }) {
  const points = Number((by * 100).toFixed(2));
  return <span class="muted">{points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "±0"}</span>;
}

export function Panel({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="card stack">
      <h3 class="eyebrow">{title}</h3>
      {children}
    </div>
  );
}
