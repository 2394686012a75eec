import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type AsyncBuffer,
  type DecodedArray,
  type FileMetaData,
  type RowGroup,
  type SchemaElement,
} from "hyparquet";
import { FolkscopeError } from "../../basics/errors.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { quoted } from "../reading/rows.ts";
import { badFile, tooLarge, type SourceFile } from "../reading/source-file.ts";
import { CODECS } from "./parquet-codecs.ts";
import { checkFooter, checkGroup, checkPages } from "./parquet-sizes.ts";
import { parsersFor, withClocks } from "./parquet-values.ts";

/** A row group stays in columns, which take a fraction of the memory that its rows would. */
export interface RowGroupCells {
  readonly rowCount: number;
  /** Nothing for a column that was not asked for. */
  readonly columns: readonly (DecodedArray | undefined)[];
}

/** Decodes chosen columns of a Parquet file, once their sizes have been checked. */
export class ParquetFile {
  readonly columns: readonly string[];
  readonly rowCount: number;
  private readonly source: SourceFile;
  private readonly bytes: AsyncBuffer;
  private readonly metadata: FileMetaData;
  private readonly elements: readonly SchemaElement[];
  /** Surveys of the columns come back to the first group several times. */
  private readonly firstGroup: (DecodedArray | undefined)[];

  static async open(source: SourceFile): Promise<ParquetFile> {
    const bytes = await asyncBufferFromFile(await source.onDisk());
    try {
      await checkFooter(source, bytes);
      return new ParquetFile(source, bytes, await parquetMetadataAsync(bytes));
    } catch (error) {
      throw damaged(source, error);
    }
  }

  private constructor(source: SourceFile, bytes: AsyncBuffer, metadata: FileMetaData) {
    this.source = source;
    this.bytes = bytes;
    this.metadata = metadata;
    this.elements = parquetSchema(metadata).children.map(({ element }) => element);
    if (this.elements.length > MAX_COLUMNS)
      throw tooLarge(source, `a table may have ${MAX_COLUMNS} columns.`);
    this.columns = this.elements.map(({ name }) => name ?? "");
    this.rowCount = Number(metadata.num_rows);
    this.firstGroup = this.columns.map(() => undefined);
  }

  /** The first group. A column that cannot be decoded stays empty, since it may never be used. */
  async preview(wanted: readonly number[]): Promise<RowGroupCells> {
    const group = this.metadata.row_groups.at(0);
    if (group) await this.fill(this.firstGroup, group, wanted, true);
    return { rowCount: Number(group?.num_rows ?? 0), columns: this.firstGroup };
  }

  async *groups(wanted: readonly number[]): AsyncGenerator<RowGroupCells> {
    let done = 0;
    for (const [index, group] of this.metadata.row_groups.entries()) {
      const columns = index === 0 ? this.firstGroup : this.columns.map(() => undefined);
      await this.fill(columns, group, wanted, false);
      yield { rowCount: Number(group.num_rows), columns };
      done += Number(group.num_rows);
    }
    if (done !== this.rowCount)
      throw damaged(this.source, new Error(`it has ${done} of its ${this.rowCount} rows`));
  }

  private async fill(
    cells: (DecodedArray | undefined)[],
    group: RowGroup,
    wanted: readonly number[],
    mayFail: boolean,
  ): Promise<void> {
    const missing = wanted.filter((at) => !cells[at]);
    try {
      const names = new Set(missing.map((at) => this.columns[at]));
      const chunks = group.columns.filter(({ meta_data: chunk }) =>
        names.has(chunk?.path_in_schema[0] ?? ""),
      );
      checkGroup(this.source, { ...group, columns: chunks });
      await checkPages(this.source, this.bytes, { ...group, columns: chunks });
    } catch (error) {
      throw damaged(this.source, error);
    }
    for (const at of missing) {
      try {
        cells[at] = await this.decode(group, at);
      } catch (error) {
        if (mayFail) continue;
        const problem = `the column ${quoted(this.columns[at])} is damaged, or holds neither text, numbers nor times`;
        throw badFile(this.source, `${problem}: ${(error as Error).message}.`);
      }
    }
  }

  private async decode(group: RowGroup, at: number): Promise<DecodedArray> {
    const element = this.elements[at];
    const scan = await parquetScan({
      file: this.bytes,
      metadata: { ...this.metadata, row_groups: [group], num_rows: group.num_rows },
      columns: [element.name],
      compressors: CODECS,
      parsers: parsersFor(element),
    });
    const rowEnd = Number(group.num_rows);
    const cells = await scan.readColumn({ column: element.name, rowStart: 0, rowEnd });
    if (cells.length !== rowEnd) throw new Error("it lacks rows");
    return withClocks(element, cells);
  }
}

function damaged(source: SourceFile, error: unknown): FolkscopeError {
  if (error instanceof FolkscopeError) return error;
  return badFile(source, `this Parquet file is cut off or damaged: ${(error as Error).message}.`);
}
