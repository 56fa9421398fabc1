-- +goose Up

-- Runs are told apart by their ids and digests, so only the number of their recipients is still needed.
ALTER TABLE runs ADD COLUMN row_count BIGINT NOT NULL DEFAULT 0;
UPDATE runs SET row_count = LENGTH(recipients) / 20;
ALTER TABLE runs DROP COLUMN recipients;

-- The payer has said that the run is meant, although another has the same rows.
ALTER TABLE runs ADD COLUMN again BOOLEAN NOT NULL DEFAULT FALSE;
