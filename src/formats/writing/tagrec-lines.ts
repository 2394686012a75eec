import { FolkscopeError } from "../../basics/errors.ts";
import { quoted } from "../reading/rows.ts";
import { mapRows, type OutputTable } from "./output-table.ts";
import { textRows } from "./text-rows.ts";

/** A larger number would be read back as milliseconds. */
const MAX_SECONDS = 1e10;

/**
 * `"user";"resource";"seconds";"tag,tag";""`, from rows that start with the user, the resource, the
 * tags and the time. The format has no way to escape anything.
 */
export function writeTagRec({ batches }: OutputTable): AsyncGenerator<Uint8Array> {
  const reordered = mapRows(batches, ([user, resource, tags, time]) => [
    user,
    resource,
    time,
    tags,
  ]);
  return textRows(reordered, [
    (user) => `"${name("user", user as string)}";`,
    (resource) => `"${name("resource", resource as string)}";`,
    (time) => `"${time === null ? "" : seconds(time as number)}";`,
    (tags) => `"${(tags as string[]).map(tag).join()}";""\n`,
  ]);
}

function name(kind: string, text: string): string {
  const flaw = /["\r\n\u2028\u2029]/.exec(text)?.[0];
  if (flaw === undefined) return text;
  return refuse(
    `the ${kind} ${quoted(text)}, which has ${described(flaw)}`,
    "Choose another format",
  );
}

function tag(text: string): string {
  const flaw = /[,\r\n\u2028\u2029]|";/.exec(text)?.[0];
  if (flaw === undefined) return text;
  const fix = "Rename the tag, filter out its posts or choose another format";
  return refuse(`the tag ${quoted(text)}, which has ${described(flaw)}`, fix);
}

function seconds(milliseconds: number): number {
  const isWhole = milliseconds % 1000 === 0;
  if (isWhole && Math.abs(milliseconds / 1000) < MAX_SECONDS) return milliseconds / 1000;
  const time = `the time ${new Date(milliseconds).toISOString()}`;
  return isWhole
    ? refuse(`${time}, which is too far from 1970`, "Choose another format")
    : refuse(
        `${time}, which has a fraction of a second`,
        "Ask for whole seconds or choose another format",
      );
}

function described(flaw: string): string {
  return (
    { ",": "a comma", '"': "a quote", '";': "a quote before a semicolon" }[flaw] ?? "a line break"
  );
}

function refuse(what: string, fix: string): never {
  throw new FolkscopeError("BAD_USER_INPUT", `TagRec's format cannot hold ${what}. ${fix}.`);
}
