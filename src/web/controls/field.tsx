import { useId, type ComponentProps, type ReactNode } from "react";

interface FieldProps extends Omit<ComponentProps<"input">, "onChange" | "value"> {
  readonly label: ReactNode;
  /** A line of explanation under the field. */
  readonly hint?: ReactNode;
  readonly value: string | number | undefined;
  readonly onChange: (text: string) => void;
}

/** A text, number, date or slider with its label. */
export function Field({
  label,
  hint,
  className = "",
  value = "",
  onChange,
  ...input
}: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        autoComplete="off"
        spellCheck={false}
        aria-describedby={hint ? `${id}hint` : undefined}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        {...input}
      />
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </div>
  );
}
