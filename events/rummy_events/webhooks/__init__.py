"""Apps' webhooks, and the notices that each has yet to deliver."""
