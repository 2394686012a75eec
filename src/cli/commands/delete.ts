import { createInterface } from "node:readline/promises";
import { Command } from "commander";
import { FolkscopeError } from "../../basics/errors.ts";
import { refuse } from "../../basics/refuse.ts";
import { inert, say } from "../terminal.ts";
import { withContext } from "../with-context.ts";

interface DeleteOptions {
  readonly user?: string;
  readonly yes?: boolean;
}

interface Erasure {
  readonly dataset: { readonly name: string };
  readonly posts: number;
  readonly requests: number;
}

const DELETE = "mutation ($dataset: String!) { deleteDataset(name: $dataset) }";
const ERASE = `mutation ($dataset: String!, $user: String!) {
  eraseUser(dataset: $dataset, user: $user) { dataset { name } posts requests }
}`;

export const command: Command = new Command("delete")
  .description("delete a data set, or erase one user from it")
  .argument("<dataset>", "the data set's name")
  .option("--user <name>", "erase only this user, also from the data sets derived from this one")
  .option("-y, --yes", "do not ask first")
  .action(async (dataset: string, { user, yes }: DeleteOptions) => {
    const doomed =
      user === undefined ? `the data set "${dataset}"` : `the user "${user}" of "${dataset}"`;
    if (!yes) await confirm(`Delete ${doomed} for good?`);
    const { queryData } = await import("../query-data.ts");
    await withContext(async (context) => {
      if (user === undefined) {
        await queryData(context, DELETE, { dataset });
        return say(`Deleted ${doomed}.`);
      }
      const { eraseUser } = await queryData<{ eraseUser: Erasure[] }>(context, ERASE, {
        dataset,
        user,
      });
      for (const { dataset: from, posts, requests } of eraseUser) {
        say(`Erased "${user}" from "${from.name}". Posts: ${posts}. Requests: ${requests}.`);
      }
    });
  });

async function confirm(question: string): Promise<void> {
  if (!process.stdin.isTTY) {
    refuse(`${question} There is no terminal to ask, so pass --yes.`);
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question.
  const answer = await terminal.question(`${inert(question)} [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim()))
    throw new FolkscopeError("CANCELLED", "Nothing was deleted.");
}
