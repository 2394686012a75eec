import { ignoreProgress, type Progress } from "../basics/progress.ts";
import type { Format } from "../formats/format.ts";
import { plainHost } from "../formats/navigation/site.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import { Reading, type Surroundings } from "../formats/reading/reading.ts";
import type { DataRecord } from "../formats/records.ts";
import { sampleOf } from "../formats/sample-of.ts";
import { checkOptions } from "./check-options.ts";
import { findCompanion, findFiles, type FoundFile, type Input } from "./find-files.ts";
import { plan, type Step } from "./plan.ts";
import { Reporter, type ReadReport } from "./report.ts";
import { Scratch } from "./scratch.ts";

/** Where records go: the store's writer, or nowhere in a dry run. */
export interface Destination {
  write(records: DataRecord[]): Promise<void>;
  endFile(): Promise<void>;
}

/** Reads files, folders and archives into records, and accounts for every row. */
export async function readFiles(
  inputs: readonly Input[],
  options: ReadOptions,
  destination: Destination,
  { progress, scratchFolder }: { progress: Progress; scratchFolder?: string } = {
    progress: ignoreProgress,
  },
): Promise<ReadReport> {
  checkOptions(options);
  const scratch = new Scratch(undefined, scratchFolder);
  const reporter = new Reporter();
  let site = options.site === undefined ? undefined : plainHost(options.site);

  async function read(main: FoundFile, format: Format, steps: readonly Step[]): Promise<void> {
    const readings: Reading[] = [];
    async function start({ file }: FoundFile, ownOptions: ReadOptions): Promise<Reading> {
      const surroundings: Surroundings = {
        site,
        onProgress(share) {
          progress(`Reading ${file.name}`, share);
        },
        write(records) {
          reporter.see(records);
          return destination.write(records);
        },
        async companion(name) {
          const found = await findCompanion(main, name, steps, scratch);
          return found && start(found, { ...options, columns: undefined });
        },
      };
      const reading = new Reading(await sampleOf(file, ownOptions), surroundings);
      readings.push(reading);
      return reading;
    }
    const reading = await start(main, options);
    await format.read(reading);
    await destination.endFile();
    site = reading.surroundings.site;
    reporter.add(format, readings);
  }

  try {
    const steps = await plan(await findFiles(inputs, scratch), options);
    for (const step of steps) if (step.format) await read(step, step.format, steps);
    return reporter.finish(steps, site);
  } finally {
    await scratch.remove();
  }
}
