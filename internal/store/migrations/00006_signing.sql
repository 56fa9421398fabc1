-- +goose Up

-- The latest message that was signed under each idempotency key. It is kept for good.
CREATE TABLE payment_ids (
    chain BIGINT NOT NULL,
    token BYTEA  NOT NULL,
    id    BYTEA  NOT NULL, -- the payer's label, byte for byte
    times BYTEA,           -- how the message's start and expiry were asked for, which may be relative
    body  BYTEA  NOT NULL, -- the message, without a signature
    PRIMARY KEY (id, token, chain)
);

-- Payments with an id that submit has reported as executed. That may be only a relayer's word, so it is
-- used only where there is no node to ask.
CREATE TABLE reported_payments (
    relay        BIGINT NOT NULL,
    payer        BYTEA  NOT NULL,
    nonce        BYTEA  NOT NULL,
    tx_hash      BYTEA  NOT NULL,
    block_number BIGINT NOT NULL,
    body         BYTEA  NOT NULL, -- the message, without a signature
    PRIMARY KEY (nonce, payer, relay)
);

-- Messages of one payment that were handed over for sending, until their outcome has been reported.
CREATE TABLE handovers (
    id           BYTEA  PRIMARY KEY, -- the message's
    chain        BIGINT NOT NULL,
    payment      BYTEA  NOT NULL,    -- a digest of the payer, token, recipient and amount
    handed_at    BIGINT NOT NULL,    -- when it was first handed over
    valid_before BIGINT NOT NULL,    -- the message's expiry, from when its age counts for pruning
    body         BYTEA  NOT NULL
);
CREATE INDEX handovers_by_payment ON handovers (payment, chain);

-- Nonces of messages that may still execute, where the journal needs to know of them: see package
-- nonce. A lane's counter alone keeps the nonces that it has passed from being handed out again.
CREATE TABLE reservations (
    relay         BIGINT NOT NULL,
    issuer        BYTEA  NOT NULL,
    nonce         BYTEA  NOT NULL,
    payer         BYTEA  NOT NULL,
    valid_before  BIGINT NOT NULL, -- the latest expiry of a message with this nonce
    checked_block BIGINT NOT NULL, -- the last final block at which it was seen unspent, or 0
    PRIMARY KEY (issuer, relay, nonce)
);
CREATE INDEX reservations_by_expiry ON reservations (valid_before, relay);

-- Nonces that were prepared for anonymous callers, and that no posted message has had.
CREATE TABLE leases (
    relay        BIGINT NOT NULL,
    issuer       BYTEA  NOT NULL,
    nonce        BYTEA  NOT NULL,
    payer        BYTEA  NOT NULL,
    valid_before BIGINT NOT NULL, -- the prepared message's expiry
    lane         BIGINT NOT NULL,
    ends         BIGINT NOT NULL, -- from then on it may be leased again
    PRIMARY KEY (nonce, issuer, relay)
);
CREATE INDEX leases_by_issuer ON leases (issuer, relay, ends, nonce);
CREATE INDEX leases_by_end ON leases (ends, relay);

-- The old table also held signed nonces that were free for reuse (free_at = 0), and its leases may be
-- of such nonces. All become reservations, which are never handed out again. Those that were free or
-- known to be spent (checked at its maximum) have no live message.
INSERT INTO reservations (relay, issuer, nonce, payer, valid_before, checked_block)
SELECT relay, issuer, nonce, payer, CASE WHEN free_at = 0 OR checked = 9223372036854775807 THEN 0 ELSE valid_before END, 0 FROM nonces;
DROP TABLE nonces;
