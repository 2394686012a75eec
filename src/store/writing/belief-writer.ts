import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";

export type BeliefRow = readonly [matrix: string, source: number, target: number, weight: number];

const CELL = "matrix, source_page_id, target_page_id";

const REPLACING = `ON CONFLICT (dataset_id, ${CELL}) DO UPDATE SET weight = excluded.weight
  WHERE beliefs.weight <> excluded.weight`;

/** A cell that a file gives twice gets the sum. A later file's weight replaces the stored one. */
export class BeliefWriter {
  changedBeliefs = 0;
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private hasStaged = false;

  constructor(change: DatasetChange, partitions: NewPartitions) {
    this.change = change;
    this.partitions = partitions;
  }

  async write(beliefs: readonly BeliefRow[]): Promise<void> {
    if (beliefs.length === 0) return;
    if (!this.hasStaged) {
      await this.change.client.query(
        `CREATE TEMPORARY TABLE staged_beliefs AS SELECT ${CELL}, weight FROM beliefs WITH NO DATA`,
      );
      this.hasStaged = true;
    }
    const rows = new CopyRows([...CELL.split(", "), "weight"]);
    for (const [matrix, source, target, weight] of beliefs) {
      rows.row().text(matrix).integer(source).integer(target).float(weight);
    }
    await rows.copyTo(this.change.client, "staged_beliefs");
  }

  async endFile(): Promise<void> {
    if (!this.hasStaged) return;
    const { client, dataset } = this.change;
    // Looking for conflicts takes as long as inserting does, so the first matrix is spared that.
    const hasStored = dataset.partitions.includes("beliefs");
    if (hasStored) await this.partitions.index("beliefs");
    const { rowCount } = await client.query(
      `INSERT INTO ${await this.partitions.toFill("beliefs")} AS beliefs (dataset_id, ${CELL}, weight)
       SELECT $1, ${CELL}, sum(weight) FROM staged_beliefs GROUP BY ${CELL} ORDER BY ${CELL}
       ${hasStored ? REPLACING : ""}`,
      [dataset.id],
    );
    await client.query("DROP TABLE staged_beliefs");
    this.hasStaged = false;
    this.changedBeliefs += rowCount ?? 0;
    if (rowCount) this.change.noteChange();
  }
}
