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
