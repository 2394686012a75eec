import type { ReactNode } from "react";
import { listed } from "../../parts/view.ts";
import type { Measure } from "../measures.ts";
import { scoreOf, type Row } from "./accuracy-table.tsx";

const MOST_NAMED = 3;

interface VerdictProps {
  readonly ranked: readonly Row[];
  readonly measure: Measure;
  readonly subject: string;
}

/** The outcome in plain words: which algorithm is best, and whether that could be chance. */
export function Verdict({ ranked, measure, subject }: VerdictProps): ReactNode {
  const leaders = leadersOf(ranked);
  const { value } = scoreOf(ranked[0]);
  const verb =
    ranked.length === 1 ? "reaches" : leaders.length > 1 ? "share the highest" : "has the highest";
  return (
    <div>
      <p className="answer">
        {value === 0 ? (
          `No algorithm has a right tag among its first ${measure.k}.`
        ) : (
          <>
            <strong>{namesOf(leaders)}</strong> {verb} {measure.heading}: {value.toFixed(3)}.{" "}
            {leadOver(ranked.slice(leaders.length))}
          </>
        )}
      </p>
      <p className="note">
        On {subject}. {measure.title} – {measure.explanation}
      </p>
    </div>
  );
}

/** Scores that the table prints alike are a tie, as its bold type also says. */
export function leadersOf(ranked: readonly Row[]): Row[] {
  const printed = (row: Row): string => scoreOf(row).value.toFixed(3);
  return ranked.filter((row) => printed(row) === printed(ranked[0]));
}

export function namesOf(rows: readonly Row[]): string {
  if (rows.length > MOST_NAMED) return `${rows.length} algorithms`;
  return listed(rows.map(([title]) => title as string));
}

function leadOver(others: readonly Row[]): string {
  if (others.length === 0) return "";
  const close = others.filter((row) => !scoreOf(row).isSignificant);
  const all = others.length > 1 ? "each of the others" : namesOf(others);
  if (close.length === 0) return `The lead over ${all} is significant.`;
  if (close.length === others.length)
    return `On these test posts, the lead over ${all} could be chance.`;
  return `The lead over ${namesOf(close)} could be chance, but that over the rest is significant.`;
}
