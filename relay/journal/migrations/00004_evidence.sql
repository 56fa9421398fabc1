-- +goose Up

-- The block in which a message's nonce was closed. While the chain has this block, that stands.
ALTER TABLE messages ADD COLUMN block_hash BYTEA;
UPDATE messages SET block_hash = t.block_hash FROM transactions t
    WHERE messages.stage = 6 AND t.tx_hash = messages.tx_hash AND t.block_number = messages.block_number;
UPDATE messages SET final = FALSE WHERE status = 'unknown';
CREATE INDEX messages_by_nonce ON messages (nonce, payer, relay);

-- What closed the nonces that follow from ids. It is never pruned.
CREATE TABLE closures (
    relay        BIGINT  NOT NULL,
    payer        BYTEA   NOT NULL,
    nonce        BYTEA   NOT NULL,
    cause        BIGINT  NOT NULL, -- a relay.Cause
    tx_hash      BYTEA   NOT NULL,
    block_number BIGINT  NOT NULL,
    block_hash   BYTEA   NOT NULL,
    final        BOOLEAN NOT NULL,
    message      BYTEA,            -- the one that spent the nonce, if one did
    PRIMARY KEY (relay, payer, nonce)
);

-- The newest change that pruning has deleted. A cursor below it has a gap ahead of it.
ALTER TABLE relays ADD COLUMN pruned_change BIGINT NOT NULL DEFAULT 0;
UPDATE relays SET pruned_change = CASE
    WHEN NOT EXISTS (SELECT 1 FROM changes WHERE relay = relays.id AND seq = relays.last_change) THEN last_change
    ELSE (SELECT MAX(c.seq) - 1 FROM changes c WHERE c.relay = relays.id
          AND NOT EXISTS (SELECT 1 FROM changes b WHERE b.relay = c.relay AND b.seq = c.seq - 1)) END;

-- A message with a prepared order's payer, nonce, token and payments pays that order.
ALTER TABLE preparations ADD COLUMN payer BYTEA;
ALTER TABLE preparations ADD COLUMN nonce BYTEA;
CREATE INDEX preparations_by_nonce ON preparations (nonce, payer, relay) WHERE attempt > 0;

-- The latest permit that came with a payer's messages. It serves all of them.
CREATE TABLE permits (
    relay     BIGINT NOT NULL,
    payer     BYTEA  NOT NULL,
    token     BYTEA  NOT NULL,
    value     BYTEA  NOT NULL,
    deadline  BYTEA  NOT NULL,
    signature BYTEA  NOT NULL,
    PRIMARY KEY (relay, payer, token)
);

-- Why a key cannot send at present.
CREATE TABLE stalls (
    relay       BIGINT NOT NULL,
    account     BYTEA  NOT NULL,
    reason      TEXT   NOT NULL,
    reason_code TEXT   NOT NULL,
    PRIMARY KEY (relay, account)
);

-- Payout runs of several lanes whose ids have paid other rows.
CREATE TABLE replaced_runs (
    relay        BIGINT NOT NULL,
    payer        BYTEA  NOT NULL,
    seal         BIGINT NOT NULL,
    valid_before BIGINT NOT NULL,
    PRIMARY KEY (relay, payer, seal, valid_before)
);
