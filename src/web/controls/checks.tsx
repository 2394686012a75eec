import { useId, type ReactNode } from "react";
import { byGroup, type Option } from "./option.ts";

interface CheckProps {
  readonly label: ReactNode;
  readonly hint?: ReactNode;
  readonly isChecked: boolean;
  readonly isDisabled?: boolean;
  readonly onChange: (isChecked: boolean) => void;
}

export function Check({ label, hint, isChecked, isDisabled, onChange }: CheckProps): ReactNode {
  const id = useId();
  return (
    <div className="check">
      <input
        id={id}
        type="checkbox"
        checked={isChecked}
        disabled={isDisabled}
        aria-describedby={hint ? `${id}hint` : undefined}
        onChange={({ target }) => onChange(target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </div>
  );
}

interface ChecksProps<Value extends string> {
  readonly legend: string;
  readonly options: readonly Option<Value>[];
  readonly chosen: readonly Value[];
  readonly onChange: (chosen: Value[]) => void;
}

/** Several choices, each with its explanation, under the headings of their groups. */
export function Checks<Value extends string>({
  legend,
  options,
  chosen,
  onChange,
}: ChecksProps<Value>): ReactNode {
  const check = ({ value, ...option }: Option<Value>): ReactNode => (
    <Check
      key={value}
      {...option}
      isChecked={chosen.includes(value)}
      onChange={() => onChange(toggled(chosen, value))}
    />
  );
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="checks">
        {byGroup(options).map(([group, members]) =>
          group ? (
            <fieldset key={group}>
              <legend>{group}</legend>
              {members.map(check)}
            </fieldset>
          ) : (
            members.map(check)
          ),
        )}
      </div>
    </fieldset>
  );
}

export function toggled<Value>(chosen: readonly Value[], value: Value): Value[] {
  return chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
}
