"""The schema, and bringing a database up to it."""

from pesten.store import StoreError
from pesten.store.postgres.address import Address

_LOCK = 0x50455354  # "PEST"

# One for each version, and never changed once released. In a rolling upgrade, the servers of the
# release before still run on the result.
MIGRATIONS = (
    """
    CREATE TABLE pesten_version (version integer NOT NULL);
    INSERT INTO pesten_version VALUES (0);

    CREATE TABLE pesten_tables (
        code text COLLATE "C" PRIMARY KEY,
        seq bigint NOT NULL,
        checkpoint bigint NOT NULL,
        written timestamptz NOT NULL
    ) WITH (fillfactor = 70);

    CREATE TABLE pesten_entries (
        code text COLLATE "C" NOT NULL REFERENCES pesten_tables ON DELETE CASCADE,
        seq bigint NOT NULL,
        entry bytea NOT NULL,
        PRIMARY KEY (code, seq)
    );

    CREATE FUNCTION pesten_channel() RETURNS text LANGUAGE sql STABLE
    AS $$ SELECT 'pesten_' || md5(current_schema()) $$;

    CREATE FUNCTION pesten_append(codes text[], afters bigint[], checkpoints boolean[], entries bytea[])
    RETURNS SETOF boolean LANGUAGE plpgsql AS $$
    BEGIN
        FOR i IN 1 .. cardinality(codes) LOOP
            IF afters[i] = 0 THEN
                INSERT INTO pesten_tables VALUES (codes[i], 1, 1, now()) ON CONFLICT DO NOTHING;
            ELSE
                UPDATE pesten_tables
                SET seq = seq + 1, written = now(),
                    checkpoint = CASE WHEN checkpoints[i] THEN seq + 1 ELSE checkpoint END
                WHERE code = codes[i] AND seq = afters[i];
            END IF;
            RETURN NEXT FOUND;
            IF FOUND THEN
                INSERT INTO pesten_entries VALUES (codes[i], afters[i] + 1, entries[i]);
                PERFORM pg_notify(pesten_channel(), concat_ws(' ', 'appended', codes[i], afters[i] + 1));
            END IF;
        END LOOP;
    END $$;
    """,
    """
    ALTER TABLE pesten_tables ADD COLUMN named boolean NOT NULL DEFAULT false;

    CREATE TABLE pesten_book (
        code text COLLATE "C" NOT NULL REFERENCES pesten_tables ON DELETE CASCADE,
        page bigint NOT NULL,
        line bigint NOT NULL,
        text bytea NOT NULL,
        PRIMARY KEY (code, page, line)
    );
    """,
)


async def migrate(address: Address) -> None:
    with address.faults("store.cannot-open"):
        async with await address.connect() as db, db.transaction():
            # Of the servers that start together, one does the work and the others find it done.
            await db.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
            version = 0
            exists = (
                "SELECT FROM pg_tables WHERE tablename = 'pesten_version' AND schemaname = current_schema()"
            )
            if (await db.execute(exists)).rowcount:
                [(version,)] = await (await db.execute("SELECT version FROM pesten_version")).fetchall()
            if version > len(MIGRATIONS):
                raise StoreError("store.newer", database=address.name, version=version, known=len(MIGRATIONS))
            for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                await db.execute(migration)
                await db.execute("UPDATE pesten_version SET version = %s", [number])
