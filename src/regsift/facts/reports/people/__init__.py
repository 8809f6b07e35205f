"""Directors, trustees and officers: from tables, lists, signatures and prose."""
