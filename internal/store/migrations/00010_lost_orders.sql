-- +goose Up

-- In a restored journal, the time until which a message that it has lost may still be posted or executed.
ALTER TABLE relays ADD COLUMN lost_until BIGINT;

ALTER TABLE missed_payments DROP COLUMN found;
