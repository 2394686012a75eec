import { useId, type ComponentProps, type FormEvent, type ReactNode } from "react";

/** What a form's fields hold. A field that was left empty gives nothing. */
export interface FormValues {
  text(name: string): string | undefined;
  number(name: string): number | undefined;
  all(name: string): string[];
  isChecked(name: string): boolean;
}

export function valuesOf(form: HTMLFormElement): FormValues {
  const data = new FormData(form);
  const all = (name: string): string[] =>
    (data.getAll(name) as string[]).map((text) => text.trim()).filter(Boolean);
  return {
    all,
    text: (name) => all(name).at(0),
    number: (name) => all(name).map(Number).at(0),
    isChecked: (name) => data.has(name),
  };
}

interface FormProps {
  /** The label of its button. */
  readonly action: string;
  readonly onSubmit: (values: FormValues) => void;
  readonly isBusy?: boolean;
  readonly children: ReactNode;
}

export function Form({ action, onSubmit, isBusy, children }: FormProps): ReactNode {
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (!isBusy) onSubmit(valuesOf(event.currentTarget));
  };
  return (
    <form className="fields" onSubmit={submit}>
      {children}
      <button className="primary" aria-busy={isBusy}>
        {action}
      </button>
    </form>
  );
}

type FieldProps = ComponentProps<"input"> & {
  readonly label: ReactNode;
  /** Completions, which the browser offers under the field. */
  readonly offers?: readonly { readonly value: string; readonly label?: string | null }[];
};

export function Field({ label, offers, className, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={`field ${className ?? ""}`}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        autoComplete="off"
        spellCheck={false}
        list={offers && `${id}offers`}
        {...input}
      />
      {offers && (
        <datalist id={`${id}offers`}>
          {offers.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </datalist>
      )}
    </div>
  );
}

type ChoiceProps = ComponentProps<"select"> & {
  readonly label: string;
  readonly options: Readonly<Record<string, string>>;
};

export function Choice({ label, options, ...select }: ChoiceProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Check({ label, ...input }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} /> {label}
    </label>
  );
}

interface ChecksProps {
  readonly legend: string;
  readonly values: readonly string[];
  readonly chosen: readonly string[];
  readonly onChange: (chosen: string[]) => void;
}

export function Checks({ legend, values, chosen, onChange }: ChecksProps): ReactNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {values.map((value) => (
        <Check
          key={value}
          label={value}
          checked={chosen.includes(value)}
          onChange={() => onChange(toggled(chosen, value))}
        />
      ))}
    </fieldset>
  );
}

export function toggled(chosen: readonly string[], value: string): string[] {
  return chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
}
