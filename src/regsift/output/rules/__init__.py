"""The results of `regsift rules`, in each format."""
