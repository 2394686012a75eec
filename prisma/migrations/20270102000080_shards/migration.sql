ALTER TABLE jobs ADD parent_id uuid, ADD result bytea;
-- A result is read in slices, which would each have to decompress all that comes before them.
ALTER TABLE jobs ALTER result SET STORAGE EXTERNAL;
CREATE UNIQUE INDEX jobs_parent_id_name_key ON jobs (parent_id, name);
