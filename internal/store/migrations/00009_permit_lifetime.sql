-- +goose Up

-- The latest permit that came with a payer's open messages. It serves all of them, and goes with the last.
ALTER TABLE owed ADD COLUMN permit_value BYTEA;
ALTER TABLE owed ADD COLUMN permit_deadline BYTEA;
ALTER TABLE owed ADD COLUMN permit_signature BYTEA;
UPDATE owed SET permit_value = p.value, permit_deadline = p.deadline, permit_signature = p.signature
    FROM permits p WHERE p.relay = owed.relay AND p.payer = owed.payer AND p.token = owed.token;
DROP TABLE permits;
