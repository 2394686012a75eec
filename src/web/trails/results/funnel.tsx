import type { ReactNode } from "react";
import type { SiteFragment } from "../../../generated/web/operations.ts";
import { WithBar } from "../../parts/bar.tsx";
import { DataTable, titled } from "../../parts/data-table.tsx";
import { Notice } from "../../parts/states.tsx";
import { count, counted, titleOf } from "../../parts/view.ts";
import { To } from "../../state/address.tsx";
import type { Question } from "../question.ts";

/** How requests become transitions, before any subset is taken. */
export function Funnel({
  site: { requests, states, funnel },
  question,
}: {
  site: SiteFragment;
  question: Question;
}): ReactNode {
  const transitions = funnel.at(-1)?.remaining ?? requests;
  const anonymous = funnel.find(({ filter }) => filter === "ANONYMOUS")?.removed ?? 0;
  const idle = funnel.filter(({ removed }) => removed === 0).map(({ reason }) => reason);
  const steps = [
    { title: "All requests", removed: null, remaining: requests },
    ...funnel
      .filter(({ removed }) => removed > 0)
      .map(({ reason, ...counts }) => ({ title: `Left out: ${reason}`, ...counts })),
  ];
  const table = {
    caption: `From requests to transitions on ${titleOf(question.dataset)}.`,
    columns: titled("Step", "Removed", "Remaining"),
    rows: steps.map(({ title, removed, remaining }) => [title, removed, remaining]),
    notes: idle.length > 0 ? [`These filters removed nothing: ${idle.join("; ")}.`] : [],
  };
  return (
    <>
      <p className="answer">
        <strong>{count(transitions)}</strong> of {counted(requests, "request")} are transitions,
        between {counted(states, "page")}.
      </p>
      {anonymous > 0 && (
        <Notice>
          Nobody was logged in for {counted(anonymous, "request")}.{" "}
          <To resumes place={{ view: "trails", anonymous: "yes" }}>
            Count anonymous visitors too
          </To>
        </Notice>
      )}
      <DataTable
        name="funnel"
        about={{ Settings: question.about.Settings }}
        table={table}
        show={(row, column) =>
          column === 0 ? (
            <WithBar value={steps[row].remaining} most={requests}>
              {steps[row].title}
            </WithBar>
          ) : undefined
        }
      />
    </>
  );
}
