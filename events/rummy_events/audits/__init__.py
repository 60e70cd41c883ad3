"""What players ask the server to audit: disputes and replays."""
