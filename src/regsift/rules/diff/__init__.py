"""What changed in the rules between two versions of a prospectus."""
