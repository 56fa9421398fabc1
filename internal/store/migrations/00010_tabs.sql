-- +goose Up

-- Amounts are 32 bytes, big-endian. Each id is a hash that covers the relay: see TabKey.

ALTER TABLE relays ADD COLUMN tab_revision BIGINT NOT NULL DEFAULT 0; -- counts the commits that have changed its tabs

-- One customer's recipient and token.
CREATE TABLE tab_sellers (
    id            BYTEA  NOT NULL PRIMARY KEY,
    at_risk       BYTEA  NOT NULL, -- the sum of its tabs' at_risk
    round_ends_ms BIGINT NOT NULL  -- when its newest tabs close
);

-- One payer at one seller.
CREATE TABLE tab_accounts (
    id      BYTEA NOT NULL PRIMARY KEY,
    charged BYTEA NOT NULL, -- on all its tabs, ever
    owed    BYTEA NOT NULL, -- charged on credit, and not paid
    debt    BYTEA NOT NULL  -- the part of owed that past tabs failed to collect
);

CREATE TABLE tabs (
    id           BYTEA  NOT NULL PRIMARY KEY,
    relay        BIGINT NOT NULL,
    account      BYTEA  NOT NULL,
    seller       BYTEA  NOT NULL,
    customer     TEXT   NOT NULL,
    payer        BYTEA  NOT NULL,
    token        BYTEA  NOT NULL,
    recipient    BYTEA  NOT NULL,
    nonce        BYTEA  NOT NULL,
    valid_before BIGINT NOT NULL,
    open_at      BIGINT NOT NULL, -- a block at which the nonce was unspent
    secret       BYTEA  NOT NULL, -- the hash of what each of its totals must come with
    permit       BYTEA,
    state        TEXT   NOT NULL CHECK (state IN ('open', 'closing', 'chosen', 'submitted', 'confirming', 'ended')),
    due_ms       BIGINT NOT NULL, -- when it is next looked at
    since_ms     BIGINT NOT NULL, -- when it was closed or, later, ended
    ceiling      BYTEA  NOT NULL, -- how high the payer's funds let the account's charged go
    highest      BYTEA  NOT NULL, -- of its totals
    charged      BYTEA  NOT NULL,
    at_risk      BYTEA  NOT NULL, -- charged on credit, and not paid by this tab
    claim        BYTEA  NOT NULL, -- served on credit or carried from the debt, and yet to be collected
    chosen       BYTEA  NOT NULL, -- the total that is submitted
    paid         BYTEA  NOT NULL,
    reason_code  TEXT   NOT NULL, -- why the chosen total last failed
    reason       TEXT   NOT NULL
);
CREATE INDEX tabs_by_due ON tabs (relay, due_ms);
CREATE INDEX tabs_by_account ON tabs (account);
CREATE INDEX open_tabs_by_expiry ON tabs (relay, valid_before) WHERE state = 'open';

-- The signed messages of a tab. Each buys one response.
CREATE TABLE tab_totals (
    tab       BYTEA   NOT NULL,
    total     BYTEA   NOT NULL,
    signature BYTEA   NOT NULL,
    state     TEXT    NOT NULL CHECK (state IN ('unused', 'charged', 'waiting', 'paid', 'served')),
    price     BYTEA   NOT NULL,
    on_credit BOOLEAN NOT NULL,
    holder    TEXT    NOT NULL, -- names the request that is using it
    until_ms  BIGINT  NOT NULL, -- when that ends, should the holder die
    served_ms BIGINT  NOT NULL,
    PRIMARY KEY (tab, total)
);

-- The other side: the tabs that this journal's payers have signed for a recipient, as JSON.
CREATE TABLE payees (
    relay     BIGINT NOT NULL,
    payer     BYTEA  NOT NULL,
    token     BYTEA  NOT NULL,
    recipient BYTEA  NOT NULL,
    tabs      TEXT   NOT NULL,
    PRIMARY KEY (relay, payer, token, recipient)
);
