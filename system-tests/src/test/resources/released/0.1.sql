
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA inventory;
ALTER SCHEMA inventory OWNER TO inventory;
CREATE SCHEMA orders;
ALTER SCHEMA orders OWNER TO orders;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE inventory.adjustment (
    product_key text NOT NULL COLLATE pg_catalog."C",
    idempotency_key text NOT NULL COLLATE pg_catalog."C",
    delta integer NOT NULL,
    reason text NOT NULL
);
ALTER TABLE inventory.adjustment OWNER TO inventory;
CREATE SEQUENCE inventory.arrival
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER TABLE inventory.arrival OWNER TO inventory;
CREATE TABLE inventory.buyer_units (
    sale_key text NOT NULL COLLATE pg_catalog."C",
    buyer_id text NOT NULL COLLATE pg_catalog."C",
    units bigint NOT NULL
);
ALTER TABLE inventory.buyer_units OWNER TO inventory;
CREATE TABLE inventory.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
ALTER TABLE inventory.flyway_schema_history OWNER TO inventory;
CREATE TABLE inventory.line (
    sale_key text NOT NULL COLLATE pg_catalog."C",
    product_key text NOT NULL COLLATE pg_catalog."C",
    joined integer NOT NULL
);
ALTER TABLE inventory.line OWNER TO inventory;
CREATE TABLE inventory.movement (
    product_key text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    id bigint NOT NULL,
    kind text NOT NULL,
    quantity integer NOT NULL,
    price integer NOT NULL,
    reservation_id uuid,
    reason text,
    actor text
);
ALTER TABLE inventory.movement OWNER TO inventory;
ALTER TABLE inventory.movement ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME inventory.movement_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 100
);
CREATE TABLE inventory.movement_kind (
    kind text NOT NULL,
    total integer NOT NULL,
    held integer NOT NULL,
    sold integer NOT NULL
);
ALTER TABLE inventory.movement_kind OWNER TO inventory;
CREATE TABLE inventory.operator_change (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    detail text NOT NULL
);
ALTER TABLE inventory.operator_change OWNER TO inventory;
ALTER TABLE inventory.operator_change ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME inventory.operator_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE inventory.order_event (
    id bigint NOT NULL,
    order_id uuid NOT NULL,
    type text NOT NULL,
    status text NOT NULL,
    actor text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE inventory.order_event OWNER TO inventory;
ALTER TABLE inventory.order_event ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME inventory.order_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE inventory.place (
    sale_key text NOT NULL COLLATE pg_catalog."C",
    buyer_id text NOT NULL COLLATE pg_catalog."C",
    product_key text NOT NULL COLLATE pg_catalog."C",
    quantity integer NOT NULL,
    rank bigint NOT NULL,
    state text NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    granted integer,
    turn_ends_at timestamp with time zone,
    turn_left interval,
    reservation_id uuid,
    changed_xid xid8 DEFAULT pg_current_xact_id() NOT NULL
);
ALTER TABLE inventory.place OWNER TO inventory;
CREATE TABLE inventory.product (
    key text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL,
    name text NOT NULL,
    price integer NOT NULL,
    image_url text,
    sale_key text COLLATE pg_catalog."C",
    total integer DEFAULT 0 NOT NULL,
    held integer DEFAULT 0 NOT NULL,
    sold integer DEFAULT 0 NOT NULL,
    revenue bigint DEFAULT 0 NOT NULL,
    stock_version bigint DEFAULT 0 NOT NULL,
    edit_version bigint DEFAULT 1 NOT NULL,
    changed_xid xid8 DEFAULT pg_current_xact_id() NOT NULL,
    CONSTRAINT never_oversold CHECK (((held + sold) <= total)),
    CONSTRAINT product_held_check CHECK ((held >= 0)),
    CONSTRAINT product_price_check CHECK ((price >= 0)),
    CONSTRAINT product_sold_check CHECK ((sold >= 0))
)
WITH (fillfactor='70');
ALTER TABLE inventory.product OWNER TO inventory;
CREATE TABLE inventory.refused_payment (
    id bigint NOT NULL,
    order_id uuid NOT NULL,
    reference text NOT NULL,
    amount bigint NOT NULL,
    code text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    returned_at timestamp with time zone
);
ALTER TABLE inventory.refused_payment OWNER TO inventory;
ALTER TABLE inventory.refused_payment ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME inventory.refused_payment_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE inventory.reservation (
    id uuid NOT NULL,
    buyer_id text NOT NULL COLLATE pg_catalog."C",
    idempotency_key text NOT NULL,
    fingerprint text NOT NULL,
    cart_version text COLLATE pg_catalog."C",
    status text NOT NULL,
    version integer NOT NULL,
    lines jsonb NOT NULL,
    total bigint NOT NULL,
    currency text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    paid_at timestamp with time zone,
    payment_reference text,
    closed_at timestamp with time zone,
    metadata jsonb,
    extended_at timestamp with time zone,
    fulfilled_at timestamp with time zone,
    fulfilment_reference text
);
ALTER TABLE inventory.reservation OWNER TO inventory;
CREATE TABLE inventory.sale (
    key text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL,
    name text NOT NULL,
    opens_at timestamp with time zone,
    closes_at timestamp with time zone,
    limit_per_buyer integer,
    hold_seconds integer NOT NULL,
    paused boolean NOT NULL,
    edit_version bigint DEFAULT 1 NOT NULL,
    turn_seconds integer,
    CONSTRAINT sale_hold_seconds_check CHECK ((hold_seconds >= 1)),
    CONSTRAINT sale_limit_per_buyer_check CHECK ((limit_per_buyer >= 1)),
    CONSTRAINT sale_turn_seconds_check CHECK ((turn_seconds >= 1))
);
ALTER TABLE inventory.sale OWNER TO inventory;
CREATE TABLE inventory.shop (
    only_row boolean DEFAULT true NOT NULL,
    currency text NOT NULL,
    CONSTRAINT shop_only_row_check CHECK (only_row)
);
ALTER TABLE inventory.shop OWNER TO inventory;
CREATE TABLE inventory.unconfirmed_change (
    reservation_id uuid NOT NULL,
    version integer NOT NULL,
    offer_at timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='10000', vacuum_truncate='false');
ALTER TABLE inventory.unconfirmed_change OWNER TO inventory;
CREATE TABLE inventory.webhook_delivery (
    receiver text NOT NULL,
    event_id bigint NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE inventory.webhook_delivery OWNER TO inventory;
CREATE TABLE inventory.webhook_receiver (
    receiver text NOT NULL,
    last_event_id bigint NOT NULL
);
ALTER TABLE inventory.webhook_receiver OWNER TO inventory;
CREATE TABLE orders.access_version (
    only_row boolean DEFAULT true NOT NULL,
    version uuid NOT NULL,
    CONSTRAINT access_version_only_row_check CHECK (only_row)
);
ALTER TABLE orders.access_version OWNER TO orders;
CREATE TABLE orders.api_key (
    name_key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    digest text NOT NULL,
    scopes text[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE orders.api_key OWNER TO orders;
CREATE TABLE orders.blocked_buyer (
    buyer_id text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL,
    reason text NOT NULL,
    actor text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE orders.blocked_buyer OWNER TO orders;
CREATE TABLE orders.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
ALTER TABLE orders.flyway_schema_history OWNER TO orders;
CREATE TABLE orders.operator_change (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    detail text NOT NULL
);
ALTER TABLE orders.operator_change OWNER TO orders;
ALTER TABLE orders.operator_change ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME orders.operator_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE orders.order_sku (
    sku_key text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    id uuid NOT NULL
);
ALTER TABLE orders.order_sku OWNER TO orders;
CREATE TABLE orders.orders (
    id uuid NOT NULL,
    buyer_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    lines jsonb NOT NULL,
    total bigint NOT NULL,
    currency text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    paid_at timestamp with time zone,
    payment_reference text,
    closed_at timestamp with time zone,
    metadata jsonb,
    extended_at timestamp with time zone,
    fulfilled_at timestamp with time zone,
    fulfilment_reference text,
    changed_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE orders.orders OWNER TO orders;
INSERT INTO inventory.buyer_units VALUES ('past', 'held', 2);
INSERT INTO inventory.buyer_units VALUES ('past', 'extended', 1);
INSERT INTO inventory.buyer_units VALUES ('past', 'free', 1);
INSERT INTO inventory.buyer_units VALUES ('past', 'cancelled', 0);
INSERT INTO inventory.buyer_units VALUES ('past', 'corrected', 1);
INSERT INTO inventory.buyer_units VALUES ('past', 'shared-1', 1);
INSERT INTO inventory.buyer_units VALUES ('past', 'shared-2', 1);
INSERT INTO inventory.buyer_units VALUES ('past', 'fulfilled', 3);
INSERT INTO inventory.buyer_units VALUES ('past', 'restocked', 0);
INSERT INTO inventory.buyer_units VALUES ('past', 'written-off', 0);
INSERT INTO inventory.buyer_units VALUES ('brief', 'expired', 0);
INSERT INTO inventory.buyer_units VALUES ('queued', 'queued-paid', 1);
INSERT INTO inventory.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"inventory"', NULL, 'inventory', '2027-01-01 02:17:18.066193', 0, true);
INSERT INTO inventory.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -1779827059, 'inventory', '2027-01-01 02:17:18.157711', 78, true);
INSERT INTO inventory.flyway_schema_history VALUES (2, '2', 'waiting room', 'SQL', 'V2__waiting_room.sql', 363100795, 'inventory', '2027-01-01 02:17:18.274108', 46, true);
INSERT INTO inventory.flyway_schema_history VALUES (3, '3', 'other systems', 'SQL', 'V3__other_systems.sql', -404710722, 'inventory', '2027-01-01 02:17:18.351427', 66, true);
INSERT INTO inventory.line VALUES ('queued', 'rare', 3);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('runner-01', '2027-01-01 02:17:22.030974+00', 1, 'CREATED', 100, 0, NULL, NULL, 'system');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('parka-01', '2027-01-01 02:17:22.044873+00', 2, 'CREATED', 40, 0, NULL, NULL, 'system');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('headphones-01', '2027-01-01 02:17:22.055473+00', 3, 'CREATED', 25, 0, NULL, NULL, 'system');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('watch-01', '2027-01-01 02:17:22.064523+00', 4, 'CREATED', 10, 0, NULL, NULL, 'system');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:23.587948+00', 101, 'CREATED', 50, 0, NULL, NULL, 'operator');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('leftover', '2027-01-01 02:17:23.634388+00', 5, 'CREATED', 10, 0, NULL, NULL, 'operator');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('sticker', '2027-01-01 02:17:23.661041+00', 6, 'CREATED', 10, 0, NULL, NULL, 'operator');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('fleeting', '2027-01-01 02:17:23.687262+00', 7, 'CREATED', 10, 0, NULL, NULL, 'operator');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('rare', '2027-01-01 02:17:23.70295+00', 8, 'CREATED', 2, 0, NULL, NULL, 'operator');
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:23.885767+00', 9, 'HELD', 2, 1000, '44076526-7110-8ff7-85e5-35a9b3bff54e', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:23.980492+00', 10, 'HELD', 1, 1000, '1456a7a3-e0f2-80dd-a8bc-a561d2b8599d', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('sticker', '2027-01-01 02:17:24.116919+00', 102, 'HELD', 1, 0, 'cc8031ab-e0dc-86b1-9219-0fc75c103155', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('fleeting', '2027-01-01 02:17:24.184192+00', 11, 'HELD', 1, 700, 'f1bf5180-2ec8-8815-b7aa-642bf4240993', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.370138+00', 12, 'HELD', 1, 1000, '5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.423018+00', 13, 'CANCELLED', 1, 1000, '5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.555931+00', 14, 'HELD', 1, 1000, '08dca110-8598-8779-90f5-a02f00ea2cdc', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.636144+00', 15, 'SOLD', 1, 1000, '08dca110-8598-8779-90f5-a02f00ea2cdc', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.723741+00', 16, 'HELD', 1, 1000, '434f8213-f80f-81a2-bfaf-793d9788b124', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.775469+00', 17, 'SOLD', 1, 1000, '434f8213-f80f-81a2-bfaf-793d9788b124', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.873962+00', 18, 'HELD', 1, 1000, '9f8fa1d2-bbb3-8e79-8f3e-fc02c1f0c29a', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:24.903399+00', 19, 'SOLD', 1, 1000, '9f8fa1d2-bbb3-8e79-8f3e-fc02c1f0c29a', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('leftover', '2027-01-01 02:17:24.957328+00', 103, 'HELD', 3, 500, '3dc3d2a7-d7a7-838c-bfac-e1935820649c', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('leftover', '2027-01-01 02:17:24.988262+00', 20, 'SOLD', 3, 500, '3dc3d2a7-d7a7-838c-bfac-e1935820649c', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:25.096763+00', 21, 'HELD', 1, 1000, '919a8df8-84f2-895e-9f60-1ceb6e632cd9', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:25.126595+00', 22, 'SOLD', 1, 1000, '919a8df8-84f2-895e-9f60-1ceb6e632cd9', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:25.1544+00', 23, 'RESTOCKED', 1, 1000, '919a8df8-84f2-895e-9f60-1ceb6e632cd9', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:25.195572+00', 24, 'HELD', 1, 1000, 'e71d7f35-61a6-83b1-99b1-990020d25a77', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:25.239946+00', 25, 'SOLD', 1, 1000, 'e71d7f35-61a6-83b1-99b1-990020d25a77', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('cap', '2027-01-01 02:17:25.266545+00', 104, 'WRITTEN_OFF', 1, 1000, 'e71d7f35-61a6-83b1-99b1-990020d25a77', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('fleeting', '2027-01-01 02:17:25.363796+00', 201, 'EXPIRED', 1, 700, 'f1bf5180-2ec8-8815-b7aa-642bf4240993', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('rare', '2027-01-01 02:17:25.574938+00', 105, 'TURN_STARTED', 1, 0, NULL, NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('rare', '2027-01-01 02:17:25.575015+00', 106, 'TURN_STARTED', 1, 0, NULL, NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('rare', '2027-01-01 02:17:28.652695+00', 107, 'TURN_ENDED', 1, 0, NULL, NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('rare', '2027-01-01 02:17:28.652739+00', 108, 'HELD', 1, 9000, '64a58db8-4b48-8f32-a6b8-6017e2350dfc', NULL, NULL);
INSERT INTO inventory.movement OVERRIDING SYSTEM VALUE VALUES ('rare', '2027-01-01 02:17:28.683883+00', 26, 'SOLD', 1, 9000, '64a58db8-4b48-8f32-a6b8-6017e2350dfc', NULL, NULL);
INSERT INTO inventory.movement_kind VALUES ('CREATED', 1, 0, 0);
INSERT INTO inventory.movement_kind VALUES ('ADJUSTED', 1, 0, 0);
INSERT INTO inventory.movement_kind VALUES ('HELD', 0, 1, 0);
INSERT INTO inventory.movement_kind VALUES ('CANCELLED', 0, -1, 0);
INSERT INTO inventory.movement_kind VALUES ('EXPIRED', 0, -1, 0);
INSERT INTO inventory.movement_kind VALUES ('SOLD', 0, -1, 1);
INSERT INTO inventory.movement_kind VALUES ('RESTOCKED', 0, 0, -1);
INSERT INTO inventory.movement_kind VALUES ('WRITTEN_OFF', -1, 0, -1);
INSERT INTO inventory.movement_kind VALUES ('TURN_STARTED', 0, 1, 0);
INSERT INTO inventory.movement_kind VALUES ('TURN_ENDED', 0, -1, 0);
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-01 02:17:22.038813+00', 'system', 'product.created', 'runner-01', '{"name":"Trail Runner","price":12900,"imageUrl":"/samples/runner.svg","sale":"winter-drop"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-01 02:17:22.046961+00', 'system', 'product.created', 'parka-01', '{"name":"Summit Parka","price":24900,"imageUrl":"/samples/parka.svg","sale":"winter-drop"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-01 02:17:22.056523+00', 'system', 'product.created', 'headphones-01', '{"name":"Studio Headphones","price":17900,"imageUrl":"/samples/headphones.svg","sale":"winter-drop"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-01 02:17:22.076979+00', 'system', 'product.created', 'watch-01', '{"name":"Field Watch","price":19900,"imageUrl":"/samples/watch.svg","sale":"winter-drop"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (5, '2027-01-01 02:17:23.461154+00', 'operator', 'sale.created', 'Past', '{"name":"Past","holdSeconds":86400,"paused":false}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (6, '2027-01-01 02:17:23.507114+00', 'operator', 'sale.created', 'Next', '{"name":"Next","holdSeconds":900,"paused":false}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (7, '2027-01-01 02:17:23.534322+00', 'operator', 'sale.created', 'Brief', '{"name":"Brief","holdSeconds":1,"paused":false}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (8, '2027-01-01 02:17:23.560347+00', 'operator', 'sale.created', 'Queued', '{"name":"Queued","limitPerBuyer":3,"holdSeconds":900,"waitingRoom":{"turnSeconds":3600},"paused":false}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (9, '2027-01-01 02:17:23.590917+00', 'operator', 'product.created', 'Cap', '{"name":"Cap","price":1000,"sale":"past"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (10, '2027-01-01 02:17:23.635218+00', 'operator', 'product.created', 'Leftover', '{"name":"Leftover","price":500,"sale":"past"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (11, '2027-01-01 02:17:23.661632+00', 'operator', 'product.created', 'Sticker', '{"name":"Sticker","price":0,"sale":"past"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (12, '2027-01-01 02:17:23.687723+00', 'operator', 'product.created', 'Fleeting', '{"name":"Fleeting","price":700,"sale":"brief"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (13, '2027-01-01 02:17:23.703418+00', 'operator', 'product.created', 'Rare', '{"name":"Rare","price":9000,"sale":"queued"}');
INSERT INTO inventory.operator_change OVERRIDING SYSTEM VALUE VALUES (14, '2027-01-01 02:17:25.053666+00', 'operator', 'product.changed', 'Leftover', '{"sale":"Next"}');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (1, '44076526-7110-8ff7-85e5-35a9b3bff54e', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:23.887567+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (2, '1456a7a3-e0f2-80dd-a8bc-a561d2b8599d', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:23.980943+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (3, '1456a7a3-e0f2-80dd-a8bc-a561d2b8599d', 'order.extended', 'PENDING_PAYMENT', 'operator', '2027-01-01 02:17:24.042908+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (4, 'cc8031ab-e0dc-86b1-9219-0fc75c103155', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:24.118134+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (5, 'f1bf5180-2ec8-8815-b7aa-642bf4240993', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:24.184653+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (6, '5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:24.375439+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (7, '5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', 'order.cancelled', 'CANCELLED', 'operator', '2027-01-01 02:17:24.423636+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (8, '08dca110-8598-8779-90f5-a02f00ea2cdc', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:24.556498+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (9, '08dca110-8598-8779-90f5-a02f00ea2cdc', 'order.paid', 'PAID', 'operator', '2027-01-01 02:17:24.636533+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (10, '434f8213-f80f-81a2-bfaf-793d9788b124', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:24.72666+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (11, '434f8213-f80f-81a2-bfaf-793d9788b124', 'order.paid', 'PAID', 'operator', '2027-01-01 02:17:24.776073+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (12, '9f8fa1d2-bbb3-8e79-8f3e-fc02c1f0c29a', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:24.87474+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (13, '9f8fa1d2-bbb3-8e79-8f3e-fc02c1f0c29a', 'order.paid', 'PAID', 'operator', '2027-01-01 02:17:24.903645+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (14, '3dc3d2a7-d7a7-838c-bfac-e1935820649c', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:24.957689+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (15, '3dc3d2a7-d7a7-838c-bfac-e1935820649c', 'order.paid', 'PAID', 'operator', '2027-01-01 02:17:24.988979+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (16, '3dc3d2a7-d7a7-838c-bfac-e1935820649c', 'order.fulfilled', 'PAID', 'operator', '2027-01-01 02:17:25.018616+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (17, '919a8df8-84f2-895e-9f60-1ceb6e632cd9', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:25.097177+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (18, '919a8df8-84f2-895e-9f60-1ceb6e632cd9', 'order.paid', 'PAID', 'operator', '2027-01-01 02:17:25.126939+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (19, '919a8df8-84f2-895e-9f60-1ceb6e632cd9', 'order.refunded', 'REFUNDED', 'operator', '2027-01-01 02:17:25.154812+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (20, 'e71d7f35-61a6-83b1-99b1-990020d25a77', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:25.195959+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (21, 'e71d7f35-61a6-83b1-99b1-990020d25a77', 'order.paid', 'PAID', 'operator', '2027-01-01 02:17:25.240422+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (22, 'e71d7f35-61a6-83b1-99b1-990020d25a77', 'order.refunded', 'REFUNDED', 'operator', '2027-01-01 02:17:25.267084+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (23, 'f1bf5180-2ec8-8815-b7aa-642bf4240993', 'order.expired', 'EXPIRED', 'system', '2027-01-01 02:17:25.365593+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (24, '64a58db8-4b48-8f32-a6b8-6017e2350dfc', 'order.placed', 'PENDING_PAYMENT', 'buyer', '2027-01-01 02:17:28.653496+00');
INSERT INTO inventory.order_event OVERRIDING SYSTEM VALUE VALUES (25, '64a58db8-4b48-8f32-a6b8-6017e2350dfc', 'order.paid', 'PAID', 'operator', '2027-01-01 02:17:28.684186+00');
INSERT INTO inventory.place VALUES ('queued', 'queued-waiting', 'rare', 1, 3, 'WAITING', 1, NULL, NULL, NULL, NULL, '835');
INSERT INTO inventory.place VALUES ('queued', 'queued-admitted', 'rare', 1, 2, 'ADMITTED', 2, 1, '2027-01-01 03:17:25.571714+00', NULL, NULL, '840');
INSERT INTO inventory.place VALUES ('queued', 'queued-paid', 'rare', 1, 1, 'ORDERED', 3, 1, '2027-01-01 03:17:25.571714+00', NULL, '64a58db8-4b48-8f32-a6b8-6017e2350dfc', '864');
INSERT INTO inventory.product VALUES ('runner-01', 'runner-01', 'Trail Runner', 12900, '/samples/runner.svg', 'winter-drop', 100, 0, 0, 0, 1, 1, '749');
INSERT INTO inventory.product VALUES ('parka-01', 'parka-01', 'Summit Parka', 24900, '/samples/parka.svg', 'winter-drop', 40, 0, 0, 0, 1, 1, '750');
INSERT INTO inventory.product VALUES ('headphones-01', 'headphones-01', 'Studio Headphones', 17900, '/samples/headphones.svg', 'winter-drop', 25, 0, 0, 0, 1, 1, '751');
INSERT INTO inventory.product VALUES ('watch-01', 'watch-01', 'Field Watch', 19900, '/samples/watch.svg', 'winter-drop', 10, 0, 0, 0, 1, 1, '752');
INSERT INTO inventory.product VALUES ('sticker', 'Sticker', 'Sticker', 0, NULL, 'past', 10, 1, 0, 0, 2, 1, '772');
INSERT INTO inventory.product VALUES ('leftover', 'Leftover', 'Leftover', 500, NULL, 'next', 10, 0, 3, 1500, 3, 2, '814');
INSERT INTO inventory.product VALUES ('cap', 'Cap', 'Cap', 1000, NULL, 'past', 49, 3, 3, 3000, 17, 1, '829');
INSERT INTO inventory.product VALUES ('fleeting', 'Fleeting', 'Fleeting', 700, NULL, 'brief', 10, 0, 0, 0, 3, 1, '833');
INSERT INTO inventory.product VALUES ('rare', 'Rare', 'Rare', 9000, NULL, 'queued', 2, 1, 1, 9000, 4, 1, '866');
INSERT INTO inventory.refused_payment OVERRIDING SYSTEM VALUE VALUES (1, 'f1bf5180-2ec8-8815-b7aa-642bf4240993', 'short', 1, 'AMOUNT_MISMATCH', '2027-01-01 02:17:24.249976+00', NULL);
INSERT INTO inventory.refused_payment OVERRIDING SYSTEM VALUE VALUES (2, '5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', 'late', 1000, 'ORDER_CLOSED', '2027-01-01 02:17:24.460195+00', NULL);
INSERT INTO inventory.refused_payment OVERRIDING SYSTEM VALUE VALUES (3, '5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', 'shared', 1000, 'ORDER_CLOSED', '2027-01-01 02:17:24.493442+00', NULL);
INSERT INTO inventory.refused_payment OVERRIDING SYSTEM VALUE VALUES (4, '08dca110-8598-8779-90f5-a02f00ea2cdc', 'corrected', 10, 'AMOUNT_MISMATCH', '2027-01-01 02:17:24.595372+00', NULL);
INSERT INTO inventory.reservation VALUES ('44076526-7110-8ff7-85e5-35a9b3bff54e', 'held', 'held', '300603cfaa5aa755fd9efe458b9dcbe1', NULL, 'PENDING_PAYMENT', 1, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 2}]', 2000, 'USD', '2027-01-01 02:17:23.869861+00', '2027-01-02 02:17:23.869861+00', NULL, NULL, NULL, '{"note": "held"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('1456a7a3-e0f2-80dd-a8bc-a561d2b8599d', 'extended', 'extended', '52e33043ca00754b741ed6e6e4a5afac', NULL, 'PENDING_PAYMENT', 2, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:23.977229+00', '2027-01-02 02:18:23.977229+00', NULL, NULL, NULL, '{"note": "extended"}', '2027-01-01 02:17:24.035961+00', NULL, NULL);
INSERT INTO inventory.reservation VALUES ('cc8031ab-e0dc-86b1-9219-0fc75c103155', 'free', 'free', '9f2afcd2b78894439fe4f7902beeec61', NULL, 'PENDING_PAYMENT', 1, '[{"sku": "Sticker", "name": "Sticker", "sale": "past", "price": 0, "quantity": 1}]', 0, 'USD', '2027-01-01 02:17:24.112474+00', '2027-01-02 02:17:24.112474+00', NULL, NULL, NULL, '{"note": "free"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', 'cancelled', 'cancelled', '12295bcbb2fb13b56ec065da0b5decfa', NULL, 'CANCELLED', 2, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.34816+00', '2027-01-02 02:17:24.34816+00', NULL, NULL, '2027-01-01 02:17:24.415852+00', '{"note": "cancelled"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('08dca110-8598-8779-90f5-a02f00ea2cdc', 'corrected', 'corrected', 'd68233a373c2dbdc1ef9b426518f3d6c', NULL, 'PAID', 2, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.551929+00', '2027-01-02 02:17:24.551929+00', '2027-01-01 02:17:24.625047+00', 'corrected', NULL, '{"note": "corrected"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('434f8213-f80f-81a2-bfaf-793d9788b124', 'shared-1', 'shared-1', 'cd1262219d50c6f3a13b9796235ffb4a', NULL, 'PAID', 2, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.721614+00', '2027-01-02 02:17:24.721614+00', '2027-01-01 02:17:24.77268+00', 'shared', NULL, '{"note": "shared-1"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('9f8fa1d2-bbb3-8e79-8f3e-fc02c1f0c29a', 'shared-2', 'shared-2', '68cefe520babd73a4e4e0fb25c5288f2', NULL, 'PAID', 2, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.849748+00', '2027-01-02 02:17:24.849748+00', '2027-01-01 02:17:24.901707+00', 'shared', NULL, '{"note": "shared-2"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('3dc3d2a7-d7a7-838c-bfac-e1935820649c', 'fulfilled', 'fulfilled', '6ac3c19df0ee176342e004d32b5eeb39', NULL, 'PAID', 3, '[{"sku": "Leftover", "name": "Leftover", "sale": "past", "price": 500, "quantity": 3}]', 1500, 'USD', '2027-01-01 02:17:24.953476+00', '2027-01-02 02:17:24.953476+00', '2027-01-01 02:17:24.984444+00', 'fulfilled', NULL, '{"note": "fulfilled"}', NULL, '2027-01-01 02:17:25.015895+00', 'parcel-1');
INSERT INTO inventory.reservation VALUES ('919a8df8-84f2-895e-9f60-1ceb6e632cd9', 'restocked', 'restocked', '5ba2cf8a0cc3081006ee46c87b0e7504', NULL, 'REFUNDED', 3, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:25.090763+00', '2027-01-02 02:17:25.090763+00', '2027-01-01 02:17:25.124921+00', 'restocked', '2027-01-01 02:17:25.15244+00', '{"note": "restocked"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('e71d7f35-61a6-83b1-99b1-990020d25a77', 'written-off', 'written-off', 'cfdfd24ae5df54f9337b009b0e33190a', NULL, 'REFUNDED', 3, '[{"sku": "Cap", "name": "Cap", "sale": "past", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:25.193425+00', '2027-01-02 02:17:25.193425+00', '2027-01-01 02:17:25.236392+00', 'written-off', '2027-01-01 02:17:25.263812+00', '{"note": "written-off"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('f1bf5180-2ec8-8815-b7aa-642bf4240993', 'expired', 'expired', 'a1437a184b5c98a806fb12099d145a47', NULL, 'EXPIRED', 2, '[{"sku": "Fleeting", "name": "Fleeting", "sale": "brief", "price": 700, "quantity": 1}]', 700, 'USD', '2027-01-01 02:17:24.180468+00', '2027-01-01 02:17:25.180468+00', NULL, NULL, '2027-01-01 02:17:25.343727+00', '{"note": "expired"}', NULL, NULL, NULL);
INSERT INTO inventory.reservation VALUES ('64a58db8-4b48-8f32-a6b8-6017e2350dfc', 'queued-paid', 'queued-paid', '07e3ab8caeff97e46d2c969671d14f30', NULL, 'PAID', 2, '[{"sku": "Rare", "name": "Rare", "sale": "queued", "price": 9000, "quantity": 1}]', 9000, 'USD', '2027-01-01 02:17:28.638393+00', '2027-01-01 02:32:28.638393+00', '2027-01-01 02:17:28.681918+00', 'queued-paid', NULL, '{"note": "queued-paid"}', NULL, NULL, NULL);
INSERT INTO inventory.sale VALUES ('winter-drop', 'winter-drop', 'The Winter Drop', NULL, NULL, 2, 900, false, 1, NULL);
INSERT INTO inventory.sale VALUES ('past', 'Past', 'Past', NULL, NULL, NULL, 86400, false, 1, NULL);
INSERT INTO inventory.sale VALUES ('next', 'Next', 'Next', NULL, NULL, NULL, 900, false, 1, NULL);
INSERT INTO inventory.sale VALUES ('brief', 'Brief', 'Brief', NULL, NULL, NULL, 1, false, 1, NULL);
INSERT INTO inventory.sale VALUES ('queued', 'Queued', 'Queued', NULL, NULL, 3, 900, false, 1, 3600);
INSERT INTO inventory.shop VALUES (true, 'USD');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 6, 3, '2027-01-01 02:17:31.818911+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 7, 3, '2027-01-01 02:17:31.818911+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 8, 3, '2027-01-01 02:17:31.818911+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 9, 3, '2027-01-01 02:17:32.078756+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 10, 3, '2027-01-01 02:17:32.078756+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 11, 3, '2027-01-01 02:17:32.078756+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 12, 3, '2027-01-01 02:17:32.078756+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 13, 3, '2027-01-01 02:17:32.078756+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 14, 3, '2027-01-01 02:17:32.359515+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 15, 3, '2027-01-01 02:17:32.359515+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 16, 3, '2027-01-01 02:17:32.359515+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 17, 3, '2027-01-01 02:17:32.359515+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 18, 3, '2027-01-01 02:17:32.359515+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 19, 3, '2027-01-01 02:17:32.359515+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 20, 3, '2027-01-01 02:17:32.628033+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 21, 3, '2027-01-01 02:17:32.628033+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 22, 3, '2027-01-01 02:17:32.628033+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 23, 3, '2027-01-01 02:17:32.628033+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 24, 2, '2027-01-01 02:17:31.903518+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 25, 2, '2027-01-01 02:17:31.903518+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 1, 4, '2027-01-01 02:17:39.41627+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 2, 4, '2027-01-01 02:17:39.41627+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 3, 4, '2027-01-01 02:17:39.672185+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 4, 4, '2027-01-01 02:17:39.672185+00');
INSERT INTO inventory.webhook_delivery VALUES ('60c6aae019f91fe54591794ebc06c0b3', 5, 4, '2027-01-01 02:17:39.672185+00');
INSERT INTO inventory.webhook_receiver VALUES ('60c6aae019f91fe54591794ebc06c0b3', 25);
INSERT INTO orders.access_version VALUES (true, 'b0be9806-e813-4707-8a7c-61a9b340f338');
INSERT INTO orders.blocked_buyer VALUES ('blocked', '6973dddd3ef9cb6a2932702f31777faa', 'Resells', 'operator', '2027-01-01 02:17:25.479216+00');
INSERT INTO orders.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"orders"', NULL, 'orders', '2027-01-01 02:17:17.554467', 0, true);
INSERT INTO orders.flyway_schema_history VALUES (1, '1', 'orders', 'SQL', 'V1__orders.sql', -1214624246, 'orders', '2027-01-01 02:17:17.675429', 40, true);
INSERT INTO orders.flyway_schema_history VALUES (2, '2', 'access', 'SQL', 'V2__access.sql', 923953116, 'orders', '2027-01-01 02:17:17.758825', 37, true);
INSERT INTO orders.operator_change OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-01 02:17:25.482629+00', 'operator', 'buyer.blocked', 'blocked', 'Resells');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:23.869861+00', '44076526-7110-8ff7-85e5-35a9b3bff54e');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:23.977229+00', '1456a7a3-e0f2-80dd-a8bc-a561d2b8599d');
INSERT INTO orders.order_sku VALUES ('sticker', '2027-01-01 02:17:24.112474+00', 'cc8031ab-e0dc-86b1-9219-0fc75c103155');
INSERT INTO orders.order_sku VALUES ('fleeting', '2027-01-01 02:17:24.180468+00', 'f1bf5180-2ec8-8815-b7aa-642bf4240993');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:24.34816+00', '5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:24.551929+00', '08dca110-8598-8779-90f5-a02f00ea2cdc');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:24.721614+00', '434f8213-f80f-81a2-bfaf-793d9788b124');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:24.849748+00', '9f8fa1d2-bbb3-8e79-8f3e-fc02c1f0c29a');
INSERT INTO orders.order_sku VALUES ('leftover', '2027-01-01 02:17:24.953476+00', '3dc3d2a7-d7a7-838c-bfac-e1935820649c');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:25.090763+00', '919a8df8-84f2-895e-9f60-1ceb6e632cd9');
INSERT INTO orders.order_sku VALUES ('cap', '2027-01-01 02:17:25.193425+00', 'e71d7f35-61a6-83b1-99b1-990020d25a77');
INSERT INTO orders.order_sku VALUES ('rare', '2027-01-01 02:17:28.638393+00', '64a58db8-4b48-8f32-a6b8-6017e2350dfc');
INSERT INTO orders.orders VALUES ('44076526-7110-8ff7-85e5-35a9b3bff54e', 'held', 'PENDING_PAYMENT', 1, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 2}]', 2000, 'USD', '2027-01-01 02:17:23.869861+00', '2027-01-02 02:17:23.869861+00', NULL, NULL, NULL, '{"note": "held"}', NULL, NULL, NULL, '2027-01-01 02:17:23.929646+00');
INSERT INTO orders.orders VALUES ('1456a7a3-e0f2-80dd-a8bc-a561d2b8599d', 'extended', 'PENDING_PAYMENT', 2, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:23.977229+00', '2027-01-02 02:18:23.977229+00', NULL, NULL, NULL, '{"note": "extended"}', '2027-01-01 02:17:24.035961+00', NULL, NULL, '2027-01-01 02:17:24.052935+00');
INSERT INTO orders.orders VALUES ('cc8031ab-e0dc-86b1-9219-0fc75c103155', 'free', 'PENDING_PAYMENT', 1, '[{"sku": "Sticker", "name": "Sticker", "price": 0, "quantity": 1}]', 0, 'USD', '2027-01-01 02:17:24.112474+00', '2027-01-02 02:17:24.112474+00', NULL, NULL, NULL, '{"note": "free"}', NULL, NULL, NULL, '2027-01-01 02:17:24.136117+00');
INSERT INTO orders.orders VALUES ('5cfb5b7a-9d5b-8bef-aee6-44dbc09319ef', 'cancelled', 'CANCELLED', 2, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.34816+00', '2027-01-02 02:17:24.34816+00', NULL, NULL, '2027-01-01 02:17:24.415852+00', '{"note": "cancelled"}', NULL, NULL, NULL, '2027-01-01 02:17:24.431146+00');
INSERT INTO orders.orders VALUES ('08dca110-8598-8779-90f5-a02f00ea2cdc', 'corrected', 'PAID', 2, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.551929+00', '2027-01-02 02:17:24.551929+00', '2027-01-01 02:17:24.625047+00', 'corrected', NULL, '{"note": "corrected"}', NULL, NULL, NULL, '2027-01-01 02:17:24.655387+00');
INSERT INTO orders.orders VALUES ('434f8213-f80f-81a2-bfaf-793d9788b124', 'shared-1', 'PAID', 2, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.721614+00', '2027-01-02 02:17:24.721614+00', '2027-01-01 02:17:24.77268+00', 'shared', NULL, '{"note": "shared-1"}', NULL, NULL, NULL, '2027-01-01 02:17:24.785121+00');
INSERT INTO orders.orders VALUES ('9f8fa1d2-bbb3-8e79-8f3e-fc02c1f0c29a', 'shared-2', 'PAID', 2, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:24.849748+00', '2027-01-02 02:17:24.849748+00', '2027-01-01 02:17:24.901707+00', 'shared', NULL, '{"note": "shared-2"}', NULL, NULL, NULL, '2027-01-01 02:17:24.910382+00');
INSERT INTO orders.orders VALUES ('3dc3d2a7-d7a7-838c-bfac-e1935820649c', 'fulfilled', 'PAID', 3, '[{"sku": "Leftover", "name": "Leftover", "price": 500, "quantity": 3}]', 1500, 'USD', '2027-01-01 02:17:24.953476+00', '2027-01-02 02:17:24.953476+00', '2027-01-01 02:17:24.984444+00', 'fulfilled', NULL, '{"note": "fulfilled"}', NULL, '2027-01-01 02:17:25.015895+00', 'parcel-1', '2027-01-01 02:17:25.024857+00');
INSERT INTO orders.orders VALUES ('919a8df8-84f2-895e-9f60-1ceb6e632cd9', 'restocked', 'REFUNDED', 3, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:25.090763+00', '2027-01-02 02:17:25.090763+00', '2027-01-01 02:17:25.124921+00', 'restocked', '2027-01-01 02:17:25.15244+00', '{"note": "restocked"}', NULL, NULL, NULL, '2027-01-01 02:17:25.159264+00');
INSERT INTO orders.orders VALUES ('e71d7f35-61a6-83b1-99b1-990020d25a77', 'written-off', 'REFUNDED', 3, '[{"sku": "Cap", "name": "Cap", "price": 1000, "quantity": 1}]', 1000, 'USD', '2027-01-01 02:17:25.193425+00', '2027-01-02 02:17:25.193425+00', '2027-01-01 02:17:25.236392+00', 'written-off', '2027-01-01 02:17:25.263812+00', '{"note": "written-off"}', NULL, NULL, NULL, '2027-01-01 02:17:25.272461+00');
INSERT INTO orders.orders VALUES ('f1bf5180-2ec8-8815-b7aa-642bf4240993', 'expired', 'EXPIRED', 2, '[{"sku": "Fleeting", "name": "Fleeting", "price": 700, "quantity": 1}]', 700, 'USD', '2027-01-01 02:17:24.180468+00', '2027-01-01 02:17:25.180468+00', NULL, NULL, '2027-01-01 02:17:25.343727+00', '{"note": "expired"}', NULL, NULL, NULL, '2027-01-01 02:17:25.585607+00');
INSERT INTO orders.orders VALUES ('64a58db8-4b48-8f32-a6b8-6017e2350dfc', 'queued-paid', 'PAID', 2, '[{"sku": "Rare", "name": "Rare", "price": 9000, "quantity": 1}]', 9000, 'USD', '2027-01-01 02:17:28.638393+00', '2027-01-01 02:32:28.638393+00', '2027-01-01 02:17:28.681918+00', 'queued-paid', NULL, '{"note": "queued-paid"}', NULL, NULL, NULL, '2027-01-01 02:17:28.688643+00');
SELECT pg_catalog.setval('inventory.arrival', 3, true);
SELECT pg_catalog.setval('inventory.movement_id_seq', 300, true);
SELECT pg_catalog.setval('inventory.operator_change_id_seq', 14, true);
SELECT pg_catalog.setval('inventory.order_event_id_seq', 25, true);
SELECT pg_catalog.setval('inventory.refused_payment_id_seq', 4, true);
SELECT pg_catalog.setval('orders.operator_change_id_seq', 1, true);
ALTER TABLE ONLY inventory.adjustment
    ADD CONSTRAINT adjustment_pkey PRIMARY KEY (product_key, idempotency_key);
ALTER TABLE ONLY inventory.buyer_units
    ADD CONSTRAINT buyer_units_pkey PRIMARY KEY (buyer_id, sale_key);
ALTER TABLE ONLY inventory.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY inventory.line
    ADD CONSTRAINT line_pkey PRIMARY KEY (sale_key, product_key);
ALTER TABLE ONLY inventory.movement_kind
    ADD CONSTRAINT movement_kind_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY inventory.movement
    ADD CONSTRAINT movement_pkey PRIMARY KEY (product_key, at, id);
ALTER TABLE ONLY inventory.operator_change
    ADD CONSTRAINT operator_change_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inventory.order_event
    ADD CONSTRAINT order_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inventory.place
    ADD CONSTRAINT place_pkey PRIMARY KEY (buyer_id, sale_key);
ALTER TABLE ONLY inventory.product
    ADD CONSTRAINT product_pkey PRIMARY KEY (key);
ALTER TABLE ONLY inventory.refused_payment
    ADD CONSTRAINT refused_payment_order_id_reference_amount_key UNIQUE (order_id, reference, amount);
ALTER TABLE ONLY inventory.refused_payment
    ADD CONSTRAINT refused_payment_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inventory.reservation
    ADD CONSTRAINT reservation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inventory.sale
    ADD CONSTRAINT sale_pkey PRIMARY KEY (key);
ALTER TABLE ONLY inventory.shop
    ADD CONSTRAINT shop_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY inventory.unconfirmed_change
    ADD CONSTRAINT unconfirmed_change_pkey PRIMARY KEY (reservation_id, version);
ALTER TABLE ONLY inventory.webhook_delivery
    ADD CONSTRAINT webhook_delivery_pkey PRIMARY KEY (receiver, event_id);
ALTER TABLE ONLY inventory.webhook_receiver
    ADD CONSTRAINT webhook_receiver_pkey PRIMARY KEY (receiver);
ALTER TABLE ONLY orders.access_version
    ADD CONSTRAINT access_version_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY orders.api_key
    ADD CONSTRAINT api_key_digest_key UNIQUE (digest);
ALTER TABLE ONLY orders.api_key
    ADD CONSTRAINT api_key_pkey PRIMARY KEY (name_key);
ALTER TABLE ONLY orders.blocked_buyer
    ADD CONSTRAINT blocked_buyer_pkey PRIMARY KEY (buyer_id);
ALTER TABLE ONLY orders.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY orders.operator_change
    ADD CONSTRAINT operator_change_pkey PRIMARY KEY (id);
ALTER TABLE ONLY orders.order_sku
    ADD CONSTRAINT order_sku_pkey PRIMARY KEY (sku_key, created_at, id);
ALTER TABLE ONLY orders.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
CREATE INDEX flyway_schema_history_s_idx ON inventory.flyway_schema_history USING btree (success);
CREATE UNIQUE INDEX one_reservation_per_cart ON inventory.reservation USING btree (cart_version, buyer_id) WHERE (cart_version IS NOT NULL);
CREATE INDEX open_holds ON inventory.reservation USING btree (expires_at) WHERE (status = 'PENDING_PAYMENT'::text);
CREATE INDEX open_turns ON inventory.place USING btree (product_key, turn_ends_at) WHERE (state = 'ADMITTED'::text);
CREATE INDEX order_event_by_order ON inventory.order_event USING btree (order_id);
CREATE INDEX payments_owed_back ON inventory.refused_payment USING btree (id) WHERE (returned_at IS NULL);
CREATE INDEX place_changes ON inventory.place USING btree (sale_key, changed_xid, buyer_id) WHERE (version > 0);
CREATE INDEX product_by_sale ON inventory.product USING btree (sale_key, key);
CREATE INDEX unconfirmed_change_by_offer ON inventory.unconfirmed_change USING btree (offer_at);
CREATE INDEX waiting_in_order ON inventory.place USING btree (sale_key, product_key, rank) WHERE (state = 'WAITING'::text);
CREATE INDEX webhook_delivery_by_due ON inventory.webhook_delivery USING btree (receiver, due_at, event_id);
CREATE INDEX blocked_buyer_by_time ON orders.blocked_buyer USING btree (at, buyer_id);
CREATE INDEX flyway_schema_history_s_idx ON orders.flyway_schema_history USING btree (success);
CREATE INDEX orders_by_buyer ON orders.orders USING btree (buyer_id, created_at, id);
CREATE INDEX orders_by_change ON orders.orders USING btree (changed_at, id);
CREATE INDEX orders_by_status ON orders.orders USING btree (status, created_at, id);
CREATE INDEX orders_by_time ON orders.orders USING btree (created_at, id);
ALTER TABLE ONLY inventory.adjustment
    ADD CONSTRAINT adjustment_product_key_fkey FOREIGN KEY (product_key) REFERENCES inventory.product(key);
ALTER TABLE ONLY inventory.product
    ADD CONSTRAINT product_sale_key_fkey FOREIGN KEY (sale_key) REFERENCES inventory.sale(key);
