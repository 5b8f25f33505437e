"""Any number of bots against each other, each in a process of its own."""
