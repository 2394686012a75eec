ALTER TABLE datasets
  ADD is_private boolean NOT NULL DEFAULT false,
  ADD origin uuid NOT NULL DEFAULT gen_random_uuid(),
  ADD next_visitor_id integer NOT NULL DEFAULT 0,
  ADD next_trail_id integer NOT NULL DEFAULT 0,
  ADD partitions text[] DEFAULT ARRAY[]::text[];

-- A data set and its earlier backups are migrated apart, and must come to the same origin.
UPDATE datasets SET origin = encode(
  substr(sha256(int4send(id) || timestamptz_send(created_at)), 1, 16), 'hex')::uuid;

-- An ancestor that has been deleted left nothing to know it by.
ALTER TABLE ancestors ADD origin uuid;
UPDATE ancestors SET origin = datasets.origin FROM datasets WHERE datasets.id = ancestor_id;
DELETE FROM ancestors WHERE origin IS NULL;
ALTER TABLE ancestors DROP ancestor_id, ADD PRIMARY KEY (dataset_id, origin);

ALTER TABLE posts ADD title text COLLATE "C", ADD description text;
ALTER TABLE resources
  ADD title_from_post boolean NOT NULL DEFAULT false,
  ADD description_from_post boolean NOT NULL DEFAULT false;

-- Earlier formats did not record who wrote a text. Catalogues give titles under short keys, so a
-- note, or the title of an address, is taken for a person's. It goes to the only post if there is
-- just one. Every resource shows the text that it showed before.
UPDATE resources
SET title_from_post = title IS NOT NULL, description_from_post = description IS NOT NULL
WHERE (description IS NOT NULL OR (title IS NOT NULL AND key ~* '^https?://'))
  AND (post_count = 1 OR (post_count = 0 AND EXISTS (
    SELECT FROM abandoned_resources WHERE dataset_id = resources.dataset_id AND resource_id = id)));
UPDATE posts SET title = resources.title, description = resources.description FROM resources
WHERE (resources.dataset_id, resources.id) = (posts.dataset_id, resource_id)
  AND (title_from_post OR description_from_post);

ALTER TABLE requests
  ADD visitor_id integer,
  ADD trail_id integer,
  ADD step integer,
  ADD count integer NOT NULL DEFAULT 1,
  ADD is_robot boolean NOT NULL DEFAULT false,
  ADD is_asset boolean NOT NULL DEFAULT false,
  ADD is_referer_unknown boolean NOT NULL DEFAULT false,
  ADD link_type text COLLATE "C";

CREATE TABLE visitor_keys (
  dataset_id integer PRIMARY KEY,
  key bytea NOT NULL
);

CREATE TABLE visitors (
  dataset_id integer NOT NULL,
  id integer NOT NULL,
  digest text COLLATE "C" NOT NULL,
  PRIMARY KEY (dataset_id, id)
);

CREATE TABLE page_attributes (
  dataset_id integer NOT NULL,
  page_id integer NOT NULL,
  position integer NOT NULL,
  name text COLLATE "C" NOT NULL,
  value text COLLATE "C" NOT NULL,
  PRIMARY KEY (dataset_id, page_id, name, position)
);

ALTER TABLE evaluation_runs ADD test_set_digest text;

CREATE TABLE run_outcomes (
  dataset_id integer NOT NULL,
  run_id integer NOT NULL,
  chunk integer NOT NULL,
  key text COLLATE "C" NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (dataset_id, run_id, key, chunk)
);
