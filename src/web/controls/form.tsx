import type { FormEvent, MouseEvent, ReactNode } from "react";

interface FormProps {
  /** The label of its button. */
  readonly action: string;
  readonly onSubmit: () => void;
  readonly isBusy?: boolean;
  /** Without it, the fields stand in a row that wraps. `stack` puts them below each other. */
  readonly className?: string;
  readonly children: ReactNode;
}

export function Form({ action, onSubmit, isBusy, className, children }: FormProps): ReactNode {
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    // React hands a form the events of any dialog that was opened from within it.
    event.stopPropagation();
    if (!isBusy) onSubmit();
  };
  return (
    <form className={className ?? "fields"} onSubmit={submit}>
      {children}
      <button className="primary" aria-disabled={isBusy} onClickCapture={ignoreSecondClick}>
        {action}
      </button>
    </form>
  );
}

/** For `onClickCapture`. Quick work can be over before the second click of a double click. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
