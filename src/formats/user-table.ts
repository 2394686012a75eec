import type { Format } from "./format.ts";
import { cleanName, cleanText } from "./reading/clean-text.ts";
import { MalformedRow, quoted } from "./reading/rows.ts";
import type { Sample } from "./reading/sample.ts";
import { columnsOf, noteColumns, plainHeader, requireColumn, tableOf } from "./tables/columns.ts";
import { eachRow, flagAt, textAt } from "./tables/table.ts";

const GENDERS = new Map([
  ["m", "male"],
  ["man", "male"],
  ["f", "female"],
  ["woman", "female"],
]);

/** A user column and any attribute columns, such as `gender` and `spammer`. */
export const userTable: Format = {
  name: "users",
  recognises(sample) {
    const { resource, url, tag, tags, target, gender, spammer } = columnsOf(sample);
    const user = userColumn(sample);
    if (!sample.table || user === undefined || (resource ?? tag ?? tags) !== undefined)
      return false;
    if ((gender ?? spammer) !== undefined) return true;
    // Other tables with a user column, such as ratings or friendships, have many rows for each.
    const names = sample.table.firstRows.map((row) => row[user]);
    return (url ?? target) === undefined && new Set(names).size === names.length;
  },
  read(reading) {
    const table = tableOf(reading);
    const user = requireColumn(reading, userColumn(reading.sample), "user");
    const { gender, spammer } = columnsOf(reading.sample);
    const attributes = table.columns
      .map((header, at) => ({ at, name: at === gender ? "gender" : header.toLowerCase() }))
      .filter(({ at, name }) => at !== user && at !== spammer && name !== "");
    noteColumns(reading, table, { user, spammer });
    reading.tally.settings.delete("columns not read");
    reading.tally.settings.set("attributes", attributes.map(({ name }) => name).join(", "));

    const seen = new Map<string, string>();
    return eachRow(reading, table, (row) => {
      const name = cleanName("user name", textAt(row, user));
      const values = new Map<string, string | null>();
      for (const { at, name: attribute } of attributes) {
        const value = cleanText("attribute", textAt(row, at)) ?? null;
        values.set(cleanName("attribute", attribute), at === gender ? spelledOut(value) : value);
      }
      const isSpammer = flagAt(row, spammer);
      const facts = JSON.stringify([...values.values(), isSpammer]);
      if ((seen.get(name) ?? facts) !== facts) {
        throw new MalformedRow(`the user ${quoted(name)} has an earlier row with other values.`);
      }
      seen.set(name, facts);
      return reading.records.user(name, values, isSpammer);
    });
  },
};

/** Beside a gender or a spam flag, a bare `name` or `id` can only be the user's. */
function userColumn(sample: Sample): number | undefined {
  const { user, gender, spammer } = columnsOf(sample);
  if (user !== undefined || (gender ?? spammer) === undefined) return user;
  const position = sample.table?.columns.findIndex((name) =>
    /^(?:id|name)$/.test(plainHeader(name)),
  );
  return position === -1 ? undefined : position;
}

function spelledOut(gender: string | null): string | null {
  const lowered = gender?.toLowerCase();
  return lowered === undefined ? null : (GENDERS.get(lowered) ?? lowered);
}
