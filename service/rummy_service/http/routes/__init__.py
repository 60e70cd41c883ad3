"""The routes of `openapi.yaml`. Each checks the token, then the shape, and hands over."""
