import { useRef, useState } from "react";
import type { Failure } from "./client.ts";

export interface Action<Input, Result> {
  /** Does nothing while an earlier start is still under way. */
  readonly start: (input: Input) => void;
  readonly isBusy: boolean;
  readonly failure?: Failure;
  readonly result?: Result;
}

/** The state of something quick that the user sets off, such as saving a post. Long work is a job. */
export function useAction<Input = void, Result = void>(
  act: (input: Input) => Promise<Result>,
): Action<Input, Result> {
  const [state, setState] = useState<Omit<Action<Input, Result>, "start">>({ isBusy: false });
  const isUnderWay = useRef(false);
  const start = (input: Input): void => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setState({ isBusy: true });
    void act(input)
      .then(
        (result) => setState({ isBusy: false, result }),
        (failure: Failure) => setState({ isBusy: false, failure }),
      )
      .finally(() => (isUnderWay.current = false));
  };
  return { ...state, start };
}
