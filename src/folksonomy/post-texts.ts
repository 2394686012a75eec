import { textColumn, type TextColumn } from "../basics/text-column.ts";
import { Names, type NamesData } from "./names.ts";

/**
 * What authors wrote, for the posts that have any text. They are found by user and resource, since
 * every subset of a folksonomy numbers its posts anew.
 */
export interface PostTexts {
  /** Each is a `postKey`. Its id is the position of that post's texts. */
  readonly keys: NamesData;
  /** Empty where there is none. */
  readonly titles: TextColumn;
  readonly descriptions: TextColumn;
}

export function postKey(user: number, resource: number): string {
  return `${user} ${resource}`;
}

export function noPostTexts(): PostTexts {
  return { keys: Names.of([]).data, titles: textColumn([]), descriptions: textColumn([]) };
}
