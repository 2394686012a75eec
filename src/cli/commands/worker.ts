import { Command } from "commander";
import { withContext } from "../with-context.ts";

export const command: Command = new Command("worker")
  .description("run queued jobs, without serving")
  .action(async () => {
    const log = (await import("../server-log.ts")).serverLog();
    const { workOnJobs } = await import("../../api/jobs/work-on-jobs.ts");
    await withContext(
      (context) => {
        log.info("waiting for jobs");
        return workOnJobs(context, context.signal);
      },
      (error) => log.error(error),
    );
  });
