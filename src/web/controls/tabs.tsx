import type { ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from "react-aria-components";
import { useAddress } from "../state/address.tsx";

interface TabsProps {
  readonly label: string;
  /** The name under which the address holds the open tab. */
  readonly name: string;
  /** Only the open tab's content is mounted, so the others ask the server nothing. */
  readonly tabs: readonly { id: string; title: string; content: ReactNode }[];
}

export function Tabs({ label, name, tabs }: TabsProps): ReactNode {
  const address = useAddress();
  const open = tabs.find(({ id }) => id === address.get(name)) ?? tabs[0];
  return (
    <AriaTabs
      className="stack"
      selectedKey={open.id}
      onSelectionChange={(id) => address.change({ [name]: String(id) }, { replace: true })}
    >
      <TabList className="tabs" aria-label={label}>
        {tabs.map(({ id, title }) => (
          <Tab key={id} id={id}>
            {title}
          </Tab>
        ))}
      </TabList>
      <TabPanel key={open.id} id={open.id} className="stack">
        {open.content}
      </TabPanel>
    </AriaTabs>
  );
}
