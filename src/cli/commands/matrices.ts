import { Command } from "commander";
import { inert, say } from "../terminal.ts";
import { withContext } from "../with-context.ts";

const DELETE = `mutation ($dataset: String!, $name: String!) {
  deleteMatrix(dataset: $dataset, name: $name)
}`;

export const command: Command = new Command("matrices")
  .description("list the belief matrices that were imported as hypotheses, or delete one")
  .argument("<dataset>", "the data set's name")
  .option("--delete <name>", "delete this matrix")
  .action(async (dataset: string, { delete: name }: { delete?: string }) => {
    const { queryData } = await import("../query-data.ts");
    const { describeMatrix, matricesOf } = await import("../matrix-report.ts");
    await withContext(async (context) => {
      if (name !== undefined) {
        await queryData(context, DELETE, { dataset, name });
        return say(`Deleted the matrix "${name}" of "${dataset}".`);
      }
      const matrices = await matricesOf(context, dataset);
      if (matrices.length === 0) say(`"${dataset}" has no belief matrices.`);
      for (const matrix of matrices) process.stdout.write(`${inert(describeMatrix(matrix))}\n`);
    });
  });
