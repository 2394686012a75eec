import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { buildNavigation } from "../../src/trails/build-navigation.ts";
import * as comparing from "../../src/trails/compare-hypotheses.ts";
import { predict as predictFrom } from "../../src/trails/hypotheses/predict.ts";
import { pageOfPath, pathOfPage } from "../../src/trails/page-paths.ts";
import { pageAt, PageNames } from "../../src/trails/pages.ts";
import { DEFAULT_ROUTES } from "../../src/trails/routes.ts";
import { trailSettings } from "../../src/trails/settings.ts";
import { StateSpace } from "../../src/trails/state-space.ts";
import { findTrails } from "../../src/trails/trails.ts";
import { userTraits } from "../../src/trails/user-traits.ts";

export const key = (path) => pageOfPath(DEFAULT_ROUTES, path) ?? { type: "NAMED", name: path };

export function click(user, from, to, more = {}) {
  return { user, method: "GET", status: 200, referer: key(from), target: key(to), ...more };
}

/** Everything that the library derives from posts (or a folksonomy) and requests. */
export function study(posts, named, given = {}) {
  const built = Array.isArray(posts) ? buildFolksonomy(posts) : posts;
  const { folksonomy, navigation } = buildNavigation(built, named);
  const settings = trailSettings(given);
  const trails = findTrails(folksonomy, navigation, settings);
  const traits = userTraits(folksonomy, trails);
  const population = { folksonomy, trails, settings, traits, attributes: navigation.attributes };
  const space = new StateSpace(folksonomy, trails.states);
  const names = new PageNames(folksonomy, trails.states.pages);
  const pathOf = (page) => pathOfPage(DEFAULT_ROUTES, names.keyOf(page));
  const predict = (hypothesis) => predictFrom(population, space, hypothesis);
  const select = (filter = {}) => comparing.selectTransitions(population, filter);
  return {
    ...population,
    population,
    space,
    predict,
    select,
    pathOf,
    pageOf: (path) => names.pageOf(key(path)),
    keyOfState: (state) => names.keyOf(pageAt(trails.states.pages, state)),
    pathOfState: (state) => pathOf(pageAt(trails.states.pages, state)),
    statistics: (filter) => comparing.transitionStatistics(population, select(filter)),
    curves: (hypotheses, concentrations, filter) =>
      comparing.evidenceCurves(select(filter), hypotheses.map(predict), concentrations),
  };
}
