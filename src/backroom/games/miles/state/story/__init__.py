"""The plot that suggestions and bots keep. No rule depends on it."""
