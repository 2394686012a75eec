import type { ReactNode } from "react";
import { Button, Label, Select as AriaSelect, SelectValue, Text } from "react-aria-components";
import { OptionList } from "./option-list.tsx";
import type { Option } from "./option.ts";

interface SelectProps<Value extends string> {
  readonly label: string;
  readonly hint?: ReactNode;
  /** Shown while no option has the value. */
  readonly placeholder?: string;
  readonly className?: string;
  readonly options: readonly Option<Value>[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value) => void;
}

/** One choice from a list, whose options can have explanations and groups. */
export function Select<Value extends string>({
  label,
  hint,
  placeholder = "Choose…",
  className = "",
  options,
  value,
  onChange,
}: SelectProps<Value>): ReactNode {
  return (
    <AriaSelect
      className={`field select ${className}`}
      placeholder={placeholder}
      value={value ?? null}
      onChange={(chosen) => onChange(chosen as Value)}
    >
      <Label>{label}</Label>
      <Button>
        <SelectValue>{({ selectedText }) => selectedText || placeholder}</SelectValue>
      </Button>
      {hint && (
        <Text slot="description" elementType="small">
          {hint}
        </Text>
      )}
      <OptionList options={options} />
    </AriaSelect>
  );
}
