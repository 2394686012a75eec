import { splitAt } from "../../reading/rows.ts";
import type { LogEntry } from "./log-entry.ts";
import { entryOfFields, meaningOf, type Field, type Fields } from "./named-fields.ts";

/** A value without spaces, or one in quotes. */
const VALUE = /"((?:[^"]|"")*)"(?= |$)|[^ ]+/g;

/**
 * The W3C extended format of IIS and CloudFront. Directives such as `#Fields:` describe the lines
 * after them, and come again whenever the server restarts.
 */
export class W3cLines {
  private columns: [field: Field, position: number][] = [];
  private columnCount = 0;
  private date: string | undefined;
  private isIis = false;
  private isCloudFront = false;

  parse(line: string): LogEntry | undefined {
    if (line.startsWith("#")) this.follow(line);
    if (line.startsWith("#") || this.columnCount === 0) return undefined;
    const values = valuesOf(line.trim());
    if (values.length !== this.columnCount) return undefined;
    const fields: Fields = { date: this.date };
    for (const [field, position] of this.columns) fields[field] = values[position];
    if (this.isIis) {
      // IIS decodes the path, and then writes a plus for each space.
      fields.path &&= fields.path.replaceAll("+", "%20");
      fields.agent &&= fields.agent.replaceAll("+", " ");
    }
    if (this.isCloudFront) {
      // CloudFront encodes percent signs once more.
      for (const field of ["path", "query", "referer"] as const) {
        fields[field] &&= fields[field].replaceAll("%25", "%");
      }
      fields.agent &&= fields.agent.replace(/%(?:25)?20/g, " ");
    }
    return entryOfFields(fields);
  }

  private follow(directive: string): void {
    const [name, ...values] = directive.trim().split(/\s+/);
    if (name === "#Software:") this.isIis = values[0] === "Microsoft";
    if (name === "#Date:") this.date = values[0];
    if (name !== "#Fields:") return;
    this.isCloudFront = values.includes("x-edge-location");
    this.columnCount = values.length;
    const known = values.flatMap((value, position) => {
      const meaning = meaningOf(value);
      return meaning ? { ...meaning, position } : [];
    });
    // Of two columns for one field, the more reliable is read last.
    known.sort((left, right) => right.rank - left.rank);
    this.columns = known.map(({ field, position }) => [field, position]);
  }
}

function valuesOf(line: string): string[] {
  if (line.includes("\t")) return splitAt(line, "\t");
  if (!line.includes(' "')) return splitAt(line, " ");
  return Array.from(line.matchAll(VALUE), ([plain, inQuotes]) => inQuotes ?? plain);
}
