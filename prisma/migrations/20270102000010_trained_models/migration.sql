CREATE TABLE trained_models (
  dataset_id integer NOT NULL,
  version integer NOT NULL,
  chunk integer NOT NULL,
  trained_at timestamptz(3) NOT NULL,
  key text COLLATE "C" NOT NULL,
  release text NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (dataset_id, key, chunk)
);

-- Trained parameters hardly compress, and trying takes longer than writing them.
ALTER TABLE trained_models ALTER COLUMN bytes SET STORAGE EXTERNAL;
