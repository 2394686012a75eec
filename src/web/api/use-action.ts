import { useState } from "react";
import type { Failure } from "./client.ts";

export interface Action<Input, Result> {
  readonly start: (input: Input) => void;
  readonly isBusy: boolean;
  readonly failure?: Failure;
  readonly result?: Result;
}

/** The state of something that the user sets off, such as saving a post. */
export function useAction<Input, Result>(
  act: (input: Input) => Promise<Result>,
): Action<Input, Result> {
  const [state, setState] = useState<Omit<Action<Input, Result>, "start">>({ isBusy: false });
  const start = (input: Input): void => {
    setState({ isBusy: true });
    act(input).then(
      (result) => setState({ isBusy: false, result }),
      (failure: Failure) => setState({ isBusy: false, failure }),
    );
  };
  return { ...state, start };
}
