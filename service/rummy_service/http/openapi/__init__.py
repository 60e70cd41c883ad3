"""Writing `openapi.yaml` from the routes, the reply types and the request schemas."""
