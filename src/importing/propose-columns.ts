import { givenColumns, type ReadOptions } from "../formats/read-options.ts";
import type { Table } from "../formats/reading/table.ts";
import { filledCells, kindOfCells, type CellKind } from "../formats/tables/cell-kinds.ts";
import { findColumns } from "../formats/tables/columns.ts";
import { insideOfList } from "../formats/tables/printed-lists.ts";

/** From this many rows on, a column whose values never repeat holds neither users nor tags. */
const ROWS_TO_REPEAT = 30;
const ROW_NUMBER = /^(?:id|no|nr|#|index|row)\.?$/i;
const RATING = /rating|score|weight|count|progress/i;

/** Words in an unusual header that hint at its role. */
const HINTS_AT_USER =
  /user|owner|tagger|member|participant|respondent|student|pupil|person|reader|e-?mail|login|account|^name$|\b(?:who|by)\b/i;
const HINTS_AT_TAGS = /tag|keyword|topic|subject|label|shelves|categor/i;

export interface Proposal {
  /** The whole of `--columns`, with NAME for a role that no column seems to play. */
  readonly columns: readonly [role: string, column: string][];
  /** The roles that neither a header nor an option settles. */
  readonly lacking: readonly string[];
  readonly isComplete: boolean;
  /** Whether the table seems to be one person's list, which needs `--user` and no column. */
  readonly isOnePersons: boolean;
}

interface Column {
  readonly name: string;
  readonly kind: CellKind | undefined;
  readonly repeats: boolean;
  readonly hasLists: boolean;
}

/** Guesses the roles of unknown columns from their cells. The guess is only ever shown. */
export function proposeColumns(table: Table, options: ReadOptions): Proposal {
  const found = findColumns(table.columns, options);
  const { user, resource, url, tag, tags, title, time, referer } = found;
  const free = table.columns
    .map((_, at) => describe(table, at))
    .filter(({ name }, at) => name !== "" && !Object.values(found).includes(at));
  const take = (
    fits: (column: Column) => boolean,
    fromEnd: boolean = false,
  ): Column | undefined => {
    const at = fromEnd ? free.findLastIndex(fits) : free.findIndex(fits);
    return at < 0 ? undefined : free.splice(at, 1)[0];
  };
  const isOf =
    (...kinds: CellKind[]) =>
    (column: Column) =>
      kinds.some((kind) => kind === column.kind);
  const isName = isOf("text", "number");
  const isShared = (column: Column): boolean => isName(column) && column.repeats;

  const guesses = new Map<string, Column | undefined>();
  const when = time === undefined ? take(isOf("time")) : undefined;
  const hasTags = (tag ?? tags) !== undefined;
  const hintsAtTags = ({ name }: Column): boolean => HINTS_AT_TAGS.test(name);
  const lists = hasTags
    ? undefined
    : (take((column) => column.hasLists && hintsAtTags(column)) ??
      take(({ hasLists }) => hasLists, true));
  const needsUser = (user ?? options.user) === undefined;
  const hinted = needsUser && take((column) => isName(column) && HINTS_AT_USER.test(column.name));
  // Where many people tag, some works come up more than once.
  const isOnePersons = needsUser && !hinted && title !== undefined && isEachOnce(table, title);
  const mayBeUser = (column: Column): boolean =>
    isShared(column) && !ROW_NUMBER.test(column.name) && !hintsAtTags(column);
  if (needsUser && !isOnePersons) guesses.set("user", hinted || take(mayBeUser));
  if (!hasTags && !lists && free.some(isOf("path"))) {
    const [target, source] = [take(isOf("path"), true), take(isOf("path", "url"))];
    if (source && referer === undefined) guesses.set("referer", source);
    guesses.set("target", target);
  } else {
    if ((resource ?? url) === undefined) {
      const byTitle = title === undefined ? undefined : describe(table, title);
      guesses.set("resource", take(isOf("url", "path")) ?? byTitle ?? take(isName));
    }
    const isWord = (column: Column): boolean => column.kind === "text" && column.repeats;
    const mayBeTagId = (column: Column): boolean => isShared(column) && !RATING.test(column.name);
    const oneTag = (): Column | undefined =>
      take((column) => isName(column) && hintsAtTags(column)) ?? take(isWord) ?? take(mayBeTagId);
    if (!hasTags) guesses.set(lists ? "tags" : "tag", lists ?? oneTag());
  }
  const lacking = [...(isOnePersons ? ["user"] : []), ...guesses.keys()];
  if (when) guesses.set("time", when);
  const proposed = [...guesses].flatMap(([role, column]) => {
    const columns = role === "tag" && column ? [column, ...numberedAlike(column, free)] : [column];
    return columns.map((one): [string, string] => [role, one?.name ?? "NAME"]);
  });
  return {
    columns: [...givenColumns(options), ...proposed],
    lacking,
    isOnePersons,
    isComplete: [...guesses.values()].every(Boolean),
  };
}

function isEachOnce({ firstRows }: Table, at: number): boolean {
  const cells = filledCells(firstRows, at);
  return new Set(cells).size > 0.95 * cells.length;
}

function describe({ columns, firstRows }: Table, at: number): Column {
  const cells = filledCells(firstRows, at);
  const kind = kindOfCells(cells);
  const lists = cells.filter((cell) => /[,;|]|></.test(cell) || insideOfList(cell) !== undefined);
  const items = cells.flatMap((cell) => cell.split(/[,;|]|></)).map((item) => item.trim());
  const repeats = cells.length < ROWS_TO_REPEAT || new Set(items).size < 0.9 * items.length;
  const hasLists = kind === "text" && repeats && lists.length > 0.2 * cells.length;
  return { name: columns[at], kind, repeats, hasLists };
}

/** `Topic 2` and `Topic 3` go with `Topic 1`. */
function numberedAlike({ name }: Column, others: readonly Column[]): Column[] {
  const stemOf = (header: string): string | undefined => /^(\D+)\d+$/.exec(header)?.[1];
  return others.filter(
    (other) => stemOf(name) !== undefined && stemOf(other.name) === stemOf(name),
  );
}
