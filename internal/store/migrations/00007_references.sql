-- +goose Up

-- Orders that someone else may yet execute, unseen by this journal.
CREATE TABLE watched_orders (
    relay   BIGINT NOT NULL,
    id      BYTEA  NOT NULL, -- the prepared message's
    open_at BIGINT NOT NULL, -- a block at which its nonce was open
    PRIMARY KEY (relay, id)
);
INSERT INTO watched_orders (relay, id, open_at)
SELECT relay, id, 0 FROM preparations p WHERE attempt > 0
    AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.payer = p.payer AND m.nonce = p.nonce AND m.relay = p.relay);

-- For each reference, one pruned message that had it and was, or may have been, executed. It is kept for good.
CREATE TABLE paid_references (
    relay     BIGINT NOT NULL,
    reference TEXT   NOT NULL,
    body      BYTEA  NOT NULL, -- the message, without a signature
    PRIMARY KEY (reference, relay)
);
