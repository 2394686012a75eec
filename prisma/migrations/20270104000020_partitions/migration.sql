-- Each data set gets a partition of these tables when it first has rows for them. The rows that
-- are there now wait in unpartitioned_*, from where Folkscope moves them one data set at a time.
-- All rows of a partition have the same dataset_id, so it comes last in a key, where it costs least.

DROP INDEX users_dataset_id_name_key, tags_dataset_id_name_key, resources_key_idx,
  posts_dataset_id_resource_id_user_id_key, posts_dataset_id_user_id_id_idx,
  posts_dataset_id_posted_at_id_idx, assignments_dataset_id_tag_id_post_id_key, pages_identity_key,
  requests_dataset_id_requested_at_id_idx, requests_dataset_id_user_id_id_idx,
  requests_dataset_id_referer_page_id_id_idx, requests_dataset_id_target_page_id_id_idx;

ALTER TABLE users RENAME TO unpartitioned_users;
ALTER INDEX users_pkey RENAME TO unpartitioned_users_pkey;
CREATE TABLE users (LIKE unpartitioned_users INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE users ADD PRIMARY KEY (id, dataset_id);
CREATE UNIQUE INDEX users_name_dataset_id_key ON users (name, dataset_id);

ALTER TABLE tags RENAME TO unpartitioned_tags;
ALTER INDEX tags_pkey RENAME TO unpartitioned_tags_pkey;
CREATE TABLE tags (LIKE unpartitioned_tags INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE tags ADD PRIMARY KEY (id, dataset_id);
CREATE UNIQUE INDEX tags_name_dataset_id_key ON tags (name, dataset_id);

ALTER TABLE resources RENAME TO unpartitioned_resources;
ALTER INDEX resources_pkey RENAME TO unpartitioned_resources_pkey;
CREATE TABLE resources (LIKE unpartitioned_resources INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE resources ADD PRIMARY KEY (id, dataset_id);
CREATE INDEX resources_key_idx ON resources USING hash (key);

ALTER TABLE posts RENAME TO unpartitioned_posts;
ALTER INDEX posts_pkey RENAME TO unpartitioned_posts_pkey;
CREATE TABLE posts (LIKE unpartitioned_posts INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE posts ADD PRIMARY KEY (id, dataset_id);
CREATE UNIQUE INDEX posts_resource_id_user_id_dataset_id_key ON posts (resource_id, user_id, dataset_id);
CREATE INDEX posts_user_id_id_idx ON posts (user_id, id);
CREATE INDEX posts_posted_at_id_idx ON posts (posted_at, id);

ALTER TABLE assignments RENAME TO unpartitioned_assignments;
ALTER INDEX assignments_pkey RENAME TO unpartitioned_assignments_pkey;
CREATE TABLE assignments (LIKE unpartitioned_assignments INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE assignments ADD PRIMARY KEY (post_id, position, dataset_id);
CREATE UNIQUE INDEX assignments_tag_id_post_id_dataset_id_key ON assignments (tag_id, post_id, dataset_id);

ALTER TABLE pages RENAME TO unpartitioned_pages;
ALTER INDEX pages_pkey RENAME TO unpartitioned_pages_pkey;
CREATE TABLE pages (LIKE unpartitioned_pages INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE pages ADD PRIMARY KEY (id, dataset_id);
-- An index cannot look up nulls by equality, and Prisma's schema cannot express this one.
CREATE UNIQUE INDEX pages_identity_key ON pages (
  coalesce(user_id, -1), coalesce(tag_id, -1), coalesce(resource_id, -1), coalesce(name, ''), dataset_id
);

ALTER TABLE page_attributes RENAME TO unpartitioned_page_attributes;
ALTER INDEX page_attributes_pkey RENAME TO unpartitioned_page_attributes_pkey;
CREATE TABLE page_attributes (LIKE unpartitioned_page_attributes INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE page_attributes ADD PRIMARY KEY (page_id, name, position, dataset_id);

ALTER TABLE visitors RENAME TO unpartitioned_visitors;
ALTER INDEX visitors_pkey RENAME TO unpartitioned_visitors_pkey;
CREATE TABLE visitors (LIKE unpartitioned_visitors INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE visitors ADD PRIMARY KEY (id, dataset_id);
CREATE UNIQUE INDEX visitors_digest_dataset_id_key ON visitors (digest, dataset_id);

ALTER TABLE requests RENAME TO unpartitioned_requests;
ALTER INDEX requests_pkey RENAME TO unpartitioned_requests_pkey;
CREATE TABLE requests (LIKE unpartitioned_requests INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE requests ADD PRIMARY KEY (id, dataset_id);
CREATE INDEX requests_requested_at_id_idx ON requests (requested_at, id);
CREATE INDEX requests_user_id_id_idx ON requests (user_id, id);
CREATE INDEX requests_referer_page_id_id_idx ON requests (referer_page_id, id);
CREATE INDEX requests_target_page_id_id_idx ON requests (target_page_id, id);

ALTER TABLE beliefs RENAME TO unpartitioned_beliefs;
ALTER INDEX beliefs_pkey RENAME TO unpartitioned_beliefs_pkey;
CREATE TABLE beliefs (LIKE unpartitioned_beliefs INCLUDING DEFAULTS) PARTITION BY LIST (dataset_id);
ALTER TABLE beliefs ADD PRIMARY KEY (matrix, source_page_id, target_page_id, dataset_id);
