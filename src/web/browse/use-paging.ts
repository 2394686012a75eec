import type { PositionFragment } from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";

export interface PageRequest {
  readonly first?: number;
  readonly after?: string;
  readonly last?: number;
  readonly before?: string;
}

interface Paging {
  readonly page: PageRequest;
  /** The props of a `Pager`. */
  readonly turns: (
    position: PositionFragment,
  ) => Record<"onBack" | "onForward", (() => void) | false>;
}

/** Pages through a list, whose place stands in the address under the list's name. */
export function usePaging(list: string, size: number): Paging {
  const address = useAddress();
  const [afterName, beforeName] = [`${list}After`, `${list}Before`];
  const [after, before] = [address.get(afterName), address.get(beforeName)];
  const turn = (after: string | null, before: string | null) => (): void =>
    address.change({ [afterName]: after, [beforeName]: before });
  return {
    page: before ? { last: size, before } : { first: size, after },
    turns: ({ hasPreviousPage, hasNextPage, startCursor, endCursor }) => ({
      onBack: hasPreviousPage && turn(null, startCursor),
      onForward: hasNextPage && turn(endCursor, null),
    }),
  };
}
