"""The table: rooms, their storage, and the HTTP and WebSocket server. Private."""
