import { Random } from "../basics/random.ts";
import type { NamedPost } from "../folksonomy/build-folksonomy.ts";
import { checkSimulation, type PostSimulation } from "./post-presets.ts";
import { postsPerUser, schedulePosts } from "./post-schedule.ts";
import { RecentItems, zipfRank } from "./recent-items.ts";
import { GENERAL_TAGS, Theme } from "./themes.ts";

/** Chances, each tried if those before it failed; a tag otherwise comes from the topic's words. */
const IMITATES_RESOURCE = 0.4;
const REUSES_TAG_OF_TOPIC = 0.5;
const REUSES_ANY_TAG = 0.15;
const USES_GENERAL_TAG = 0.1;

const STAYS_ON_TOPIC = 0.5;
const TAKES_UP_NEW_INTEREST = 0.03;
const PICKS_SHARED_RESOURCE = 0.6;
/** Heaps' law: the number of tags grows as this power of the number of assignments. */
const VOCABULARY_GROWTH = 0.7;
/** Draws that may hit a repeat before something new is made up, or a tag is left out. */
const ATTEMPTS = 12;

interface Topic {
  readonly theme: Theme;
  readonly tags: string[];
  readonly newResources: RecentItems<Resource>;
  /** One entry for each post after a resource's first, so the popular grow more popular. */
  readonly sharedResources: RecentItems<Resource>;
}

interface Resource {
  readonly key: string;
  readonly users: User[];
  readonly tags: RecentItems<string>;
}

interface Interest {
  readonly topic: Topic;
  readonly tags: RecentItems<string>;
}

interface User {
  readonly name: string;
  /** Scales how many tags the user gives beyond the first. */
  readonly verbosity: number;
  readonly interests: Interest[];
  readonly tags: RecentItems<string>;
  current?: Interest;
}

/**
 * Simulated posts in time order; a resource's first post carries its title. Posts and users come
 * out exactly as asked, and the other counts nearly so. Only recent resources are kept in memory.
 */
export function* simulatePosts(simulation: PostSimulation): Generator<NamedPost> {
  checkSimulation(simulation);
  const random = new Random(simulation.seed);
  const counts = postsPerUser(simulation, random);
  const community = new Community(simulation, counts, random);
  for (const { user, time } of schedulePosts(counts, random)) yield community.post(user, time);
}

class Community {
  private readonly goal: PostSimulation;
  private readonly random: Random;
  private readonly topics: Topic[];
  private readonly users: User[];
  private readonly generalTags: readonly string[];
  private readonly made = { posts: 0, resources: 0, tags: 0, assignments: 0 };
  /** The sum of the posting user's verbosity over the posts still to come. */
  private verbosityLeft: number;

  constructor(goal: PostSimulation, postCounts: readonly number[], random: Random) {
    this.goal = goal;
    this.random = random;
    this.generalTags = GENERAL_TAGS.slice(0, goal.tags / 30);
    this.made.tags = this.generalTags.length;
    const themes = Theme.all();
    this.topics = Array.from({ length: goal.topics }, (_, topic) => ({
      theme: themes[topic % themes.length],
      tags: [],
      newResources: new RecentItems(256),
      sharedResources: new RecentItems(256),
    }));
    this.users = postCounts.map((_, user) => ({
      name: `sim-user-${user + 1}`,
      verbosity: 0.4 + 1.2 * random.next(),
      interests: [],
      tags: new RecentItems(128),
    }));
    this.verbosityLeft = postCounts.reduce(
      (sum, posts, user) => sum + posts * this.users[user].verbosity,
      0,
    );
  }

  post(userId: number, time: number): NamedPost {
    const user = this.users[userId];
    const interest = (user.current = this.chooseInterest(user));
    const { topic } = interest;
    const known = this.chooseKnownResource(user, topic);
    const tags = this.chooseTags(user, interest, known);
    for (const tag of tags) {
      user.tags.add(tag);
      interest.tags.add(tag);
      known?.tags.add(tag);
    }
    this.made.posts++;
    if (known) {
      known.users.push(user);
      topic.sharedResources.add(known);
      return { user: user.name, resource: known.key, tags, time };
    }
    const key = topic.theme.newResourceKey();
    topic.newResources.add({ key, users: [user], tags: new RecentItems(24, tags) });
    this.made.resources++;
    const title = topic.theme.titleFor(tags, this.random);
    const isPublication = this.chance(this.goal.publicationShare);
    return { user: user.name, resource: key, tags, time, title, isPublication };
  }

  private chooseInterest({ interests, current }: User): Interest {
    if (current && this.chance(STAYS_ON_TOPIC)) return current;
    if (current && !this.chance(TAKES_UP_NEW_INTEREST + 0.5 ** interests.length)) {
      return interests[zipfRank(interests.length, this.random)];
    }
    const topic = this.topics[Math.floor(this.random.next() ** 1.5 * this.topics.length)];
    const known = interests.find((interest) => interest.topic === topic);
    if (known) return known;
    interests.unshift({ topic, tags: new RecentItems(48) });
    interests.length = Math.min(interests.length, 16);
    return interests[0];
  }

  private chooseKnownResource(user: User, topic: Topic): Resource | undefined {
    const { goal, made } = this;
    const isNew = this.chance((goal.resources - made.resources) / (goal.posts - made.posts));
    for (let attempt = 0; !isNew && attempt < ATTEMPTS; attempt++) {
      const pool = this.chance(PICKS_SHARED_RESOURCE) ? topic.sharedResources : topic.newResources;
      const resource = pool.drawAny(this.random);
      if (resource && !resource.users.includes(user)) return resource;
    }
    return undefined;
  }

  private chooseTags(user: User, interest: Interest, resource?: Resource): string[] {
    const tags: string[] = [];
    for (let wanted = this.tagCountFor(user); wanted > 0; wanted--) {
      let tag = this.needsNewTag(interest.topic) ? this.newTag(interest.topic) : undefined;
      for (let attempt = 0; tag === undefined && attempt < ATTEMPTS; attempt++) {
        const recalled = this.recallTag(user, interest, resource);
        if (!tags.includes(recalled)) tag = recalled;
      }
      if (tag === undefined) break;
      tags.push(tag);
      this.made.assignments++;
    }
    return tags;
  }

  /** One tag and a negative binomial number more, whose mean steers towards the total. */
  private tagCountFor({ verbosity }: User): number {
    const { goal, made } = this;
    const spare = goal.assignments - made.assignments - (goal.posts - made.posts);
    const mean = (spare * verbosity) / this.verbosityLeft;
    this.verbosityLeft -= verbosity;
    let extra = 0;
    for (let failures = 0; failures < 2 && extra < spare;) {
      if (this.chance(mean / (2 + mean))) extra++;
      else failures++;
    }
    return 1 + extra;
  }

  private recallTag(user: User, { topic, tags }: Interest, resource?: Resource): string {
    const { random, generalTags } = this;
    return (
      (this.chance(IMITATES_RESOURCE) && resource?.tags.drawAny(random)) ||
      (this.chance(REUSES_TAG_OF_TOPIC) && tags.drawRecent(random)) ||
      (this.chance(REUSES_ANY_TAG) && user.tags.drawRecent(random)) ||
      (this.chance(USES_GENERAL_TAG) && generalTags[zipfRank(generalTags.length, random)]) ||
      topic.tags[zipfRank(topic.tags.length, random)]
    );
  }

  private needsNewTag(topic: Topic): boolean {
    const { goal, made } = this;
    const due = goal.tags * ((made.assignments + 1) / goal.assignments) ** VOCABULARY_GROWTH;
    return topic.tags.length === 0 || this.chance((due - made.tags) / 4);
  }

  private newTag(topic: Topic): string {
    const tag = topic.theme.newTag();
    topic.tags.push(tag);
    this.made.tags++;
    return tag;
  }

  private chance(probability: number): boolean {
    return this.random.next() < probability;
  }
}
