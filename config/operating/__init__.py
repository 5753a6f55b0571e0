"""For whoever runs the site: the page at the head of the admin, and word of reports."""
