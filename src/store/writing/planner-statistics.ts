import type { Queryable } from "../datasets.ts";

/** Below this many new rows, a data set is quick to query under any plan. */
const ROWS_WORTH_ANALYZING = 5000;
const GROWTH_BETWEEN_GLANCES = 8;

interface NewRows {
  readonly newAssignments: number;
  readonly newRequests: number;
}

/** Keeps the planner aware of the rows that a large write has added and not yet committed. */
export class PlannerStatistics {
  private readonly client: Queryable;
  private nextGlanceAt = ROWS_WORTH_ANALYZING;

  constructor(client: Queryable) {
    this.client = client;
  }

  /**
   * Autovacuum cannot see those rows. After a deletion or a failed import it records the tables as
   * empty, and the writer's lookups then take any index, which makes an import quadratic.
   */
  async glance(rows: NewRows): Promise<void> {
    const written = rows.newAssignments + rows.newRequests;
    if (written <= this.nextGlanceAt) return;
    this.nextGlanceAt = written * GROWTH_BETWEEN_GLANCES;
    await this.analyze(rows, ["posts", "assignments"], ["requests"], 3);
  }

  /** The first query must not be planned as if the data set were empty. */
  finish(rows: NewRows): Promise<void> {
    return this.analyze(
      rows,
      ["users", "tags", "resources", "posts", "assignments"],
      ["pages", "requests"],
      30,
    );
  }

  private async analyze(
    rows: NewRows,
    ofPosts: string[],
    ofRequests: string[],
    target: number,
  ): Promise<void> {
    const tables = [
      ...(rows.newAssignments > ROWS_WORTH_ANALYZING ? ofPosts : []),
      ...(rows.newRequests > ROWS_WORTH_ANALYZING ? ofRequests : []),
    ];
    if (tables.length === 0) return;
    await this.client.query(
      `SET LOCAL default_statistics_target = ${target}; ANALYZE (SKIP_LOCKED) ${tables.join()}`,
    );
  }
}
