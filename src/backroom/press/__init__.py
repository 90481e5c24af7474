"""Print kits, as PDFs. Private."""
