import type { ReactNode } from "react";
import { Button, Disclosure as AriaDisclosure, DisclosurePanel } from "react-aria-components";
import { Reveal } from "../parts/reveal.tsx";

interface DisclosureProps {
  readonly title: ReactNode;
  readonly startsOpen?: boolean;
  readonly children: ReactNode;
}

/** A part that opens on request. It is mounted only while open, so it asks for nothing before. */
export function Disclosure({ title, startsOpen, children }: DisclosureProps): ReactNode {
  return (
    <AriaDisclosure className="disclosure" defaultExpanded={startsOpen}>
      {({ isExpanded }) => (
        <>
          <Button slot="trigger">{title}</Button>
          <DisclosurePanel>
            {isExpanded && (
              <Reveal className="stack" isOff={startsOpen}>
                {children}
              </Reveal>
            )}
          </DisclosurePanel>
        </>
      )}
    </AriaDisclosure>
  );
}
