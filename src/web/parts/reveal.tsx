import { useEffect, useRef, type ReactNode } from "react";

/** How long content that is still loading is kept in view as it grows. */
const SETTLING_MILLISECONDS = 1500;

interface RevealProps {
  readonly className?: string;
  readonly isOff?: boolean;
  readonly children: ReactNode;
}

/** Scrolls into view when it appears. Give it a `key` to have that happen again. */
export function Reveal({ className = "stack", isOff, children }: RevealProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const target = element.current;
    if (!target || isOff) return undefined;
    const growth = new ResizeObserver(() =>
      target.scrollIntoView({ block: target.offsetHeight > innerHeight ? "start" : "nearest" }),
    );
    growth.observe(target);
    // Once the user acts, the page is theirs to scroll.
    const removal = new AbortController();
    const stop = (): void => {
      growth.disconnect();
      removal.abort();
    };
    for (const event of ["wheel", "pointerdown", "keydown"])
      addEventListener(event, stop, { signal: removal.signal, capture: true });
    setTimeout(stop, SETTLING_MILLISECONDS);
    return stop;
  }, [isOff]);
  return (
    <div ref={element} className={`revealed ${className}`}>
      {children}
    </div>
  );
}
