"""The editor's quick answer to whether rules are still fun."""
