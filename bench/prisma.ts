// The same work through Prisma and through SQL, which decides where the store uses each.
import { findDataset } from "../dist/store/datasets.js";
import { CopyRows } from "../dist/store/binary-copy.js";
import { loadColumns, integers } from "../dist/store/loading/load-columns.js";
import { findRows } from "../dist/store/reading/read-rows.js";
import { POSTS, USERS } from "../dist/store/reading/tables.js";
import { simulatedDataset } from "./support/datasets.ts";
import { sideBySide } from "./support/releases.ts";
import { timed } from "./support/timing.ts";

const ROWS = 20_000;

export default async function (bench) {
  const { database } = bench;
  const dataset = await findDataset(database.pool, await simulatedDataset(bench, "paper"));
  const datasetId = dataset.id;
  const reader = { database, signal: new AbortController().signal };
  const loading = await timed(() => database.prisma().then((loaded) => loaded.dataset.count()));
  const prisma = await database.prisma();
  const client = await database.pool.connect();

  const twenty = (round) => Array.from({ length: 20 }, (_, index) => 20 * round + index);
  const changes = (version) =>
    Array.from({ length: ROWS }, (_, userId) => ({
      datasetId: 0,
      version,
      userId,
      resourceId: 0,
      wasDeleted: false,
    }));
  const WORK = {
    "Find a user": {
      rounds: 501,
      sql: (id) => findRows(reader, dataset, USERS, "id", [id]),
      prisma: (id) => prisma.user.findFirst({ where: { datasetId, id } }),
    },
    "Read 20 posts with their tags": {
      rounds: 201,
      sql: (round) => findRows(reader, dataset, POSTS, "id", twenty(round)),
      prisma: (round) =>
        prisma.post.findMany({
          where: { datasetId, id: { in: twenty(round) } },
          include: { assignments: true },
        }),
    },
    "Read 20,000 posts for a snapshot": {
      rounds: 7,
      sql: () =>
        loadColumns(
          client,
          { table: "posts", dataset, orderBy: ["id"], end: ROWS },
          { user: integers("user_id"), resource: integers("resource_id") },
        ),
      prisma: () =>
        prisma.post.findMany({
          where: { datasetId, id: { lt: ROWS } },
          select: { userId: true, resourceId: true },
          orderBy: { id: "asc" },
        }),
    },
    "Write 20,000 rows": {
      rounds: 5,
      sql(round) {
        const rows = new CopyRows([
          "dataset_id",
          "version",
          "user_id",
          "resource_id",
          "was_deleted",
        ]);
        for (const { version, userId } of changes(2 * round))
          rows.row().integer(0).integer(version).integer(userId).integer(0).boolean(false);
        return rows.copyTo(client, "post_changes");
      },
      prisma: (round) => prisma.postChange.createMany({ data: changes(2 * round + 1) }),
    },
  };
  const rows = [];
  try {
    for (const [work, ways] of Object.entries(WORK)) {
      const { this: sql, peer } = await sideBySide(
        [ways.sql, ways.prisma],
        ways.rounds,
        async (way, round) => 1000 * (await timed(() => way(round))).seconds,
      );
      rows.push({ work, SQL: sql, Prisma: peer, "Prisma / SQL": peer / sql });
    }
  } finally {
    await client.query("DELETE FROM post_changes WHERE dataset_id = 0");
    client.release();
  }
  rows.push({ work: "Load Prisma, once in a process", Prisma: 1000 * loading.seconds });
  bench.report("Milliseconds, on simulated posts at paper size", rows);
}
