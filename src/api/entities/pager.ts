import DataLoader from "dataloader";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Position, Slice } from "../../store/reading/keyset.ts";
import { countRows, readSlices, type List } from "../../store/reading/read-rows.ts";
import type { Row } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { cursorOf, parseCursor, type CursorScope } from "./cursor.ts";
import { noteStatement } from "./in-memory.ts";
import type { Entity } from "./load-entity.ts";
import { ROWS_PER_BATCH } from "./loader.ts";

export interface PageArguments {
  readonly first?: number | null;
  readonly after?: string | null;
  readonly last?: number | null;
  readonly before?: string | null;
  /** Such as TIME_DESC. */
  readonly orderBy?: string | null;
}

export interface LoadedPage<R extends Row> {
  readonly nodes: readonly Entity<R>[];
  /** Whether the list goes on in the direction of paging. */
  readonly hasMore: boolean;
}

/** One connection field of an operation. It reads the pages of all that field's parents at once. */
export class Pager<R extends Row> {
  readonly isBackward: boolean;
  private readonly context: Context;
  private readonly list: List<R>;
  private readonly scope: CursorScope;
  /** In the direction of paging, with one row more than the page. */
  private readonly slice: Slice;
  private pages: DataLoader<number, LoadedPage<R>> | undefined;
  private rowsBehind: DataLoader<number, R[]> | undefined;
  private counts: DataLoader<number, number> | undefined;

  constructor(context: Context, list: List<R>, args: PageArguments, defaultSize: number) {
    const order = args.orderBy ?? "IMPORT_ASC";
    const key = list.table.sortKeys[order.slice(0, order.lastIndexOf("_"))];
    this.context = context;
    this.list = list;
    this.scope = { table: list.table.name, datasetId: list.dataset.id, order };
    this.isBackward = args.last != null;
    const [after, before] = [args.after, args.before].map((cursor) =>
      cursor == null ? undefined : parseCursor(cursor, this.scope, key),
    );
    this.slice = {
      key,
      isDescending: order.endsWith("_DESC") !== this.isBackward,
      after: this.isBackward ? before : after,
      before: this.isBackward ? after : before,
      limit: pageSize(args, defaultSize) + 1,
    };
  }

  page(parent: number): Promise<LoadedPage<R>> {
    const { context, list, slice } = this;
    if (!this.pages) noteStatement(context, list.dataset);
    this.pages ??= new DataLoader(
      async (parents) =>
        (await readSlices(context, list, slice, parents)).map((rows) => {
          const hasMore = rows.length === slice.limit;
          if (hasMore) rows.pop();
          if (this.isBackward) rows.reverse();
          return {
            nodes: rows.map((row) => Object.assign(row, { dataset: list.dataset })),
            hasMore,
          };
        }),
      { maxBatchSize: Math.ceil(ROWS_PER_BATCH / slice.limit) },
    );
    return this.pages.load(parent);
  }

  /** Whether the list has anything at or behind the cursor that paging started from. */
  async hasBehind(parent: number): Promise<boolean> {
    const { key, isDescending, after } = this.slice;
    if (!after) return false;
    const justPast: Position = { ...after, id: after.id + (isDescending ? -1 : 1) };
    const slice = {
      key,
      isDescending: !isDescending,
      after: justPast,
      before: undefined,
      limit: 1,
    };
    this.rowsBehind ??= new DataLoader((parents) =>
      readSlices(this.context, this.list, slice, parents),
    );
    return (await this.rowsBehind.load(parent)).length > 0;
  }

  count(parent: number): Promise<number> {
    this.counts ??= new DataLoader((parents) => countRows(this.context, this.list, parents));
    return this.counts.load(parent);
  }

  cursorOf(row: R): string {
    const { key } = this.slice;
    const value = key ? (row[key.field as keyof R] as Position["value"]) : null;
    return cursorOf(this.scope, { id: row.id, value });
  }
}

/** `first` has a default, so it is there even when only `last` was given. */
function pageSize({ first, last }: PageArguments, defaultSize: number): number {
  if (last != null && first != null && first !== defaultSize) {
    const message = `Give either first (${first}) or last (${last}), not both.`;
    throw new FolkscopeError("BAD_USER_INPUT", message);
  }
  return last ?? first ?? defaultSize;
}
