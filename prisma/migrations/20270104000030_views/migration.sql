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

-- Each view below calls a function for each data set. Its query is planned with that data set's id,
-- and so opens no other's partitions. As plain joins they took seconds to plan with 100 data sets.

CREATE FUNCTION named_posts_of(dataset integer) RETURNS TABLE (
  post_id integer, user_name text, resource text, tags text[], posted_at timestamptz,
  title text, description text)
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_custom_plan SET jit = off SET search_path FROM CURRENT
AS $$ #variable_conflict use_column
BEGIN RETURN QUERY
  SELECT posts.id, users.name, key,
    ARRAY(SELECT (SELECT name FROM tags WHERE dataset_id = dataset AND id = tag_id)
      FROM assignments WHERE dataset_id = dataset AND post_id = posts.id ORDER BY position),
    posted_at::timestamptz, posts.title, posts.description
  FROM posts
  JOIN users ON users.dataset_id = dataset AND users.id = user_id
  JOIN resources ON resources.dataset_id = dataset AND resources.id = resource_id
  WHERE posts.dataset_id = dataset;
END $$;
CREATE VIEW named_posts AS
SELECT datasets.name AS dataset, named.* FROM datasets, named_posts_of(datasets.id) named;

CREATE FUNCTION named_assignments_of(dataset integer) RETURNS TABLE (
  post_id integer, user_name text, resource text, tag text, assigned_at timestamptz)
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_custom_plan SET jit = off SET search_path FROM CURRENT
AS $$ #variable_conflict use_column
BEGIN RETURN QUERY
  SELECT post_id, users.name, key, tags.name, assigned_at::timestamptz
  FROM assignments
  JOIN posts ON posts.dataset_id = dataset AND posts.id = post_id
  JOIN users ON users.dataset_id = dataset AND users.id = user_id
  JOIN resources ON resources.dataset_id = dataset AND resources.id = resource_id
  JOIN tags ON tags.dataset_id = dataset AND tags.id = tag_id
  WHERE assignments.dataset_id = dataset;
END $$;
CREATE VIEW named_assignments AS
SELECT datasets.name AS dataset, named.* FROM datasets, named_assignments_of(datasets.id) named;

CREATE FUNCTION named_pages_of(dataset integer) RETURNS TABLE (
  page_id integer, type text, user_name text, tag text, resource text, name text)
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_custom_plan SET jit = off SET search_path FROM CURRENT
AS $$ #variable_conflict use_column
BEGIN RETURN QUERY
  SELECT id, type::text, (SELECT name FROM users WHERE dataset_id = dataset AND id = user_id),
    (SELECT name FROM tags WHERE dataset_id = dataset AND id = tag_id),
    (SELECT key FROM resources WHERE dataset_id = dataset AND id = resource_id), name
  FROM pages WHERE dataset_id = dataset;
END $$;
CREATE VIEW named_pages AS
SELECT datasets.name AS dataset, named.* FROM datasets, named_pages_of(datasets.id) named;

CREATE FUNCTION named_requests_of(dataset integer) RETURNS TABLE (
  request_id integer, requested_at timestamptz, user_name text, visitor_id integer, trail_id integer,
  step integer, referer_kind text, referer_page_id integer, target_page_id integer, method text,
  status integer, count integer, link_type text, is_robot boolean, is_asset boolean)
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_custom_plan SET jit = off SET search_path FROM CURRENT
AS $$ #variable_conflict use_column
BEGIN RETURN QUERY
  SELECT id, requested_at::timestamptz,
    (SELECT name FROM users WHERE dataset_id = dataset AND id = user_id),
    visitor_id, trail_id, step, referer_kind::text, referer_page_id, target_page_id, method, status,
    count, link_type, is_robot, is_asset
  FROM requests WHERE dataset_id = dataset;
END $$;
CREATE VIEW named_requests AS
SELECT datasets.name AS dataset, named.* FROM datasets, named_requests_of(datasets.id) named;
