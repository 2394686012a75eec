import type { ReactNode } from "react";
import type { HypothesisFragment } from "../../../generated/web/operations.ts";
import { useAction } from "../../api/use-action.ts";
import { ComboBox } from "../../controls/combo-box.tsx";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Form } from "../../controls/form.tsx";
import type { Option } from "../../controls/option.ts";
import { Problem } from "../../parts/states.tsx";

const OPERATORS = {
  "a*b": "Both at once: the product of their beliefs.",
  "0.7*a + 0.3*b": "A mixture: a for 70 % of the transitions, and b for 30 %.",
  "!a": "Only where a has no belief.",
  "a^2": "Stronger preferences; a power below 1 weakens them.",
  "if(step<=2, a, b)":
    "Groups: a for the transitions that meet the condition, and b for the others.",
};

interface FieldProps {
  readonly text: string;
  readonly onChange: (text: string) => void;
  readonly suggested: readonly HypothesisFragment[];
  readonly add: (expression: string) => Promise<void>;
}

/** A hypothesis joins the list only once it has been checked. A mistyped one stays here to be mended. */
export function HypothesisField({ text, onChange, suggested, add }: FieldProps): ReactNode {
  const adding = useAction(async () => {
    await add(text.trim());
    onChange("");
  });
  const usable = suggested.filter(({ obstacle }) => !obstacle);
  const example = usable.find(({ expression }) => expression === "folk" || expression === "links");
  return (
    <>
      <Form action="Add" onSubmit={() => text.trim() && adding.start()} isBusy={adding.isBusy}>
        <ComboBox
          className="half"
          label="Your own hypothesis"
          placeholder={example && `${example.expression}*!page`}
          text={text}
          onChange={onChange}
          offers={completionsOf(text, usable)}
        />
      </Form>
      <Problem failure={text ? adding.failure : undefined} />
      <Disclosure title="How to write one">
        <dl className="operators">
          {Object.entries(OPERATORS).map(([example, meaning]) => (
            <div key={example}>
              <dt>
                <code>{example}</code>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    </>
  );
}

/** A completion replaces the name that is being typed, and keeps the expression before it. */
function completionsOf(text: string, usable: readonly HypothesisFragment[]): Option[] {
  const typed = /[\p{L}_][\p{L}\d_]*$/u.exec(text)?.[0] ?? "";
  const before = text.slice(0, text.length - typed.length);
  if (typed === "" && !/[*+!(,]\s*$/.test(before)) return [];
  const matches = (name: string): boolean => name.toLowerCase().includes(typed.toLowerCase());
  return usable
    .filter(
      ({ expression, title }) =>
        !expression.includes("*") && (matches(expression) || matches(title)),
    )
    .filter(({ expression }) => expression !== typed)
    .map(({ expression, title }) => ({
      value: before + expression,
      label: before + expression,
      hint: title,
    }));
}
