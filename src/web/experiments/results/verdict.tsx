import type { ReactNode } from "react";
import { listed } from "../../parts/view.ts";
import type { Measure } from "../measures.ts";
import { scoreOf, type Row } from "./accuracy-table.tsx";

const MOST_NAMED_RIVALS = 3;

/** The outcome in plain words: which algorithm is best, and which lead could be chance. */
export function Verdict({
  ranked,
  measure,
}: {
  ranked: readonly Row[];
  measure: Measure;
}): ReactNode {
  const [best, ...others] = ranked;
  const { value } = scoreOf(best);
  if (value === 0)
    return <p className="answer">No algorithm has a right tag among its first {measure.k}.</p>;
  return (
    <div>
      <p className="answer">
        <strong>{best[0] as string}</strong> {others.length > 0 ? "has the highest" : "reaches"}{" "}
        {measure.heading}
        {others.length > 0 ? ", " : " of "}
        {value.toFixed(3)}. {leadOver(others)}
      </p>
      <p className="note">
        {measure.title}: {measure.explanation}
      </p>
    </div>
  );
}

function leadOver(others: readonly Row[]): string {
  const close = others
    .filter((row) => !scoreOf(row).isSignificant)
    .map(([title]) => title as string);
  if (others.length === 0) return "";
  if (close.length === 0) return "Its lead over every other algorithm is significant.";
  const rivals = close.length > MOST_NAMED_RIVALS ? `${close.length} of the others` : listed(close);
  const rest = close.length < others.length ? ", but that over the rest is significant" : "";
  return `Its lead over ${rivals} could be chance${rest}.`;
}
