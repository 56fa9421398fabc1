-- +goose Up

-- Unsigned messages prepared for callers with the API key.
CREATE TABLE preparations (
    relay        BIGINT NOT NULL,
    id           BYTEA  NOT NULL,
    reference    TEXT   NOT NULL,
    attempt      BIGINT NOT NULL, -- counts the messages of one reference; 0 if there is none
    valid_before BIGINT NOT NULL,
    body         BYTEA  NOT NULL,
    PRIMARY KEY (id, relay)
);
CREATE UNIQUE INDEX preparations_by_reference ON preparations (reference, relay, attempt) WHERE attempt > 0;
CREATE INDEX preparations_by_expiry ON preparations (valid_before, relay);

-- Stages up to 5 are the open ones.
CREATE INDEX messages_open_anonymous ON messages (payer, relay) WHERE origin = 'anonymous' AND stage <= 5;

-- The last change that has been copied to the outbox. Without a row, the relay has no webhooks.
CREATE TABLE outbox_cursors (
    relay  BIGINT PRIMARY KEY,
    copied BIGINT NOT NULL
);

-- Changes that no webhook has delivered yet.
CREATE TABLE outbox (
    relay    BIGINT NOT NULL,
    message  BIGINT NOT NULL,
    change   BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    due_ms   BIGINT,          -- set only for a message's oldest change, which the others wait for
    PRIMARY KEY (message, relay, change)
);
CREATE INDEX outbox_by_due ON outbox (relay, due_ms, change) WHERE due_ms IS NOT NULL;
