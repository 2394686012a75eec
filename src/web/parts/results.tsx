import { createContext, useContext, useState, type ReactNode } from "react";
import type { Loading } from "../api/use-data.ts";
import { Problem, Waiting } from "./states.tsx";

/** Whether the results here, or any that they depend on, are about to be replaced. */
export const AreResultsLoading = createContext(false);

interface ResultsProps<Data> {
  readonly of: Pick<Loading<Data, unknown>, "data" | "failure" | "isLoading">;
  readonly waiting?: string;
  readonly children: (data: Data) => ReactNode;
}

/**
 * Shows an answer. While the next one loads, or if it fails, the earlier one stays exactly as it
 * was drawn. Numbers therefore never stand under a caption that was made for other input.
 */
export function Results<Data>({ of, waiting, children }: ResultsProps<Data>): ReactNode {
  const { data, failure, isLoading } = of;
  const isOuterLoading = useContext(AreResultsLoading);
  // `children` holds the captions of the render in which it was made, so it is kept with the data.
  const [shown, setShown] = useState<{ data: Data; draw: typeof children }>();
  const isCurrent = data !== undefined && !isLoading && !failure;
  if (isCurrent && (shown?.data !== data || shown.draw !== children))
    setShown({ data, draw: children });

  if (!shown) return failure ? <Problem failure={failure} /> : <Waiting>{waiting}</Waiting>;
  return (
    <>
      <Problem failure={failure} />
      {failure && <p className="note">These are the results from before the last change.</p>}
      <AreResultsLoading.Provider value={isLoading || isOuterLoading}>
        <div className="stack results" aria-busy={isLoading}>
          {shown.draw(shown.data)}
        </div>
      </AreResultsLoading.Provider>
    </>
  );
}
