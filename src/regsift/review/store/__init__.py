"""Where reviews are kept: the database, its migrations, backups, and the stored forms of results."""
