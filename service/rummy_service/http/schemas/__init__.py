"""The shapes of requests. What is legal is for the rules to say, not for a schema."""
