import { didYouMean } from "../basics/did-you-mean.ts";
import { FolkscopeError } from "../basics/errors.ts";
import type { Format } from "./format.ts";
import { accessLog } from "./navigation/access-log.ts";
import { beliefMatrix } from "./navigation/belief-matrix.ts";
import { clickstream } from "./navigation/clickstream.ts";
import { pageTable } from "./navigation/page-table.ts";
import { pageTexts } from "./navigation/page-texts.ts";
import { requestTable } from "./navigation/request-table.ts";
import { trailList } from "./navigation/trail-list.ts";
import { wikispeedia } from "./navigation/wikispeedia.ts";
import { bibsonomy } from "./posts/bibsonomy.ts";
import { bibtex } from "./posts/bibtex.ts";
import { bookmarkHtml } from "./posts/bookmark-html.ts";
import { citeulike } from "./posts/citeulike.ts";
import { hetrec } from "./posts/hetrec.ts";
import { movielens } from "./posts/movielens.ts";
import { pinboard } from "./posts/pinboard.ts";
import { pints } from "./posts/pints.ts";
import { postTable } from "./posts/post-table.ts";
import { stackExchange } from "./posts/stack-exchange.ts";
import { tagrec } from "./posts/tagrec.ts";
import { userTable } from "./user-table.ts";

/** A file has the first format that recognises it, so the particular come before the general. */
export const FORMATS: readonly Format[] = [
  bookmarkHtml,
  pinboard,
  stackExchange,
  bibtex,
  wikispeedia,
  clickstream,
  accessLog,
  tagrec,
  bibsonomy,
  citeulike,
  pints,
  hetrec,
  movielens,
  pageTable,
  postTable,
  beliefMatrix,
  requestTable,
  userTable,
  trailList,
  pageTexts,
];

export const FORMAT_NAMES: readonly string[] = FORMATS.map(({ name }) => name);

/** These name only a layout, so what the table holds is still detected. */
const TABLE_LAYOUTS = ["csv", "tsv", "json", "jsonl", "parquet"];

/** The formats that `--format` leaves to choose from.  */
export function formatsNamed(given: string): readonly Format[] {
  const name = given.toLowerCase().replaceAll("_", "-");
  if (TABLE_LAYOUTS.includes(name)) return FORMATS.filter(({ readsTables }) => readsTables);
  if (FORMAT_NAMES.includes(name)) return [FORMATS[FORMAT_NAMES.indexOf(name)]];
  const hint = didYouMean(name, FORMAT_NAMES) || ` The formats are ${FORMAT_NAMES.join(", ")}.`;
  throw new FolkscopeError("BAD_USER_INPUT", `There is no format ${JSON.stringify(given)}.${hint}`);
}
