"""The results of `regsift read`, in each format."""
