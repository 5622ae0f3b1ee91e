"""From folders, archives and git repositories to a new generation of the corpus."""
