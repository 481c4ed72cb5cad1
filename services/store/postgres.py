"""PostgreSQL, for many tables and several processes.

It uses the aggregate recorder, which takes no table lock. Every cursor follows one campaign's own positions,
so nothing depends on an order across campaigns.
"""

import psycopg
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row

from domain.table.refusal import Refusal
from services.store.database import LEDGER_TABLE, TABLES, Database, Statements, check_format

_SETTING_UP = 0x6B6F6472
_TRIGGERS = (
    "CREATE OR REPLACE FUNCTION kodranni_refuse() RETURNS trigger LANGUAGE plpgsql AS "
    "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only'; END $$",
    f"CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {LEDGER_TABLE} "
    "FOR EACH STATEMENT EXECUTE FUNCTION kodranni_refuse()",
)


def open_postgres(url: str) -> Database:
    try:
        parameters = {"connect_timeout": 5} | conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # The library's message would quote the URL, password and all.
        raise Refusal("KODRANNI_DATABASE_URL is not a valid PostgreSQL URL.") from None
    try:
        first = psycopg.connect(url, row_factory=dict_row, autocommit=True, connect_timeout=5)
    except psycopg.OperationalError as error:
        raise Refusal(f"PostgreSQL could not be reached: {str(error).splitlines()[0]}") from None
    with first:
        # Simultaneous CREATE statements collide, even when the tables exist. The lock ends with this connection.
        first.execute("SELECT pg_advisory_lock(%s)", (_SETTING_UP,))
        statements = Statements(first.cursor(), "%s")
        check_format(statements)
        schema = statements.rows("SELECT current_schema() AS name")[0]["name"]
        datastore = PostgresDatastore("", "", "", "", "", max_overflow=9, schema=schema, originator_id_type="text")
        # The datastore takes no URL and no TLS parameters, but its pool does.
        datastore.pool.kwargs = parameters | {"row_factory": dict_row}
        recorder = PostgresAggregateRecorder(datastore, events_table_name=LEDGER_TABLE)
        recorder.create_table()
        for statement in (*TABLES[1:], *_TRIGGERS):
            statements.run(statement)
    return Database(datastore, recorder, "%s")
