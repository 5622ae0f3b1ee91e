"""Alembic runs this on the connection that the database hands it, inside one transaction."""

from alembic import context

from wonjang.substrate.triggers import protect_log

connection = context.config.attributes["connection"]
context.configure(connection=connection, transactional_ddl=True, render_as_batch=True)
context.run_migrations()
# A batch migration on SQLite rebuilds the table and silently leaves its triggers behind.
protect_log(connection)
