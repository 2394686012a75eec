import { useRef, type ReactNode } from "react";
import type { HypothesisFragment, SiteFragment } from "../../../generated/web/operations.ts";
import { Checks } from "../../controls/checks.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Waiting } from "../../parts/states.tsx";
import { useDraft } from "../../state/use-draft.ts";
import type { Question } from "../question.ts";
import type { Hypotheses } from "../use-hypotheses.ts";
import { GroupsDialog } from "./groups-dialog.tsx";
import { HypothesisField } from "./hypothesis-field.tsx";
import { MatricesDialog } from "./matrices-dialog.tsx";

interface PanelProps {
  readonly site: SiteFragment;
  readonly question: Question;
  readonly hypotheses: Hypotheses;
}

export function HypothesesPanel({ site, question, hypotheses }: PanelProps): ReactNode {
  const { listed, omitted, change } = hypotheses;
  const [text, setText] = useDraft(`trails ${question.dataset.name} hypothesis`, "");
  const editor = useRef<HTMLDivElement>(null);
  const expressions = listed.map(({ expression }) => expression);
  const suggested = site.suggestedHypotheses.nodes;
  const remove = (expression: string): void =>
    change(expressions.filter((other) => other !== expression));

  function edit(expression: string): void {
    setText(expression);
    remove(expression);
    editor.current?.querySelector("input")?.focus();
  }

  return (
    <Panel title="Hypotheses" hint="Each says where visitors go next.">
      <div className="fields">
        <Dialog opener="Choose…" title="Hypotheses" isWide>
          <Checks
            legend="Tick those to compare."
            options={suggested.map(({ expression, title, explanation, family, obstacle }) => ({
              value: expression,
              label: title,
              hint: obstacle ?? explanation,
              group: family,
              isDisabled: obstacle !== null && !expressions.includes(expression),
            }))}
            chosen={expressions}
            onChange={change}
          />
        </Dialog>
        <GroupsDialog site={site} hypotheses={hypotheses} />
        <MatricesDialog
          dataset={question.dataset}
          matrices={site.matrices.nodes}
          hypotheses={hypotheses}
        />
      </div>
      <div ref={editor} className="stack">
        <HypothesisField
          text={text}
          onChange={setText}
          suggested={suggested}
          add={hypotheses.add}
        />
      </div>
      {listed.length === 0 && hypotheses.isLoading && <Waiting />}
      <ul className="picked">
        {listed.map((hypothesis) => (
          <Entry key={hypothesis.expression} hypothesis={hypothesis} edit={edit} remove={remove} />
        ))}
      </ul>
      {omitted.length > 0 && <Omitted hypotheses={omitted} />}
    </Panel>
  );
}

interface EntryProps {
  readonly hypothesis: HypothesisFragment;
  readonly edit: (expression: string) => void;
  readonly remove: (expression: string) => void;
}

function Entry({
  hypothesis: { expression, title, explanation, obstacle },
  edit,
  remove,
}: EntryProps): ReactNode {
  const hasName = explanation !== "";
  return (
    <li>
      <div>
        {hasName && <strong>{title}</strong>}{" "}
        <code className={hasName ? "quiet" : undefined}>{expression}</code>{" "}
        {!hasName && (
          <button
            type="button"
            className="small"
            aria-label={`Edit ${expression}`}
            onClick={() => edit(expression)}
          >
            Edit
          </button>
        )}
      </div>
      {obstacle ? (
        <small className="obstacle">Left out. {obstacle.split("\n")[0]}</small>
      ) : (
        <small>{explanation}</small>
      )}
      <button
        type="button"
        className="remove"
        aria-label={`Remove ${title}`}
        onClick={() => remove(expression)}
      >
        ×
      </button>
    </li>
  );
}

function Omitted({ hypotheses }: { hypotheses: readonly HypothesisFragment[] }): ReactNode {
  const { length } = hypotheses;
  return (
    <Disclosure title={`Why ${length} of the paper's nine ${length === 1 ? "is" : "are"} left out`}>
      <ul className="picked">
        {hypotheses.map(({ expression, title, obstacle }) => (
          <li key={expression}>
            <strong>{title}</strong>
            <small>{obstacle}</small>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
