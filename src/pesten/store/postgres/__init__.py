"""The store on PostgreSQL, which several servers can share. Needs the extra `postgres`."""
