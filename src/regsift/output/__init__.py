"""Tables, workbooks, reports and highlighted copies."""
