import { Numbering } from "../basics/off-heap/numbering.ts";
import { Texts } from "../basics/off-heap/texts.ts";
import type { Format } from "./format.ts";
import { MAX_ATTRIBUTE_NAME_LENGTH } from "./limits.ts";
import { clientColumns } from "./navigation/client-cells.ts";
import { cleanName, cleanText } from "./reading/clean-text.ts";
import { MalformedRow, quoted } from "./reading/rows.ts";
import type { Sample } from "./reading/sample.ts";
import type { Table } from "./reading/table.ts";
import { filledCells, kindOfCells } from "./tables/cell-kinds.ts";
import { eachRow, flagAt, textAt } from "./tables/cells.ts";
import { columnsOf, noteColumns, requireColumn, tableOf } from "./tables/columns.ts";
import { plainHeader } from "./tables/roles.ts";
import { withWholeIds } from "./tables/whole-ids.ts";

const GENDERS = new Map([
  ["m", "male"],
  ["man", "male"],
  ["f", "female"],
  ["woman", "female"],
]);

/** A user column and any attribute columns, such as `gender` and `spammer`. */
export const userTable: Format = {
  name: "users",
  readsTables: true,
  isSupplement: true,
  recognises(sample) {
    const { resource, url, tag, tags, time, target, gender, spammer } = columnsOf(sample);
    const user = userColumn(sample);
    if (!sample.table || user === undefined) return false;
    if ((gender ?? spammer) !== undefined) return true;
    const isOfEvents =
      time !== undefined && /^(?:time|timestamp|date)$/i.test(sample.table.columns[time]);
    if (isOfEvents || (resource ?? url ?? tag ?? tags ?? target) !== undefined) return false;
    // URLs or paths under an unknown header may be the resources of posts, or the targets of requests.
    const { columns, firstRows } = sample.table;
    const kinds = columns.map((_, at) => kindOfCells(filledCells(firstRows, at)));
    return !kinds.includes("url") && !kinds.includes("path") && hasOneRowEach(sample.table, user);
  },
  isOwnExport,
  takes: () => ["columns", "userSample"],
  read(reading) {
    const table = tableOf(reading);
    const user = requireColumn(reading, userColumn(reading.sample), "user");
    const { spammer, simulated, ...found } = columnsOf(reading.sample);
    const isExport = isOwnExport(reading.sample);
    // An export's attributes keep their names, so `sex` does not become `gender`.
    const gender = isExport ? undefined : found.gender;
    const clients = isExport ? [] : clientColumns(table);
    const read = [...table.columns.keys()].filter((at) => !clients.includes(at));
    const attributes = table.columns
      .map((header, at) => ({ at, name: at === gender ? "gender" : header.toLowerCase() }))
      .filter(
        ({ at, name }) => ![user, spammer, simulated, ...clients].includes(at) && name !== "",
      );
    reading.usedColumns = noteColumns(reading, table, { user, gender, spammer }, read);
    reading.tally.settings.set("attributes", attributes.map(({ name }) => name).join(", "));

    const [seen, factsSeen] = [new Numbering(), new Texts()];
    return eachRow(reading, isExport ? table : withWholeIds(table, [user]), (row) => {
      const name = cleanName("user name", textAt(row, user));
      const values = new Map<string, string | null>();
      for (const attribute of attributes)
        values.set(...cleanAttribute(attribute.name, textAt(row, attribute.at)));
      const isSpammer = flagAt(row, spammer);
      const facts = JSON.stringify([...values.values(), isSpammer]);
      if (seen.has(name) && !factsSeen.holds(seen.find(name), facts)) {
        throw new MalformedRow(`the user ${quoted(name)} has an earlier row with other values.`);
      }
      factsSeen.set(seen.add(name), facts);
      return reading.records.user(name, values, isSpammer);
    });
  },
};

/** An export is known by its first two headers, since attributes such as `tags` would suggest posts. */
function isOwnExport({ table, options }: Sample): boolean {
  const startsAlike = table?.columns[0] === "user" && table.columns[1] === "spammer";
  if (!startsAlike || options.columns) return false;
  // Two names that differ only in their line ends look alike in the sample.
  const users = new Set(table.firstRows.map(([user]) => user));
  return users.size >= 0.9 * table.firstRows.length;
}

/** Other tables with a user column, such as posts, ratings or friendships, have many rows for each. */
function hasOneRowEach({ firstRows }: Table, user: number): boolean {
  return new Set(firstRows.map((row) => row[user])).size === firstRows.length;
}

/** Beside a gender or a spam flag, a bare `name` or `id` can only be the user's. */
function userColumn(sample: Sample): number | undefined {
  const { user, gender, spammer } = columnsOf(sample);
  if (user !== undefined || (gender ?? spammer) === undefined) return user;
  const position = sample.table?.columns.findIndex((name) =>
    /^(?:id|name)$/.test(plainHeader(name)),
  );
  return position === -1 ? undefined : position;
}

/** An attribute as it is stored. A blank value is null, which removes the stored one. */
export function cleanAttribute(name: string, value: string): [name: string, value: string | null] {
  if (name.length > MAX_ATTRIBUTE_NAME_LENGTH) {
    throw new MalformedRow(
      `the attribute ${quoted(name)} has a name of more than ${MAX_ATTRIBUTE_NAME_LENGTH} characters.`,
    );
  }
  const attribute = cleanName("attribute", name.toLowerCase());
  const text = cleanText("attribute", value) ?? null;
  if (attribute !== "gender" || text === null) return [attribute, text];
  return [attribute, GENDERS.get(text.toLowerCase()) ?? text.toLowerCase()];
}
