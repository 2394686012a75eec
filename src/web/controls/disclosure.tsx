import { useState, type ReactNode } from "react";
import { Button, Disclosure as AriaDisclosure, DisclosurePanel } from "react-aria-components";
import { Reveal } from "../parts/reveal.tsx";

interface DisclosureProps {
  readonly title: ReactNode;
  readonly startsOpen?: boolean;
  /** Opens it whenever this becomes true, as when a message names a field in it. */
  readonly opensWhen?: boolean;
  readonly children: ReactNode;
}

/** A part that opens on request. It is mounted only while open, so it asks for nothing before. */
export function Disclosure({
  title,
  startsOpen,
  opensWhen = false,
  children,
}: DisclosureProps): ReactNode {
  const [state, setState] = useState({ isOpen: startsOpen ?? false, isByUser: false });
  const [wasDue, setWasDue] = useState(false);
  if (opensWhen !== wasDue) {
    setWasDue(opensWhen);
    if (opensWhen) setState({ isOpen: true, isByUser: false });
  }
  return (
    <AriaDisclosure
      className="disclosure"
      isExpanded={state.isOpen}
      onExpandedChange={(isOpen) => setState({ isOpen, isByUser: true })}
    >
      {({ isExpanded }) => (
        <>
          <Button slot="trigger">{title}</Button>
          <DisclosurePanel>
            {isExpanded && (
              <Reveal className="stack" isOff={!state.isByUser}>
                {children}
              </Reveal>
            )}
          </DisclosurePanel>
        </>
      )}
    </AriaDisclosure>
  );
}
