"""Starting, watching and stopping the server's processes."""
