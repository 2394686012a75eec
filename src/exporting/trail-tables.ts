import { countTagClouds, findSimilarPages } from "../compute/trails/page-tasks.ts";
import { passingTransitions } from "../compute/tasks/passing-transitions.ts";
import { rankLinksTask } from "../compute/trails/subset-tasks.ts";
import type { Study } from "../compute/trails/study.ts";
import type { Caller } from "../compute/workers.ts";
import { timeCell, type OutputTable, type Row } from "../formats/writing/output-table.ts";
import { countedLinkAt } from "../trails/link-ranking.ts";
import { isPublicationPage, NONE, pageAt, type Page } from "../trails/pages.ts";
import type { TransitionFilter } from "../trails/transition-filter.ts";
import { batchesOf } from "./batches-of.ts";
import { pageCells, pageColumns } from "./page-cells.ts";
import type { Naming } from "./pseudonyms.ts";
import { TRANSITION_COLUMNS } from "./stored-tables.ts";

/** The tables of what is computed from a data set's trails. */
export class TrailTables {
  private readonly study: Study;
  private readonly naming: Naming;
  private readonly caller: Caller;
  private readonly cellsOf: (page: Page) => Row;

  constructor(study: Study, naming: Naming, caller: Caller) {
    const { dataset, names, folksonomy } = study;
    this.study = study;
    this.naming = naming;
    this.caller = caller;
    this.cellsOf = (page) =>
      pageCells(dataset, naming, names.keyOf(page), isPublicationPage(folksonomy, page));
  }

  /** In the order of import, and with the columns of a request table, so that they can be imported. */
  async transitions(filter: TransitionFilter): Promise<OutputTable> {
    const { study, naming, cellsOf } = this;
    const { states, links, transitions } = study.trails;
    const { users } = study.folksonomy;
    const passing = await study.run(passingTransitions, await study.subset(filter));
    const rowAt = (position: number): Row => {
      const transition = passing[position];
      const [visitor, link] = [transitions.visitor[transition], transitions.link[transition]];
      return [
        visitor === NONE ? null : naming(users.nameOf(visitor)),
        timeCell(transitions.time[transition]),
        ...cellsOf(pageAt(states.pages, links.source[link])),
        ...cellsOf(pageAt(states.pages, links.values[link])),
      ];
    };
    const batches = batchesOf(passing.length, this.caller, (positions) => positions.map(rowAt));
    return { columns: TRANSITION_COLUMNS, batches };
  }

  async transitionCounts(filter: TransitionFilter): Promise<OutputTable> {
    const { study, cellsOf } = this;
    const counts = await study.run(rankLinksTask, await study.subset(filter));
    const rowAt = (cell: number): Row => {
      const { source, target, count } = countedLinkAt(study.trails, counts, cell);
      return [...cellsOf(source), ...cellsOf(target), count];
    };
    return {
      columns: [...pageColumns("source"), ...pageColumns("target"), ["count", "integer"]],
      batches: batchesOf(counts.link.length, this.caller, (cells) => cells.map(rowAt)),
    };
  }

  tagClouds(pages: readonly Page[]): OutputTable {
    const { study, cellsOf } = this;
    const { tags } = study.folksonomy;
    const asked = { minTagUses: study.settings.minTagUses, first: Infinity };
    const batches = batchesOf(pages.length, this.caller, async (positions) => {
      const questions = positions.map((position) => ({ page: pages[position], ...asked }));
      const clouds = await study.run(
        { ...countTagClouds, lane: "heavy" },
        { data: study.snapshot, questions },
      );
      return clouds.flatMap((cloud, index) => {
        const page = cellsOf(questions[index].page);
        return cloud.map(({ tag, count }) => [...page, tags.nameOf(tag), count]);
      });
    });
    return { columns: [...pageColumns("page"), ["tag", "text"], ["count", "integer"]], batches };
  }

  async similarities(pages: readonly Page[], first: number): Promise<OutputTable> {
    const { study, cellsOf } = this;
    const data = { snapshot: study.snapshot, key: study.key, vectors: await study.vectors() };
    const batches = batchesOf(pages.length, this.caller, async (positions) => {
      const questions = positions.map((position) => ({ page: pages[position], first }));
      const lists = await study.run({ ...findSimilarPages, lane: "heavy" }, { data, questions });
      return lists.flatMap((list, index) => {
        const source = cellsOf(questions[index].page);
        return list.map(({ page, similarity }) => [...source, ...cellsOf(page), similarity]);
      });
    });
    return {
      columns: [...pageColumns("source"), ...pageColumns("target"), ["similarity", "number"]],
      batches,
    };
  }
}
