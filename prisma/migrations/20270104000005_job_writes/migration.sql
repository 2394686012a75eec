ALTER TABLE jobs
  ADD COLUMN is_limited boolean NOT NULL DEFAULT true,
  ADD COLUMN touches_any boolean NOT NULL DEFAULT false,
  ADD COLUMN fields text[] DEFAULT ARRAY[]::text[],
  ADD COLUMN stored text[] DEFAULT ARRAY[]::text[],
  ADD COLUMN answers text[] DEFAULT ARRAY[]::text[];

UPDATE jobs SET touches_any = true WHERE datasets = '{}';

-- Nothing says which writes of these have committed, so running them again could repeat some.
UPDATE jobs SET status = 'FAILED', operation = NULL, step = NULL, finished_at = now(),
  response = '{"errors":[{"message":"Folkscope was upgraded while this job ran. Check which of its writes are stored before you start it again.","extensions":{"code":"UNAVAILABLE"}}]}'
WHERE is_mutation AND started_at IS NOT NULL AND finished_at IS NULL;
