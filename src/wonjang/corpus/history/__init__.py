"""Which text of an article was in force on a day, worked out from the versions and their 부칙."""
