"""Delivering apps' notices by webhook. It loads no rules and no SQL, so it starts quickly."""
