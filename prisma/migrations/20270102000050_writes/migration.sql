CREATE TABLE erasures (
  dataset_id integer PRIMARY KEY,
  version integer NOT NULL
);

CREATE TABLE abandoned_resources (
  dataset_id integer NOT NULL,
  resource_id integer NOT NULL,
  PRIMARY KEY (dataset_id, resource_id)
);

CREATE TABLE ancestors (
  dataset_id integer NOT NULL,
  ancestor_id integer NOT NULL,
  PRIMARY KEY (dataset_id, ancestor_id)
);

CREATE TABLE downloads (
  token text PRIMARY KEY,
  dataset_id integer NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  request text NOT NULL
);
CREATE INDEX downloads_expires_at_idx ON downloads (expires_at);
