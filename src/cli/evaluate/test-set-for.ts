import type { Context } from "../../api/context.ts";
import { givenProtocol } from "../../api/evaluation/arguments.ts";
import { DateTime } from "../../api/scalars.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import { currentTestSet } from "../../compute/evaluation/current-test-set.ts";
import type { GivenProtocol, Protocol } from "../../evaluation/protocol.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { datasetNamed } from "../../store/datasets.ts";
import { protocolInput, type ProtocolOptions } from "./protocol-options.ts";

export function protocolFrom(options: ProtocolOptions): GivenProtocol {
  const { cutAt, ...input } = protocolInput(options);
  try {
    return givenProtocol({
      ...input,
      cutAt: cutAt === undefined ? null : DateTime.parseValue(cutAt),
    });
  } catch (error) {
    throw new FolkscopeError("BAD_USER_INPUT", `--cut-at: ${(error as Error).message}`);
  }
}

/** The split itself, for work on this machine that reads all of its posts. */
export async function testSetFor(
  context: Context,
  name: string,
  protocol: Protocol,
): Promise<TestSet> {
  const dataset = await datasetNamed(context.database.pool, name);
  return currentTestSet(context, await currentSnapshot(context, dataset), protocol);
}
