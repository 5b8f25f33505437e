"""What the routes mean, apart from how they are reached: over HTTP, or in a worker of the browser."""
