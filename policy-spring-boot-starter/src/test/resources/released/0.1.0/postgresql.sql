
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

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.bylaw_approval (
    id character varying(36) NOT NULL,
    tenant_id character varying NOT NULL,
    status character varying(8) NOT NULL,
    call_json character varying NOT NULL,
    reason character varying,
    requested_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    decided_by character varying,
    decided_at bigint,
    answer_comment character varying,
    open_call character varying(64),
    sender character varying(64) NOT NULL,
    slot integer
);

CREATE TABLE public.bylaw_policy_revision (
    change_number bigint NOT NULL,
    tenant_id character varying(255) NOT NULL,
    policy_id character varying(255) NOT NULL,
    revision bigint NOT NULL,
    policy_text character varying,
    in_force boolean NOT NULL,
    author character varying(255) NOT NULL,
    saved_at bigint NOT NULL
);

CREATE TABLE public.bylaw_schema (
    component character varying(32) NOT NULL,
    version integer NOT NULL
);

INSERT INTO public.bylaw_approval VALUES ('67229c16-6f26-47d4-8b37-b6e5ebce89dc', 'Acmé', 'PENDING', '{"toolName":"ship","command":null,"arguments":{"order":{"@type":"Order","coupon":null,"details":{"extras":{},"sizes":[1,2.5,true]},"due":"2030-12-25","id":"00000000-0000-0001-0000-000000000002","labels":["\u6771\u4EAC","it''s"],"note":"pending","price":10.50,"speed":"EXPRESS"},"signature":"AQI="},"senderId":"clerk","agentId":"default","channelId":"internal"}', 'Goods leave', 1893456000000, 1893457800000, NULL, NULL, NULL, '43faf2437742448ac198abcc8c1939cf11fc1c41bef6139a0ab3f88a72318d7c', '18ba1efebeb24eb0d920aa4947efdae6256322b4973b35d2b629c9eb85a293c1', 0);
INSERT INTO public.bylaw_approval VALUES ('e35dd43e-0509-48c4-81d6-8d4e97ad940d', 'Acmé', 'APPROVED', '{"toolName":"ship","command":null,"arguments":{"order":{"@type":"Order","coupon":null,"details":{"extras":{},"sizes":[1,2.5,true]},"due":"2030-12-25","id":"00000000-0000-0001-0000-000000000002","labels":["\u6771\u4EAC","it''s"],"note":"approved","price":10.50,"speed":"EXPRESS"},"signature":"AQI="},"senderId":"clerk","agentId":"default","channelId":"internal"}', 'Goods leave', 1893456000000, 1893457800000, 'manager', 1893456000000, 'Geprüft ✓', 'ba0637b3a17de3857ffc48cfe40f34e917b444d451dbb33ab9ddb3c1d6819e3b', '18ba1efebeb24eb0d920aa4947efdae6256322b4973b35d2b629c9eb85a293c1', NULL);
INSERT INTO public.bylaw_approval VALUES ('95f4b053-70d9-46b0-8cc1-92ad028e9107', 'Acmé', 'REJECTED', '{"toolName":"ship","command":null,"arguments":{"order":{"@type":"Order","coupon":null,"details":{"extras":{},"sizes":[1,2.5,true]},"due":"2030-12-25","id":"00000000-0000-0001-0000-000000000002","labels":["\u6771\u4EAC","it''s"],"note":"rejected","price":10.50,"speed":"EXPRESS"},"signature":"AQI="},"senderId":"clerk","agentId":"default","channelId":"internal"}', 'Goods leave', 1893456000000, 1893457800000, 'manager', 1893456000000, 'Not today', 'f12b97d748b6fbc187350398d34c9a5071c189055e1e6d4de465a58124de59f5', '18ba1efebeb24eb0d920aa4947efdae6256322b4973b35d2b629c9eb85a293c1', NULL);
INSERT INTO public.bylaw_approval VALUES ('7d5d7319-cc79-4beb-b00e-16c7d76b2356', 'Acmé', 'USED', '{"toolName":"ship","command":null,"arguments":{"order":{"@type":"Order","coupon":null,"details":{"extras":{},"sizes":[1,2.5,true]},"due":"2030-12-25","id":"00000000-0000-0001-0000-000000000002","labels":["\u6771\u4EAC","it''s"],"note":"used","price":10.50,"speed":"EXPRESS"},"signature":"AQI="},"senderId":"clerk","agentId":"default","channelId":"internal"}', 'Goods leave', 1893456000000, 1893457800000, 'manager', 1893456000000, 'Geprüft ✓', NULL, '18ba1efebeb24eb0d920aa4947efdae6256322b4973b35d2b629c9eb85a293c1', NULL);

INSERT INTO public.bylaw_policy_revision VALUES (1, 'Acmé', 'docs', 1, '# Für alle
id: docs
tenantId: Acmé
statements: [{action: ''doc:read''}]
', false, 'zoë', 1893456000000);
INSERT INTO public.bylaw_policy_revision VALUES (2, 'Acmé', 'docs', 2, '# Für alle
id: docs
tenantId: Acmé
statements: [{action: ''doc:edit''}]
', true, 'admin', 1893456000000);
INSERT INTO public.bylaw_policy_revision VALUES (3, 'Acmé', 'gone', 1, '# Für alle
id: gone
tenantId: Acmé
statements: [{action: ''doc:delete''}]
', false, 'admin', 1893456000000);
INSERT INTO public.bylaw_policy_revision VALUES (4, 'Acmé', 'gone', 2, NULL, false, 'auditor', 1893456000000);

INSERT INTO public.bylaw_schema VALUES ('approvals', 1);
INSERT INTO public.bylaw_schema VALUES ('repository', 1);

ALTER TABLE ONLY public.bylaw_approval
    ADD CONSTRAINT bylaw_approval_open_call_key UNIQUE (open_call);

ALTER TABLE ONLY public.bylaw_approval
    ADD CONSTRAINT bylaw_approval_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.bylaw_approval
    ADD CONSTRAINT bylaw_approval_sender_slot_key UNIQUE (sender, slot);

ALTER TABLE ONLY public.bylaw_policy_revision
    ADD CONSTRAINT bylaw_policy_revision_pkey PRIMARY KEY (change_number);

ALTER TABLE ONLY public.bylaw_policy_revision
    ADD CONSTRAINT bylaw_policy_revision_tenant_id_policy_id_revision_key UNIQUE (tenant_id, policy_id, revision);

ALTER TABLE ONLY public.bylaw_schema
    ADD CONSTRAINT bylaw_schema_pkey PRIMARY KEY (component);

CREATE INDEX bylaw_approval_expiry ON public.bylaw_approval USING btree (expires_at);

CREATE INDEX bylaw_approval_inbox ON public.bylaw_approval USING btree (tenant_id, status, requested_at, id);

CREATE INDEX bylaw_policy_in_force ON public.bylaw_policy_revision USING btree (in_force, tenant_id, policy_id);

