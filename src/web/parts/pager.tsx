import type { ReactNode } from "react";

interface PagerProps {
  readonly labels?: readonly [back: string, on: string];
  /** Missing at that end of the list. */
  readonly onBack: (() => void) | false | undefined;
  readonly onForward: (() => void) | false | undefined;
}

export function Pager({ labels = ["Previous", "Next"], onBack, onForward }: PagerProps): ReactNode {
  if (!onBack && !onForward) return null;
  return (
    <div className="pager">
      {/* A button that became `disabled` would lose the keyboard's focus. */}
      {[onBack, onForward].map((turn, index) => (
        <button key={index} type="button" aria-disabled={!turn} onClick={turn || undefined}>
          {labels[index]}
        </button>
      ))}
    </div>
  );
}
