import type { ReactNode } from "react";
import { Button, Label, Tag, TagGroup, TagList } from "react-aria-components";
import type { Option } from "./option.ts";

interface ChipsProps<Value extends string> {
  readonly label: string;
  readonly chosen: readonly Option<Value>[];
  readonly onRemove: (value: Value) => void;
  /** Shown while nothing is chosen. */
  readonly empty?: string;
}

/** What has been picked, such as tags. Arrow keys move among them, and Delete removes one. */
export function Chips<Value extends string>({
  label,
  chosen,
  onRemove,
  empty = "None yet.",
}: ChipsProps<Value>): ReactNode {
  return (
    <TagGroup
      className="field"
      onRemove={(values) => values.forEach((value) => onRemove(value as Value))}
    >
      <Label>{label}</Label>
      <TagList className="chips" renderEmptyState={() => <span className="quiet">{empty}</span>}>
        {chosen.map(({ value, label }) => (
          <Tag key={value} id={value} textValue={label}>
            {label}
            <Button slot="remove">×</Button>
          </Tag>
        ))}
      </TagList>
    </TagGroup>
  );
}
