import type { Database } from "../database.ts";
import { prismaIn } from "../prisma.ts";
import { consistentRead } from "../transaction.ts";
import { rereadDataset, type Dataset } from "../datasets.ts";

export type Statistics = Record<"users" | "resources" | "tags" | "posts" | "assignments", number>;

/** Names that only a log or a list of titles brought have no posts, and are not counted. */
export function countStatistics({ pool }: Database, dataset: Dataset): Promise<Statistics> {
  return consistentRead(pool, async (client) => {
    const prisma = await prismaIn(client);
    const where = { datasetId: (await rereadDataset(client, dataset)).id, postCount: { gt: 0 } };
    const users = await prisma.user.aggregate({ where, _count: true, _sum: { postCount: true } });
    const tags = await prisma.tag.aggregate({ where, _count: true, _sum: { postCount: true } });
    return {
      users: users._count,
      tags: tags._count,
      resources: await prisma.resource.count({ where }),
      posts: users._sum.postCount ?? 0,
      assignments: tags._sum.postCount ?? 0,
    };
  });
}
