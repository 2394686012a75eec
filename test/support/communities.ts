import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";

export const THEMES = {
  cooking: ["recipe", "baking", "soup"],
  music: ["jazz", "piano", "blues"],
  code: ["rust", "compiler", "linker"],
};

/** Three groups of six users, who each tag only their own theme's resources with its tags. */
export function communityPosts() {
  const posts = [];
  for (let round = 0; round < 8; round++) {
    for (const [theme, tags] of Object.entries(THEMES)) {
      for (let member = 0; member < 6; member++) {
        posts.push({
          user: `${theme}-user-${member}`,
          resource: `${theme}-${(round + 2 * member) % 12}`,
          tags: tags.filter((_, index) => index !== (round + member) % 3),
          time: 86_400 * round,
        });
      }
    }
  }
  return posts;
}

/** The communities with more posts after them, and the same ids for all that they share. */
export function communities(...laterPosts) {
  return buildFolksonomy([...communityPosts(), ...laterPosts]);
}
