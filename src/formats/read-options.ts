import type { UserSample } from "../folksonomy/sample-users.ts";
import type { Routes } from "../trails/routes.ts";

export type DateOrder = "DMY" | "MDY";

export type TimeUnit = "SECONDS" | "MILLISECONDS" | "MICROSECONDS" | "SPREADSHEET_DAYS";

/** What a file cannot settle by itself, and which of its rows to keep. */
export interface ReadOptions {
  readonly format?: string;
  /**
   * For each role, such as `user`, the name of a column or its position from 1. Tags may have
   * several.
   */
  readonly columns?: Readonly<Record<string, string | readonly string[]>>;
  readonly tagSeparator?: string;
  /** Whose posts they are, in a file that names no user. */
  readonly user?: string;
  readonly encoding?: string;
  readonly timeZone?: string;
  readonly dateOrder?: DateOrder;
  readonly timeUnit?: TimeUnit;
  /** The host whose referers count as the site's own. */
  readonly site?: string;
  readonly routes?: Routes;
  /** The name of the hypothesis that a belief matrix becomes. */
  readonly hypothesis?: string;

  readonly skipMalformed?: boolean;
  readonly keepAutomaticTags?: boolean;
  readonly includePrivate?: boolean;
  readonly includeSpammers?: boolean;
  readonly userSample?: UserSample;
  /** Seconds since 1970. Rows are kept from `since` up to, but not including, `until`. */
  readonly since?: number;
  readonly until?: number;
}

/** Each column that the user named, with its role. */
export function givenColumns({ columns = {} }: ReadOptions): [role: string, column: string][] {
  return Object.entries(columns).flatMap(([role, given]) =>
    [given].flat().map((column): [string, string] => [role, column]),
  );
}

/** The options that only some files can follow, as the command line spells them. */
export const FILE_OPTIONS = {
  columns: "--columns",
  tagSeparator: "--tag-separator",
  user: "--user",
  hypothesis: "--hypothesis",
  timeZone: "--time-zone",
  dateOrder: "--date-order",
  timeUnit: "--time-unit",
  since: "--since",
  until: "--until",
  userSample: "--user-share",
} as const satisfies Partial<Record<keyof ReadOptions, string>>;

export type FileOption = keyof typeof FILE_OPTIONS;

export const TIME_OPTIONS: readonly FileOption[] = [
  "timeZone",
  "dateOrder",
  "timeUnit",
  "since",
  "until",
];

/** The options that have an effect on any file whose rows have a user and a time. */
export const EVENT_OPTIONS: readonly FileOption[] = [...TIME_OPTIONS, "userSample"];
