import { useState, type ReactNode } from "react";
import { Field, Form } from "../parts/form.tsx";

interface EditorProps {
  readonly hypotheses: readonly string[];
  /** The hypotheses that the data supports. */
  readonly offers: readonly string[];
  readonly onChange: (hypotheses: string[]) => void;
}

export function HypothesisEditor({ hypotheses, offers, onChange }: EditorProps): ReactNode {
  const [text, setText] = useState("");
  // Completion replaces the name that is being typed, and keeps the expression before it.
  const before = text.replace(/[\p{L}_][\p{L}\d_]*$/u, "");
  const names = offers.filter((offer) => !offer.includes("*"));

  function add(): void {
    onChange([...new Set([...hypotheses, text.trim()])]);
    setText("");
  }

  return (
    <>
      <ul className="chips">
        {hypotheses.map((hypothesis) => (
          <li key={hypothesis}>
            <code>{hypothesis}</code>
            <button
              type="button"
              className="small"
              aria-label={`Remove ${hypothesis}`}
              onClick={() => onChange(hypotheses.filter((other) => other !== hypothesis))}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      <Form action="Add" onSubmit={add}>
        <Field
          className="grow"
          label="Another hypothesis: a*b multiplies, 0.7*a + 0.3*b mixes, !a negates"
          placeholder="folk*!page"
          required
          value={text}
          offers={names.map((name) => ({ value: before + name }))}
          onChange={({ target }) => setText(target.value)}
        />
      </Form>
    </>
  );
}
