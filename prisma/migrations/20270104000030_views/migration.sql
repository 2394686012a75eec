-- For people who read with SQL: the same rows, with names in the place of ids. See docs/sql.md.

CREATE VIEW named_users AS
SELECT datasets.name AS dataset, users.name AS user_name, post_count, is_spammer, attributes
FROM datasets JOIN users ON users.dataset_id = datasets.id;

CREATE VIEW named_tags AS
SELECT datasets.name AS dataset, tags.name AS tag, post_count
FROM datasets JOIN tags ON tags.dataset_id = datasets.id;

CREATE VIEW named_resources AS
SELECT datasets.name AS dataset, key AS resource, post_count, title,
  coalesce(url, CASE WHEN key ~* '^https?://' THEN key END) AS url, description, is_publication
FROM datasets JOIN resources ON resources.dataset_id = datasets.id;

-- The joins below are lateral, and OFFSET 0 keeps them so. Each data set is then joined by itself,
-- and a condition on `dataset` spares reading any other.

CREATE VIEW named_posts AS
SELECT datasets.name AS dataset, named.* FROM datasets, LATERAL (
  SELECT posts.id AS post_id, users.name AS user_name, key AS resource,
    ARRAY(SELECT (SELECT name FROM tags WHERE dataset_id = datasets.id AND id = tag_id)
      FROM assignments WHERE dataset_id = datasets.id AND post_id = posts.id ORDER BY position) AS tags,
    posted_at, posts.title, posts.description
  FROM posts
  JOIN users ON users.dataset_id = datasets.id AND users.id = user_id
  JOIN resources ON resources.dataset_id = datasets.id AND resources.id = resource_id
  WHERE posts.dataset_id = datasets.id OFFSET 0) named;

CREATE VIEW named_assignments AS
SELECT datasets.name AS dataset, named.* FROM datasets, LATERAL (
  SELECT post_id, users.name AS user_name, key AS resource, tags.name AS tag, assigned_at
  FROM assignments
  JOIN posts ON posts.dataset_id = datasets.id AND posts.id = post_id
  JOIN users ON users.dataset_id = datasets.id AND users.id = user_id
  JOIN resources ON resources.dataset_id = datasets.id AND resources.id = resource_id
  JOIN tags ON tags.dataset_id = datasets.id AND tags.id = tag_id
  WHERE assignments.dataset_id = datasets.id OFFSET 0) named;

CREATE VIEW named_pages AS
SELECT datasets.name AS dataset, named.* FROM datasets, LATERAL (
  SELECT pages.id AS page_id, type::text,
    (SELECT name FROM users WHERE dataset_id = datasets.id AND id = user_id) AS user_name,
    (SELECT name FROM tags WHERE dataset_id = datasets.id AND id = tag_id) AS tag,
    (SELECT key FROM resources WHERE dataset_id = datasets.id AND id = resource_id) AS resource,
    pages.name
  FROM pages WHERE pages.dataset_id = datasets.id) named;

CREATE VIEW named_requests AS
SELECT datasets.name AS dataset, named.* FROM datasets, LATERAL (
  SELECT requests.id AS request_id, requested_at,
    (SELECT name FROM users WHERE dataset_id = datasets.id AND id = user_id) AS user_name,
    visitor_id, trail_id, step, referer_kind::text, referer_page_id, target_page_id, method, status,
    count, link_type, is_robot, is_asset
  FROM requests WHERE requests.dataset_id = datasets.id) named;
