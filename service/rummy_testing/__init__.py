"""A real server for the tests of an app. The manual is docs/python-client.md."""
