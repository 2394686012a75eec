import type { ReactNode } from "react";
import { Header, ListBox, ListBoxItem, ListBoxSection, Popover, Text } from "react-aria-components";
import { byGroup, type Option } from "./option.ts";

/** The list that opens under a select or a combo box. */
export function OptionList({ options }: { options: readonly Option[] }): ReactNode {
  return (
    <Popover className="options" placement="bottom start" offset={4} maxHeight={420}>
      <ListBox>
        {byGroup(options).flatMap(([group, members]) =>
          group ? (
            <ListBoxSection key={`group ${group}`}>
              <Header>{group}</Header>
              {members.map(item)}
            </ListBoxSection>
          ) : (
            members.map(item)
          ),
        )}
      </ListBox>
    </Popover>
  );
}

function item({ value, label, hint, isDisabled }: Option): ReactNode {
  return (
    <ListBoxItem key={value} id={value} textValue={label} isDisabled={isDisabled}>
      <Text slot="label">{label}</Text>
      {hint && <Text slot="description">{hint}</Text>}
    </ListBoxItem>
  );
}
