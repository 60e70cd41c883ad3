"""The API over HTTP: routes, the shapes of requests, and problem documents."""
