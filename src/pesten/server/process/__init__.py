"""Starting, watching and stopping a server."""
