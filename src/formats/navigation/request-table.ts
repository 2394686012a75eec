import { Numbering } from "../../basics/off-heap/numbering.ts";
import { Numbers } from "../../basics/off-heap/numbers.ts";
import { Texts } from "../../basics/off-heap/texts.ts";
import type { Format } from "../format.ts";
import type { Reading } from "../reading/reading.ts";
import { ROWS_IN_BATCH, survey } from "../reading/rows.ts";
import type { Table } from "../reading/table.ts";
import type { RequestRecord } from "../records.ts";
import { eachRow } from "../tables/cells.ts";
import { columnsOf, tableOf } from "../tables/columns.ts";
import { eventTableOptions } from "../tables/table-options.ts";
import { withWholeIds } from "../tables/whole-ids.ts";
import { clientColumns } from "./client-cells.ts";
import { stepReader, type Step, type StepReader } from "./request-rows.ts";

/** Any table with columns for the user, the time, the referer and the target. */
export const requestTable: Format = {
  name: "requests",
  mayReadLogs: true,
  readsTables: true,
  recognises(sample) {
    const columns = columnsOf(sample);
    const { user, time, referer, target, url, session, status, tag, tags, gender, spammer } =
      columns;
    if ((target ?? url) === undefined || (tag ?? tags) !== undefined) return false;
    if (referer !== undefined) return true;
    if ((gender ?? spammer) !== undefined && target === undefined) return false;
    if ((session ?? status ?? columns.address) !== undefined) return true;
    if (target !== undefined && sample.table && clientColumns(sample.table).length > 0) return true;
    // With a column of unknown meaning, these could as well be posts.
    const isAllKnown = Object.keys(columns).length === sample.table?.columns.length;
    return user !== undefined && (target !== undefined || (time !== undefined && isAllKnown));
  },
  takes: eventTableOptions,
  async read(reading) {
    reading.isPrivate = true;
    const { user, referer, referertype } = columnsOf(reading.sample);
    const isOwnExport = referertype !== undefined;
    const table = withWholeIds(tableOf(reading), isOwnExport ? [] : [user]);
    const stepOf = await stepReader(reading);
    if (referer !== undefined) {
      return eachRow(reading, table, (row) => {
        const step = stepOf(row);
        if (!step) return "another site";
        return step.request.count === 0 ? "count of 0" : reading.records.request(step.request);
      });
    }

    return readConsecutive(reading, table, stepOf);
  },
};

/** With no referer column, each request comes from the one before it in its session. */
async function readConsecutive(reading: Reading, table: Table, stepOf: StepReader): Promise<void> {
  // Rows that are out of order have to wait in memory to be sorted.
  const waiting: Step[] | undefined = (await isInOrder(reading, stepOf)) ? undefined : [];
  const follow = follower();
  await eachRow(reading, table, (row) => {
    const step = stepOf(row);
    if (!step) return "another site";
    const fate = reading.records.fateOf(step.request.user, step.request.time);
    if (fate === "kept" && waiting) waiting.push(step);
    return fate === "kept" && !waiting ? reading.records.add(follow(step)) : fate;
  });
  waiting?.sort((left, right) => (left.request.time ?? 0) - (right.request.time ?? 0));
  for (const step of waiting ?? []) {
    reading.records.add(follow(step));
    if (reading.records.pending.length >= ROWS_IN_BATCH) await reading.flush();
  }
  await reading.flush();
}

/** Gives each step's request the target of its trail's previous step as its referer. */
function follower(): (step: Step) => RequestRecord {
  const [trails, latestTargets] = [new Numbering(), new Texts()];
  return ({ trail, request }) => {
    if (trail === "" || request.isAsset) return { ...request, referer: "none" };
    const number = trails.add(trail);
    const latest = latestTargets.at(number);
    latestTargets.set(number, JSON.stringify(request.target));
    return {
      ...request,
      referer: latest ? (JSON.parse(latest) as RequestRecord["target"]) : "none",
    };
  };
}

async function isInOrder(reading: Reading, stepOf: StepReader): Promise<boolean> {
  const [trails, latestTimes] = [new Numbering(), new Numbers(Float64Array)];
  let isOrdered = true;
  await survey(tableOf(reading).rows(reading), (row) => {
    const step = stepOf(row);
    if (step?.request.time === undefined) return false;
    const { trail } = step;
    isOrdered = !trails.has(trail) || step.request.time >= latestTimes.at(trails.find(trail));
    latestTimes.set(trails.add(trail), step.request.time);
    return !isOrdered;
  });
  return isOrdered;
}
