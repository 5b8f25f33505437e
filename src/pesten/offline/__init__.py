"""Tables and routes with no server: what runs in the browser's worker. `web/offline/` is its other half."""
