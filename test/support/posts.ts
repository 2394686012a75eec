/** A folksonomy's posts by name, in the order of import. */
export function namedPosts(folksonomy) {
  const { users, resources, tags, posts, postCount } = folksonomy;
  return Array.from({ length: postCount }, (_, post) => ({
    user: users.nameOf(posts.user[post]),
    resource: resources.nameOf(posts.resource[post]),
    tags: Array.from(folksonomy.tagsOf(post), (tag) => tags.nameOf(tag)),
    time: posts.time[post],
  }));
}
