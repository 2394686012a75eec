import { lazy, type ComponentType } from "react";
import type { ViewProps } from "../parts/view.ts";

export interface View {
  /** Its name in the address. */
  readonly name: string;
  readonly title: string;
  readonly purpose: string;
  /** For a view that is all research: what it does, such as "Comparing hypotheses". */
  readonly research?: string;
  /** Its script is loaded when it is first opened. */
  readonly Content: ComponentType<ViewProps>;
}

export const VIEWS: readonly View[] = [
  {
    name: "datasets",
    title: "Data sets",
    purpose: "What each data set holds, and how its tags are used.",
    Content: lazy(async () => ({
      default: (await import("../datasets/datasets-view.tsx")).DatasetsView,
    })),
  },
  {
    name: "browse",
    title: "Browse",
    purpose: "Users, tags and resources, with their posts and the pages that resemble them.",
    Content: lazy(async () => ({
      default: (await import("../browse/browse-view.tsx")).BrowseView,
    })),
  },
  {
    name: "recommend",
    title: "Recommend",
    purpose: "Which tags each algorithm suggests to a user for a resource, and why.",
    Content: lazy(async () => ({
      default: (await import("../recommend/recommend-view.tsx")).RecommendView,
    })),
  },
  {
    name: "experiments",
    title: "Experiments",
    purpose: "How well algorithms predict the tags of posts that they have not seen.",
    research: "Comparing algorithms",
    Content: lazy(async () => ({
      default: (await import("../experiments/experiments-view.tsx")).ExperimentsView,
    })),
  },
  {
    name: "trails",
    title: "Trails",
    purpose: "Which hypothesis best explains how visitors move from page to page.",
    research: "Comparing hypotheses",
    Content: lazy(async () => ({
      default: (await import("../trails/trails-view.tsx")).TrailsView,
    })),
  },
];

/** The one view that needs no data set. */
export const IMPORT = {
  name: "import",
  title: "Import",
  purpose: "Posts, bookmarks, access logs or tables of users, as you downloaded them.",
  Content: lazy(async () => ({ default: (await import("../import/import-view.tsx")).ImportView })),
};
