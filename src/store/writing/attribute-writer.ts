import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";

export type AttributeRow = readonly [page: number, name: string, value: string];

const COLUMNS = "page_id, name, position, value";

/** Each value once, numbered within its attribute in the order in which it was first given. */
const GIVEN = `SELECT page_id, name,
    row_number() OVER (PARTITION BY page_id, name ORDER BY min(position))::int - 1 AS position, value
  FROM staged_attributes GROUP BY page_id, name, value`;

/** The values that one write gives for an attribute of a page replace the stored ones. */
export class AttributeWriter {
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private stagedRows = 0;

  constructor(change: DatasetChange, partitions: NewPartitions) {
    this.change = change;
    this.partitions = partitions;
  }

  async write(attributes: readonly AttributeRow[]): Promise<void> {
    if (attributes.length === 0) return;
    const { client } = this.change;
    if (this.stagedRows === 0) {
      await client.query(
        `CREATE TEMPORARY TABLE staged_attributes AS SELECT ${COLUMNS} FROM page_attributes WITH NO DATA`,
      );
    }
    const rows = new CopyRows(COLUMNS.split(", "));
    for (const [page, name, value] of attributes) {
      rows.row().integer(page).text(name).integer(this.stagedRows++).text(value);
    }
    await rows.copyTo(client, "staged_attributes");
  }

  async finish(): Promise<void> {
    if (this.stagedRows === 0) return;
    const { client, dataset } = this.change;
    const hasStored = dataset.partitions.includes("page_attributes");
    const table = await this.partitions.toFill("page_attributes");
    await client.query("ANALYZE staged_attributes");
    const removed = !hasStored
      ? undefined
      : await client.query(
          `DELETE FROM ${table} stored WHERE (page_id, name) IN (SELECT page_id, name FROM staged_attributes)
           AND NOT EXISTS (SELECT FROM (${GIVEN}) given
             WHERE (page_id, name, position, value) = (stored.page_id, stored.name, stored.position, stored.value))`,
        );
    const added = await client.query(
      `INSERT INTO ${table} (dataset_id, ${COLUMNS}) SELECT $1, * FROM (${GIVEN}) given
       ${hasStored ? "ON CONFLICT DO NOTHING" : ""}`,
      [dataset.id],
    );
    await client.query("DROP TABLE staged_attributes");
    if (removed?.rowCount || added.rowCount) this.change.noteChange();
  }
}
