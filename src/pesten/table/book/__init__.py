"""The score book: what a table's log adds up to, stored so that nobody has to replay it."""
