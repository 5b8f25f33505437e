"""The typed messages between a table and its clients, in this process or over a socket."""

VERSION = 1
