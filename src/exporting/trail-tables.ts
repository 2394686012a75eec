import { runTask } from "../compute/task.ts";
import { countTagClouds, findSimilarPages } from "../compute/trails/page-tasks.ts";
import { isComparedByText, similarityData } from "../compute/trails/similarity-data.ts";
import { listTransitionsTask, rankLinksTask } from "../compute/trails/subset-tasks.ts";
import type { TrailData } from "../compute/trails/trail-data.ts";
import type { Caller } from "../compute/workers.ts";
import { timeCell, type OutputTable, type Row } from "../formats/writing/output-table.ts";
import { countedLinkAt } from "../trails/link-ranking.ts";
import { NO_STEP } from "../trails/navigation.ts";
import { isPublicationPage, NONE, pageAt, type Page } from "../trails/pages.ts";
import type { TransitionFilter } from "../trails/transition-filter.ts";
import { anonymousNumber, isUser } from "../trails/visitor-ids.ts";
import { batchesOf } from "./batches-of.ts";
import { pageCells, pageColumns } from "./page-cells.ts";
import type { Naming } from "./pseudonyms.ts";
import { TRAIL_COLUMNS, TRANSITION_COLUMNS } from "./stored-tables.ts";

/** The tables of what is computed from a data set's trails. */
export class TrailTables {
  private readonly data: TrailData;
  private readonly naming: Naming;
  private readonly caller: Caller;
  private readonly cellsOf: (page: Page) => Row;

  constructor(data: TrailData, naming: Naming, caller: Caller) {
    const { dataset, names, folksonomy } = data;
    this.data = data;
    this.naming = naming;
    this.caller = caller;
    this.cellsOf = (page) =>
      pageCells(dataset, naming, names.keyOf(page), isPublicationPage(folksonomy, page));
  }

  /** In the order of import, and with the columns of a request table, so that they can be imported. */
  async transitions(filter: TransitionFilter): Promise<OutputTable> {
    const { data, naming, cellsOf } = this;
    const { states, links, transitions } = data.trails;
    const { folksonomy } = data;
    const passing = await runTask(data.context, listTransitionsTask, await data.subset(filter));
    const { trail, step } = transitions;
    const rowAt = (position: number): Row => {
      const transition = passing[position];
      const [visitor, link] = [transitions.visitor[transition], transitions.link[transition]];
      return [
        isUser(folksonomy, visitor) ? naming(folksonomy.users.nameOf(visitor)) : null,
        timeCell(transitions.time[transition]),
        ...cellsOf(pageAt(states.pages, links.source[link])),
        ...cellsOf(pageAt(states.pages, links.values[link])),
        anonymousNumber(folksonomy, visitor) ?? null,
        trail[transition] === NONE ? null : trail[transition],
        step[transition] === NO_STEP ? null : step[transition],
        transitions.count[transition],
        transitions.linkTypes[transitions.linkType[transition]] ?? null,
      ];
    };
    const batches = batchesOf(passing.length, this.caller, (positions) => positions.map(rowAt));
    return { columns: [...TRANSITION_COLUMNS, ...TRAIL_COLUMNS], batches };
  }

  async transitionCounts(filter: TransitionFilter): Promise<OutputTable> {
    const { data, cellsOf } = this;
    const counts = await runTask(data.context, rankLinksTask, await data.subset(filter));
    const rowAt = (cell: number): Row => {
      const { source, target, count } = countedLinkAt(data.trails, counts, cell);
      return [...cellsOf(source), ...cellsOf(target), count];
    };
    return {
      columns: [...pageColumns("source"), ...pageColumns("target"), ["count", "integer"]],
      batches: batchesOf(counts.cell.length, this.caller, (cells) => cells.map(rowAt)),
    };
  }

  tagClouds(pages: readonly Page[]): OutputTable {
    const { data, cellsOf } = this;
    const { tags } = data.folksonomy;
    const asked = { minTagUses: data.settings.minTagUses, first: Infinity };
    const batches = batchesOf(pages.length, this.caller, async (positions) => {
      const questions = positions.map((position) => ({ page: pages[position], ...asked }));
      const clouds = await runTask(
        data.context,
        { ...countTagClouds, lane: "heavy" },
        { data: data.snapshot, questions },
      );
      return clouds.flatMap((cloud, index) => {
        const page = cellsOf(questions[index].page);
        return cloud.map(({ tag, count }) => [...page, tags.nameOf(tag), count]);
      });
    });
    return { columns: [...pageColumns("page"), ["tag", "text"], ["count", "integer"]], batches };
  }

  similarities(pages: readonly Page[], first: number): OutputTable {
    const { data, cellsOf } = this;
    const rowsOf = async (sources: readonly Page[], byText: boolean): Promise<Row[]> => {
      const own = sources.filter((page) => isComparedByText(data, page) === byText);
      if (own.length === 0) return [];
      const lists = await runTask(
        data.context,
        { ...findSimilarPages, lane: "heavy" },
        {
          data: await similarityData(data, byText),
          questions: own.map((page) => ({ page, first })),
        },
      );
      return lists.flatMap((list, index) => {
        const source = cellsOf(own[index]);
        return list.map(({ page, similarity }) => [...source, ...cellsOf(page), similarity]);
      });
    };
    const batches = batchesOf(pages.length, this.caller, async (positions) => {
      const sources = positions.map((position) => pages[position]);
      return [...(await rowsOf(sources, false)), ...(await rowsOf(sources, true))];
    });
    return {
      columns: [...pageColumns("source"), ...pageColumns("target"), ["similarity", "number"]],
      batches,
    };
  }
}
