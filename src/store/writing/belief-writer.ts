import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import { tableOf } from "../partitions/table-of.ts";

export type BeliefRow = readonly [
  matrix: string,
  source: number,
  target: number,
  weight: number,
  isPart?: boolean,
];

const CELL = "matrix, source_page_id, target_page_id";

const REPLACING = `ON CONFLICT (dataset_id, ${CELL}) DO UPDATE SET weight = excluded.weight
  WHERE beliefs.weight <> excluded.weight`;

/** A file replaces the stored matrix of its name. A cell that it gives twice gets the sum. */
export class BeliefWriter {
  changedBeliefs = 0;
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private hasStaged = false;
  /** Those that an earlier file of this write has begun, to which a further part only adds. */
  private readonly begun = new Set<string>();
  /** The matrices of the current file, and whether it replaces them. */
  private readonly inFile = new Map<string, boolean>();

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
    for (const [matrix, source, target, weight, isPart] of beliefs) {
      if (!this.inFile.has(matrix)) this.inFile.set(matrix, !(isPart && this.begun.has(matrix)));
      rows.row().text(matrix).integer(source).integer(target).float(weight);
    }
    await rows.copyTo(this.change.client, "staged_beliefs");
  }

  async endFile(): Promise<void> {
    if (!this.hasStaged) return;
    const { client, dataset } = this.change;
    // Looking for conflicts takes as long as inserting does, so the first matrix is spared that.
    const hasStored = dataset.partitions.includes("beliefs");
    if (hasStored) {
      await this.partitions.index("beliefs");
      await this.removeOldCells();
    }
    for (const matrix of this.inFile.keys()) this.begun.add(matrix);
    this.inFile.clear();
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

  /** Cells that come again are left in place, so that importing a file twice changes nothing. */
  private async removeOldCells(): Promise<void> {
    const { client, dataset } = this.change;
    const replaced = [...this.inFile].flatMap(([matrix, isReplaced]) => (isReplaced ? matrix : []));
    await client.query("ANALYZE staged_beliefs");
    const { rowCount } = await client.query(
      `DELETE FROM ${tableOf(dataset, "beliefs")} old WHERE matrix = ANY($1) AND NOT EXISTS (
         SELECT FROM staged_beliefs WHERE (${CELL}) = (old.matrix, old.source_page_id, old.target_page_id))`,
      [replaced],
    );
    if (rowCount) this.change.noteChange();
  }
}
