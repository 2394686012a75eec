CREATE TABLE studies (
  id serial PRIMARY KEY,
  dataset_id integer NOT NULL,
  name text COLLATE "C" NOT NULL,
  arms jsonb NOT NULL,
  started_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  ended_at timestamptz(3)
);
CREATE UNIQUE INDEX studies_dataset_id_name_key ON studies (dataset_id, name);

CREATE TABLE impressions (
  id serial PRIMARY KEY,
  dataset_id integer NOT NULL,
  study_id integer NOT NULL,
  user_id integer NOT NULL,
  arm integer NOT NULL,
  shown_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  saved_at timestamptz(3),
  resource text,
  shown_tags text[],
  saved_tags text[] DEFAULT ARRAY[]::text[]
);
CREATE INDEX impressions_study_id_id_idx ON impressions (study_id, id);
CREATE INDEX impressions_dataset_id_user_id_idx ON impressions (dataset_id, user_id);
