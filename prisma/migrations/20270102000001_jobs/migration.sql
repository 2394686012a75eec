CREATE TYPE job_status AS ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED');

CREATE TABLE jobs (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  operation text,
  is_mutation boolean NOT NULL,
  scopes text[],
  datasets text[],
  status job_status NOT NULL DEFAULT 'QUEUED',
  attempt integer NOT NULL DEFAULT 0,
  step text,
  progress double precision NOT NULL DEFAULT 0,
  response text,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  started_at timestamptz(3),
  heard_from_at timestamptz(3),
  finished_at timestamptz(3)
);
CREATE INDEX jobs_status_idx ON jobs (status);

CREATE TABLE stored_files (
  id uuid PRIMARY KEY,
  dataset_id integer,
  name text NOT NULL,
  bytes bigint NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE stored_file_chunks (
  file_id uuid NOT NULL,
  position integer NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  content bytea NOT NULL,
  PRIMARY KEY (file_id, position)
);
-- Chunks live for a day and are often compressed already.
ALTER TABLE stored_file_chunks ALTER content SET STORAGE EXTERNAL;
