CREATE TABLE evaluation_runs (
  id         serial PRIMARY KEY,
  dataset_id integer NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  manifest   text NOT NULL,
  results    text NOT NULL
);

CREATE INDEX evaluation_runs_dataset_id_id_idx ON evaluation_runs (dataset_id, id);
