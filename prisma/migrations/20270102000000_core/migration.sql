CREATE TABLE datasets (
  id serial PRIMARY KEY,
  name text COLLATE "C" NOT NULL,
  simulated boolean NOT NULL DEFAULT false,
  site text,
  routes jsonb,
  version integer NOT NULL DEFAULT 0,
  revisable_from integer NOT NULL DEFAULT 0,
  next_user_id integer NOT NULL DEFAULT 0,
  next_tag_id integer NOT NULL DEFAULT 0,
  next_resource_id integer NOT NULL DEFAULT 0,
  next_post_id integer NOT NULL DEFAULT 0,
  next_page_id integer NOT NULL DEFAULT 0,
  next_request_id integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX datasets_name_key ON datasets (name);

CREATE TABLE users (
  dataset_id integer NOT NULL,
  id integer NOT NULL,
  post_count integer NOT NULL,
  is_spammer boolean NOT NULL DEFAULT false,
  name text COLLATE "C" NOT NULL,
  attributes jsonb NOT NULL DEFAULT '{}',
  PRIMARY KEY (dataset_id, id)
);
CREATE UNIQUE INDEX users_dataset_id_name_key ON users (dataset_id, name);

CREATE TABLE tags (
  dataset_id integer NOT NULL,
  id integer NOT NULL,
  post_count integer NOT NULL,
  name text COLLATE "C" NOT NULL,
  PRIMARY KEY (dataset_id, id)
);
CREATE UNIQUE INDEX tags_dataset_id_name_key ON tags (dataset_id, name);

CREATE TABLE resources (
  dataset_id integer NOT NULL,
  id integer NOT NULL,
  post_count integer NOT NULL,
  is_publication boolean NOT NULL DEFAULT false,
  key text COLLATE "C" NOT NULL,
  title text COLLATE "C",
  url text,
  description text,
  PRIMARY KEY (dataset_id, id)
);
CREATE INDEX resources_key_idx ON resources USING hash (key);

CREATE TABLE posts (
  dataset_id integer NOT NULL,
  id integer NOT NULL,
  user_id integer NOT NULL,
  resource_id integer NOT NULL,
  posted_at timestamptz(3),
  PRIMARY KEY (dataset_id, id)
);
CREATE UNIQUE INDEX posts_dataset_id_resource_id_user_id_key ON posts (dataset_id, resource_id, user_id);
CREATE INDEX posts_dataset_id_user_id_id_idx ON posts (dataset_id, user_id, id);
CREATE INDEX posts_dataset_id_posted_at_id_idx ON posts (dataset_id, posted_at, id);

CREATE TABLE assignments (
  dataset_id integer NOT NULL,
  post_id integer NOT NULL,
  position integer NOT NULL,
  tag_id integer NOT NULL,
  assigned_at timestamptz(3),
  PRIMARY KEY (dataset_id, post_id, position)
);
CREATE UNIQUE INDEX assignments_dataset_id_tag_id_post_id_key ON assignments (dataset_id, tag_id, post_id);

CREATE TABLE post_changes (
  dataset_id integer NOT NULL,
  version integer NOT NULL,
  user_id integer NOT NULL,
  resource_id integer NOT NULL,
  was_deleted boolean NOT NULL,
  PRIMARY KEY (dataset_id, version, user_id, resource_id, was_deleted)
);

CREATE TYPE page_type AS ENUM ('USER', 'USER_TAG', 'TAG', 'RESOURCE', 'RESOURCE_USER', 'NAMED');

CREATE TABLE pages (
  dataset_id integer NOT NULL,
  id integer NOT NULL,
  type page_type NOT NULL,
  user_id integer,
  tag_id integer,
  resource_id integer,
  is_listed boolean NOT NULL DEFAULT false,
  name text COLLATE "C",
  PRIMARY KEY (dataset_id, id)
);
-- An index cannot look up nulls by equality, and Prisma's schema cannot express this one.
CREATE UNIQUE INDEX pages_identity_key ON pages (
  dataset_id, coalesce(user_id, -1), coalesce(tag_id, -1), coalesce(resource_id, -1), coalesce(name, '')
);

CREATE TYPE referer_kind AS ENUM ('none', 'external', 'other', 'page');

CREATE TABLE requests (
  dataset_id integer NOT NULL,
  id integer NOT NULL,
  requested_at timestamptz(3),
  user_id integer,
  referer_kind referer_kind NOT NULL,
  referer_page_id integer,
  target_page_id integer,
  status integer,
  variant integer NOT NULL,
  method text COLLATE "C",
  PRIMARY KEY (dataset_id, id)
);
CREATE INDEX requests_dataset_id_requested_at_id_idx ON requests (dataset_id, requested_at, id);
CREATE INDEX requests_dataset_id_user_id_id_idx ON requests (dataset_id, user_id, id);
CREATE INDEX requests_dataset_id_referer_page_id_id_idx ON requests (dataset_id, referer_page_id, id);
CREATE INDEX requests_dataset_id_target_page_id_id_idx ON requests (dataset_id, target_page_id, id);

CREATE TABLE untimed_files (
  dataset_id integer NOT NULL,
  requests integer NOT NULL,
  digest text NOT NULL,
  PRIMARY KEY (dataset_id, digest)
);

CREATE TABLE beliefs (
  dataset_id integer NOT NULL,
  source_page_id integer NOT NULL,
  target_page_id integer NOT NULL,
  weight double precision NOT NULL,
  matrix text COLLATE "C" NOT NULL,
  PRIMARY KEY (dataset_id, matrix, source_page_id, target_page_id)
);
