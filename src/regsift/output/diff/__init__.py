"""What changed between two versions of a prospectus, in each format."""
