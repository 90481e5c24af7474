"""What the bots narrate. Every line is about something that has really happened."""
