"""The games that come with Backroom. Nothing outside this package names one. Private."""
