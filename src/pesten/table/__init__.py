"""People and time around a match. A table is handed a clock and a store, and knows no sockets."""
