import type { ReactNode } from "react";

interface WithBarProps {
  readonly value: number;
  /** The value that fills the width. */
  readonly most: number;
  readonly children: ReactNode;
}

/** A name over a bar. The bar is only for the eye, so its value has to stand in the same row. */
export function WithBar({ value, most, children }: WithBarProps): ReactNode {
  return (
    <div className="with-bar">
      {children}
      <div style={{ width: `${most > 0 ? (100 * value) / most : 0}%` }} />
    </div>
  );
}
