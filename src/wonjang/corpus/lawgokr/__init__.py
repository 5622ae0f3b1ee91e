"""The 법제처 Open API as a source: its replies, its client, and what to fetch."""
