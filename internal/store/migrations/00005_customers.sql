-- +goose Up

-- Those whom a service sponsors. The operator has no row, and is the empty name in other tables.
CREATE TABLE customers (
    name        TEXT   PRIMARY KEY,
    budget_gwei BIGINT NOT NULL -- for any 24 hours, on each chain
);

CREATE TABLE api_keys (
    name       TEXT   PRIMARY KEY,
    customer   TEXT   NOT NULL,
    hash       BYTEA  NOT NULL UNIQUE, -- SHA-256 of the secret
    scope      TEXT   NOT NULL CHECK (scope IN ('read', 'sponsor', 'admin')),
    created_ms BIGINT NOT NULL,
    revoked    BOOLEAN NOT NULL DEFAULT FALSE,
    suspended  BOOLEAN NOT NULL DEFAULT FALSE -- it comes from a backup, and may have been revoked since
);

ALTER TABLE progress     ADD COLUMN customer TEXT NOT NULL DEFAULT '';
ALTER TABLE changes      ADD COLUMN customer TEXT NOT NULL DEFAULT '';
ALTER TABLE preparations ADD COLUMN customer TEXT NOT NULL DEFAULT '';
CREATE INDEX progress_by_customer ON progress (customer, relay, last_seq)   WHERE customer <> '';
CREATE INDEX changes_by_customer  ON changes (customer, relay, last_cursor) WHERE customer <> '';

ALTER TABLE progress ADD COLUMN share     BIGINT NOT NULL DEFAULT 0; -- each message's, in billionths of its last transaction
ALTER TABLE progress ADD COLUMN sent_ms   BIGINT NOT NULL DEFAULT 0; -- when that transaction was sent
ALTER TABLE progress ADD COLUMN closed_ms BIGINT NOT NULL DEFAULT 0; -- when the messages left the queue

-- From the receipt, while the transaction is in a block.
ALTER TABLE transactions ADD COLUMN gas_used BIGINT NOT NULL DEFAULT 0;
ALTER TABLE transactions ADD COLUMN fee_wei  BYTEA; -- big-endian

-- A customer's part of a transaction.
CREATE TABLE charges (
    chain      BIGINT NOT NULL,
    account    BYTEA  NOT NULL,
    nonce      BIGINT NOT NULL,
    customer   TEXT   NOT NULL,
    created    BIGINT NOT NULL,
    messages   BIGINT NOT NULL,
    share      BIGINT NOT NULL, -- in billionths
    held_gwei  BIGINT NOT NULL, -- what counts against the budget: the most that it can cost, until the cost is final
    spent_gwei BIGINT NOT NULL, -- what it has cost, while it is in a block
    PRIMARY KEY (account, nonce, chain, customer)
);
CREATE INDEX charges_by_customer ON charges (customer, created, chain, held_gwei, spent_gwei, messages);

-- An admin has stopped all sending.
ALTER TABLE relays ADD COLUMN paused BOOLEAN NOT NULL DEFAULT FALSE;

-- The highest block that any instance of the service has lately seen, and when one last saw it.
ALTER TABLE relays ADD COLUMN head_number  BIGINT NOT NULL DEFAULT 0;
ALTER TABLE relays ADD COLUMN head_seen_ms BIGINT NOT NULL DEFAULT 0;

-- A digest of the webhook URL that has answered 410 Gone.
ALTER TABLE outbox_cursors ADD COLUMN gone BYTEA;

-- The keys that a service has been started with. A restored journal waits for their pending transactions.
CREATE TABLE senders (
    chain   BIGINT NOT NULL,
    account BYTEA  NOT NULL,
    PRIMARY KEY (chain, account)
);

-- The latest news of each condition that webhooks tell of, such as one key's low balance.
CREATE TABLE alerts (
    relay     BIGINT  NOT NULL,
    subject   TEXT    NOT NULL,
    raised    BOOLEAN NOT NULL,
    body      BYTEA   NOT NULL, -- of the webhook
    attempts  BIGINT  NOT NULL,
    due_ms    BIGINT,           -- NULL once it is delivered
    PRIMARY KEY (relay, subject)
);
