import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { D20Page } from "../wire";
import { precise, type Way } from "./exploring";
import { Probe } from "./parts";

const HEIGHT = 270;
const [TOP, RIGHT, BOTTOM, LEFT] = [10, 16, 42, 56];
const MASTERY = 20;

const styleOf = ({ ties, instigator }: Way) => (instigator === "second" ? "defending" : ties);
const NAMES = {
  instigator: "Instigating",
  defending: "Defending",
  lowest: "Lowest roll wins",
  highest: "Highest roll wins",
};

/** The chart is drawn at its true size, so that its lettering never shrinks with a phone's screen. */
function useWidth() {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(480);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth((old) => box.current?.clientWidth || old));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, width] as const;
}

/** The chance of victory at each rating, under each tie rule. It reads off `rating` until it is probed. */
export function Curves({ curves: { ratings, lines }, rating }: Pick<D20Page, "curves"> & { rating: number }) {
  const [box, width] = useWidth();
  const [probed, setProbed] = useState<number>();
  const last = ratings.length - 1;
  const own = ratings.findIndex((each) => each.total === rating);
  const at = Math.min(last, probed ?? (own < 0 ? last >> 1 : own));
  const x = scaleLinear([0, last], [LEFT, width - RIGHT]);
  const y = scaleLinear([0, 1], [HEIGHT - BOTTOM, TOP]);
  const curve = line<number>((_, index) => x(index), y);
  const every = width < 640 ? 10 : 5;
  const readings = lines.map((each) => `${NAMES[styleOf(each)]} ${precise(each.victory[at] ?? 0)}`);
  return (
    <div ref={box} class="stack curves">
      <Probe
        label="Chance of victory by rating"
        at={at}
        count={ratings.length}
        reading={`At ${ratings[at]?.written}: ${readings.join(", ")}`}
        locate={(across) => Math.max(0, Math.min(last, Math.round(x.invert(across * width))))}
        onProbe={setProbed}
      >
        <svg viewBox={`0 0 ${width} ${HEIGHT}`} aria-hidden="true">
          <rect class="band" x={x(MASTERY - 0.5)} y={TOP} width={x(MASTERY) - LEFT} height={y(0) - TOP} />
          {[0, 0.25, 0.5, 0.75, 1].map((chance) => (
            <g key={chance}>
              <line class="rule" x1={LEFT} x2={width - RIGHT} y1={y(chance)} y2={y(chance)} />
              <text x={LEFT - 20} y={y(chance) + 4}>
                {precise(chance)}
              </text>
            </g>
          ))}
          {ratings.map(
            ({ total, written }, index) =>
              (total % every === 0 || !index) && (
                <text key={total} x={x(index)} y={y(0) + 17}>
                  {written}
                </text>
              ),
          )}
          <text class="axis" x={x(last / 2)} y={HEIGHT - 5}>
            Your rating
          </text>
          <text class="axis" transform={`translate(11 ${y(0.5)}) rotate(-90)`}>
            Chance of victory
          </text>
          <line class="cursor" x1={x(at)} x2={x(at)} y1={TOP} y2={y(0)} />
          {lines.map((each) => (
            <g key={styleOf(each)} class={`curve ${styleOf(each)}`}>
              <path d={curve(each.victory) ?? ""} />
              <circle cx={x(at)} cy={y(each.victory[at] ?? 0)} r={4} />
            </g>
          ))}
        </svg>
      </Probe>
      <b>At {ratings[at]?.written}</b>
      <ul class="key">
        {lines.map((each) => (
          <li key={styleOf(each)}>
            <svg viewBox="0 0 28 10" class={`curve ${styleOf(each)}`} aria-hidden="true">
              <path d="M0 5h28" />
            </svg>
            {NAMES[styleOf(each)]} <b>{precise(each.victory[at] ?? 0)}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
